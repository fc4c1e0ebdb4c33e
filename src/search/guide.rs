//! Estimates positions and ranks their moves, with a network or by hand-made rules.

use arrayvec::ArrayVec;

use super::order::MoveOrder;
use crate::board::{Bits, Board, Grid, Rules};
use crate::network::classical::{Estimate, evaluate};
use crate::network::{Accumulator, Network};
use crate::system::cpu::Cpu;

/// A move that is still to be searched.
#[derive(Clone, Copy)]
pub struct Candidate<B> {
    pub cell: B,
    /// Higher goes first.
    pub priority: i32,
    /// How far the network's log-odds for the move fall short of its favourite's, in hundredths.
    /// Without a network, it is 0.
    pub doubt: i32,
}

pub type Candidates<B> = ArrayVec<Candidate<B>, { Rules::MAX_SIDE }>;

/// One thread's guesses.
pub struct Guide {
    accumulator: Option<Accumulator>,
    pub order: MoveOrder,
}

impl Guide {
    pub fn new(rules: Rules, network: Option<&Network>) -> Guide {
        Guide {
            accumulator: network.map(|it| Accumulator::new(it, rules)),
            order: MoveOrder::new(rules),
        }
    }

    /// Makes it cheap to estimate the positions that follow `board`.
    pub fn look_at<B: Bits, C: Cpu>(&mut self, cpu: C, board: Board<B>) {
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.estimate(cpu, board);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn estimate<B: Bits, C: Cpu>(
        &mut self,
        cpu: C,
        grid: Grid<B>,
        board: Board<B>,
    ) -> Estimate {
        match &mut self.accumulator {
            Some(accumulator) => accumulator.estimate(cpu, board),
            None => evaluate(grid, board),
        }
    }

    /// Ranks `moves` on `board`, which must be the last one estimated.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn candidates<B: Bits, C: Cpu>(
        &self,
        cpu: C,
        grid: Grid<B>,
        board: Board<B>,
        moves: B,
    ) -> Candidates<B> {
        let (mut candidates, ply) = (Candidates::new(), board.ply());
        if let Some(accumulator) = &self.accumulator {
            let policy = accumulator.policy(cpu, moves);
            let favourite =
                policy[..moves.count() as usize].iter().fold(i32::MIN, |a, &b| a.max(b));
            for (cell, odds) in moves.singles().zip(policy) {
                let priority = odds + self.order.record(ply, cell);
                candidates.push(Candidate { cell, priority, doubt: favourite - odds });
            }
        } else {
            for cell in moves.singles() {
                let promise = self.order.priority(cell, board.play(grid, cell));
                let priority = promise + self.order.record(ply, cell);
                candidates.push(Candidate { cell, priority, doubt: 0 });
            }
        }
        candidates
    }
}

/// Most nodes end after a move or two, so picking one at a time beats sorting.
#[inline(always)]
pub fn take_most_promising<B: Bits>(candidates: &mut Candidates<B>) -> Option<Candidate<B>> {
    let index = (0..candidates.len()).max_by_key(|&index| candidates[index].priority)?;
    Some(candidates.swap_remove(index))
}
