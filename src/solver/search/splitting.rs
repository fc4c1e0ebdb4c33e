//! Looks for a proof by [splitting](crate::solver::split) the board.

use std::ops::ControlFlow::{Break, Continue};

use super::inner::Attempt;
use super::{Flow, Search, Visit};
use crate::board::{Bits, Geometry, LineSet, Score};
use crate::cpu::Cpu;
use crate::solver::child::Answer;
use crate::solver::node::Side;
use crate::solver::split::{Part, Split};
use crate::solver::team::Interrupt;

/// On a narrower board, splits fail too often to repay the tries.
const FEWEST_COLUMNS: usize = 10;
/// A split proves only what takes the whole game, so the deadline must be as late as this.
const MOST_PLIES_PAST_DEADLINE: usize = 2;
/// If one part is smaller, the other costs about as much as the whole. Seals do that better.
const FEWEST_HELD_CELLS: u32 = 10;
const LEAST_MAIN_PERCENT: u32 = 30;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Breaks if the side to move gets its way by a split, and then replaces `answer`.
    #[inline(always)]
    pub(super) fn try_splits(&mut self, visit: Visit<B, N>, answer: &mut Answer<B, N>) -> Flow {
        let (grid, Visit { node, question, .. }) = (self.game.grid(), visit);
        let empty_cells = grid.rules.cells() - node.ply;
        if grid.rules.width() < FEWEST_COLUMNS
            || empty_cells < self.fewest_cells_to_split
            || question.plies_left(node.ply) + MOST_PLIES_PAST_DEADLINE < empty_cells
            || !grid.is_four()
            || self.is_in_book(node)
        {
            return Continue(());
        }
        self.try_each_border(visit, answer)
    }

    #[inline(never)]
    fn try_each_border(&mut self, visit: Visit<B, N>, answer: &mut Answer<B, N>) -> Flow {
        let (grid, Visit { node, question, .. }) = (self.game.grid(), visit);
        let empty = node.board.empty(grid);
        // Where both parts need only be held, it does not matter which is the main one.
        let is_holding = question.target <= Score::DRAW && node.plays_last(grid, Side::Mover);
        let is_worth_a_try = |held: &B| {
            held.count() >= FEWEST_HELD_CELLS
                && (empty ^ *held).count() * 100 >= empty.count() * LEAST_MAIN_PERCENT
                && !(is_holding && held.count() % 2 == 1)
        };
        let mut left = B::EMPTY;
        for lowest in node.board.playable(grid).singles() {
            left = left | grid.upwards(lowest);
            let choices = [left, empty ^ left].into_iter().filter(is_worth_a_try);
            for split in choices.filter_map(|it| Split::new(self.game, node, question.target, it)) {
                match self.try_split(&split) {
                    Ok(Some(proven)) => {
                        *answer = proven;
                        return Break(Ok(()));
                    }
                    Ok(None) => {}
                    Err(interrupt) => return Break(Err(interrupt)),
                }
            }
        }
        Continue(())
    }

    /// The smaller part is cheap to search, so it takes on as many duties as it can. The larger one
    /// then gets one try, with the rest.
    pub fn try_split(&mut self, split: &Split<G, N>) -> Result<Option<Answer<B, N>>, Interrupt> {
        let is_main_smaller = split.main.cells.count() <= split.held.cells.count();
        let [small, large] =
            if is_main_smaller { [split.main, split.held] } else { [split.held, split.main] };
        if self.settle_part(split, small, LineSet::EMPTY)?.is_err() {
            return Ok(None);
        }
        let mut duties = split.duties();
        let first = loop {
            match self.settle_part(split, small, duties)? {
                Ok(answer) => break answer,
                Err(reason) => match split.worst_duty(small, duties, reason) {
                    Some(duty) => duties = duties & !duty,
                    None => return Ok(None),
                },
            }
        };
        Ok(self.settle_part(split, large, split.duties() & !duties)?.ok().map(|second| {
            let [held, main] = if is_main_smaller { [second, first] } else { [first, second] };
            split.carry_out(held, main)
        }))
    }

    #[inline(never)]
    fn settle_part(
        &mut self,
        split: &Split<G, N>,
        part: Part<B, N>,
        duties: LineSet<N>,
    ) -> Result<Attempt<B, N>, Interrupt> {
        self.cpu.enable(
            #[inline(always)]
            || self.settle_inner(Visit::new(&split.fill(part, duties), part.question, part.seat)),
        )
    }
}
