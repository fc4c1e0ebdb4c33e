//! Follows a search from position to position, changing only the inputs that differ.

use std::sync::Arc;

use super::inputs::{Inputs, Switches};
use super::layout::{MOST_LINES, Row};
use super::marks::{MARKS, by_player};
use super::units::{BANKS, DOT_ONE, Units};
use super::weights::Weights;
use crate::board::{Bits, Board, Player, Rules};
use crate::network::Network;
use crate::network::classical::Estimate;
use crate::system::cpu::Cpu;

/// The estimate for log-odds of 1, that is, for 73% of the points.
pub const HUNDREDTHS_PER_LOGIT: i32 = 150;

/// Room for every line to change with each of its cells, and for every mark on every cell.
const MOST_CHANGES: usize =
    (MOST_LINES * Rules::MAX_LINE_LENGTH + 2 * MARKS * u128::BITS as usize).next_power_of_two();

/// The hidden units that see the board, and their twins that see its mirror image.
type Twins = [Units; 2];

/// A position, with the sums of its inputs' weights.
#[derive(Clone)]
struct Frame {
    inputs: Inputs,
    sums: [Twins; BANKS],
}

/// One thread's use of a network.
///
/// Sums do not depend on the order in which discs came. So a position can start from any other whose
/// discs it has, and the search never says which moves it has made or taken back.
#[derive(Clone)]
pub struct Accumulator {
    weights: Arc<Weights>,
    /// From the empty board to the last position. Each has the discs of the one before, and more.
    frames: Vec<Frame>,
    /// The last position's index in `frames`.
    top: usize,
    /// The hidden units' outputs in the last position.
    hidden: [Twins; BANKS],
    /// The discs in the last position.
    ply: usize,
    changed_rows: Box<[[Row; MOST_CHANGES]; 2]>,
}

impl Accumulator {
    /// For games under `rules`, which `network` must serve.
    pub fn new(network: &Network, rules: Rules) -> Accumulator {
        let weights = network.evaluator(rules);
        // The empty board is its own mirror image.
        let sums = weights.empty_board.map(|sums| [sums; 2]);
        let frames = vec![Frame { inputs: Inputs::EMPTY, sums }];
        let changed_rows = Box::new([[0; _]; 2]);
        Accumulator { weights, frames, top: 0, hidden: sums, ply: 0, changed_rows }
    }

    /// Goes to `board`, an unfinished game, and estimates it.
    #[inline(always)]
    pub fn estimate<B: Bits, C: Cpu>(&mut self, cpu: C, board: Board<B>) -> Estimate {
        let board = board.map(B::into);
        match self.weights.banks {
            1 => self.estimate_wide::<C, 1>(cpu, board),
            _ => self.estimate_wide::<C, BANKS>(cpu, board),
        }
    }

    /// How likely each of `moves` is to be best in the last position, lowest cell first. These are
    /// logarithms of odds, in hundredths.
    #[inline(always)]
    pub fn policy<B: Bits, C: Cpu>(&self, cpu: C, moves: B) -> [i32; Rules::MAX_SIDE] {
        match self.weights.banks {
            1 => self.policy_wide::<C, 1>(cpu, moves.into()),
            _ => self.policy_wide::<C, BANKS>(cpu, moves.into()),
        }
    }

    /// Compiled for each CPU and each number of `USED` banks, and not for each geometry too.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn estimate_wide<C: Cpu, const USED: usize>(&mut self, cpu: C, board: Board<u128>) -> Estimate {
        cpu.enable(
            #[inline(always)]
            || {
                self.go_to::<USED>(board);
                let (row, mut dot) = (self.weights.layout.value_row(self.ply), 0_i32);
                for bank in 0..USED {
                    let [mut both, twins] = self.hidden[bank];
                    both.add(&twins);
                    dot = dot.wrapping_add(both.dot(self.weights.row(row, bank)));
                }
                Estimate::new(dot / (DOT_ONE / HUNDREDTHS_PER_LOGIT))
            },
        )
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn policy_wide<C: Cpu, const USED: usize>(
        &self,
        cpu: C,
        moves: u128,
    ) -> [i32; Rules::MAX_SIDE] {
        cpu.enable(
            #[inline(always)]
            || {
                let (layout, player) = (&self.weights.layout, Player::at_ply(self.ply));
                let mut odds = [0; _];
                for (odds, cell) in odds.iter_mut().zip(moves.singles()) {
                    let (row, mut dot) = (layout.policy_row(player, cell.lowest_index()), 0_i32);
                    for (bank, [units, twins]) in self.hidden[..USED].iter().enumerate() {
                        let [own, mirror] = self.weights.twin_rows(row, bank);
                        dot = dot.wrapping_add(units.dot(own)).wrapping_add(twins.dot(mirror));
                    }
                    *odds = dot / (DOT_ONE / 100);
                }
                odds
            },
        )
    }

    #[inline(always)]
    fn go_to<const USED: usize>(&mut self, board: Board<u128>) {
        self.ply = board.ply();
        let discs = by_player(self.ply, board.mover, board.opponent);
        let has_other_discs = |[first, second]: [u128; 2]| first & !discs[0] | second & !discs[1];
        while has_other_discs(self.frames[self.top].inputs.discs()).any() {
            self.top -= 1;
        }
        if self.frames[self.top].inputs.discs() != discs {
            self.push::<USED>(board);
        }
        let biases = self.weights.layout.bias_row(self.ply);
        for bank in 0..USED {
            let (biases, sums) =
                (self.weights.row(biases, bank), &self.frames[self.top].sums[bank]);
            self.hidden[bank] = [sums[0].activated(biases), sums[1].activated(biases)];
        }
    }

    #[inline(always)]
    fn push<const USED: usize>(&mut self, board: Board<u128>) {
        self.top += 1;
        if self.top == self.frames.len() {
            self.frames.extend_from_within(..1);
        }
        let (earlier, later) = self.frames.split_at_mut(self.top);
        let (parent, frame, weights) = (&earlier[self.top - 1], &mut later[0], &*self.weights);
        let mut changes = Changes { rows: &mut self.changed_rows, off: 0, on: 0 };
        frame.inputs.clone_from(&parent.inputs);
        frame.inputs.advance(&weights.layout, board, &mut changes);
        for bank in 0..USED {
            changes.apply(weights, bank, &parent.sums[bank], &mut frame.sums[bank]);
        }
    }
}

/// Lists the rows that are switched off, and those that are switched on.
struct Changes<'a> {
    rows: &'a mut [[Row; MOST_CHANGES]; 2],
    off: usize,
    on: usize,
}

impl Changes<'_> {
    /// The host of WebAssembly has too few registers for both twins, so there they take turns.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn apply(&self, weights: &Weights, bank: usize, before: &Twins, after: &mut Twins) {
        const AT_ONCE: usize = if cfg!(target_family = "wasm") { 1 } else { 2 };
        for first in (0..2).step_by(AT_ONCE) {
            let mut sums: [Units; AT_ONCE] = std::array::from_fn(|twin| before[first + twin]);
            for &row in &self.rows[0][..self.off] {
                let rows = weights.twin_rows(row, bank);
                (0..AT_ONCE).for_each(|twin| sums[twin].subtract(rows[first + twin]));
            }
            for &row in &self.rows[1][..self.on] {
                let rows = weights.twin_rows(row, bank);
                (0..AT_ONCE).for_each(|twin| sums[twin].add(rows[first + twin]));
            }
            after[first..][..AT_ONCE].copy_from_slice(&sums);
        }
    }
}

impl Switches for Changes<'_> {
    #[inline(always)]
    fn switch_on(&mut self, row: Row, is_so: bool) {
        self.rows[1][self.on % MOST_CHANGES] = row;
        self.on += usize::from(is_so);
    }

    #[inline(always)]
    fn switch_off(&mut self, row: Row, is_so: bool) {
        self.rows[0][self.off % MOST_CHANGES] = row;
        self.off += usize::from(is_so);
    }
}
