//! Chooses the columns to [seal](crate::solver::rules::seal): first all that look harmless, and after each failure
//! fewer, by what the refutation rests on. It can make no score wrong.

use arrayvec::ArrayVec;

use super::weights::{SealWeights, weigh};
use crate::board::{Bits, Geometry, LineSet, Rules, Score, Tally};
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::solver::rules::seal::Blame;

/// A smaller seal saves less than it costs.
const FEWEST_SEALED_CELLS: u32 = 4;
/// The most sets of columns that a plan looks at.
pub const MOST_CHOICES: usize = 128;

/// An open column.
struct Candidate<B, const N: usize> {
    /// Its empty cells, and the lines through them.
    cells: B,
    lines: LineSet<N>,
    /// What sealing it would cost the follower. Below zero, that is worth a try.
    harm: i32,
}

/// The seals to try in one node, from the largest down.
pub struct SealOrder<'a, B, const N: usize> {
    weights: &'a SealWeights,
    /// The follower's.
    tally: Tally<N>,
    candidates: ArrayVec<Candidate<B, N>, { Rules::MAX_SIDE }>,
}

impl<'a, B: Bits, const N: usize> SealOrder<'a, B, N> {
    #[inline(always)]
    pub fn new<G: Geometry<Bits = B>>(
        game: &Game<G, N>,
        weights: &'a [SealWeights; 2],
        node: &Node<B, N>,
        question: Question,
        follower: Side,
    ) -> Self {
        let (grid, lines) = (game.grid(), &game.lines);
        let attacks = question.for_side(follower).target > Score::DRAW;
        let plays_last = node.plays_last(grid, follower);
        let weights = &weights[usize::from(attacks || !plays_last)];
        let (_, own_threats, own) = node.holdings(follower);
        let (_, opposing_threats, opposing) = node.holdings(follower.after(1));
        let claimed = node.claimed_cells(grid);
        let (own_lines, opposing_lines) = (!opposing.touched, !own.touched);
        let exposed = opposing_lines & !lines.through(claimed);

        let empty_cells = grid.rules.cells() - node.ply;
        let common = weigh([
            (weights.column, 1),
            (weights.eight_empty_cells, empty_cells as u32 / 8),
            (weights.ply_past_deadline, (empty_cells - question.plies_left(node.ply)) as u32),
            (weights.to_move, (follower == Side::Mover).into()),
            (weights.plays_last, plays_last.into()),
            (weights.attacks, attacks.into()),
            (weights.nested, node.voids().any().into()),
        ]);
        let mut candidates = ArrayVec::new();
        for lowest in node.board.playable(grid).singles() {
            let (cells, low_lines) = (grid.upwards(lowest), lines.through_cell(lowest));
            let lines = low_lines | lines.above_cell(lowest);
            let harm = weigh([
                (weights.cell, cells.count()),
                (weights.exposed_line, (lines & exposed).count()),
                (weights.exposed_disc, (lines & exposed & opposing.touched).count()),
                (weights.exposed_pair, (lines & exposed & opposing.paired).count()),
                (weights.low_exposed_line, (low_lines & exposed).count()),
                (weights.opposing_pair, (lines & opposing_lines & opposing.paired).count()),
                (weights.own_disc, (lines & own_lines & own.touched).count()),
                (weights.own_pair, (lines & own_lines & own.paired).count()),
                (weights.low_own_disc, (low_lines & own_lines & own.touched).count()),
                (weights.own_threat, (cells & own_threats).count()),
                (weights.voided_threat, (cells & opposing_threats & claimed).count()),
                (weights.gifted_threat, (cells & opposing_threats & !claimed).count()),
            ]);
            candidates.push(Candidate { cells, lines, harm: common + harm });
        }
        SealOrder { weights, tally: own, candidates }
    }

    /// The cells to seal next, if any are worth it.
    #[inline(always)]
    pub fn choice(&self) -> Option<B> {
        let mut cells = self.harmless_cells();
        if cells.count() % 2 == 1 {
            // The odd column that is the closest call changes sides.
            let odd = self.candidates.iter().filter(|it| it.cells.count() % 2 == 1);
            cells = cells ^ odd.min_by_key(|it| it.harm.abs())?.cells;
        }
        (cells.count() >= FEWEST_SEALED_CELLS).then_some(cells)
    }

    /// The seals that differ from the first choice by no more than `most_harm`, each with the harm
    /// of its differences. Those that change only the closest calls come first.
    #[inline(always)]
    pub fn choices(mut self, most_harm: i32) -> impl Iterator<Item = (B, i32)> {
        let all = self.candidates.iter().fold(B::EMPTY, |all, it| all | it.cells);
        let mut choices = ArrayVec::<_, MOST_CHOICES>::from_iter([(self.harmless_cells(), 0)]);
        self.candidates.sort_by_key(|it| it.harm.abs());
        for column in &self.candidates {
            for index in 0..choices.len().min(choices.remaining_capacity()) {
                let (cells, harm) = choices[index];
                // Which ones are kept cannot be predicted, so this takes no branch.
                choices.push((cells ^ column.cells, harm + column.harm.abs()));
                choices.truncate(choices.len() - usize::from(harm + column.harm.abs() > most_harm));
            }
        }
        choices.into_iter().filter(move |&(cells, _)| {
            cells.count().is_multiple_of(2)
                & (cells.count() >= FEWEST_SEALED_CELLS)
                & (cells != all)
        })
    }

    #[inline(always)]
    fn harmless_cells(&self) -> B {
        let harmless = self.candidates.iter().filter(|it| it.harm < 0);
        harmless.fold(B::EMPTY, |all, it| all | it.cells)
    }

    /// Notes that sealing `cells` has failed, and gives up the most harmful of their columns.
    #[inline(always)]
    pub fn retreat(&mut self, cells: B, blame: Blame<B, N>) {
        let (weights, mut worst) = (self.weights, (i32::MIN, 0));
        for (index, it) in self.candidates.iter_mut().enumerate() {
            it.harm += weights.failure;
            if (it.cells & cells).any() {
                it.harm += weigh([
                    (weights.blamed_gift, (it.cells & blame.discs).any().into()),
                    (weights.blamed_disc, (it.lines & blame.lines & self.tally.touched).count()),
                    (weights.blamed_pair, (it.lines & blame.lines & self.tally.paired).count()),
                ]);
                worst = worst.max((it.harm, index));
            }
        }
        self.candidates.swap_remove(worst.1);
    }
}
