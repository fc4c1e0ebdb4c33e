//! Looks for a proof by [splitting](crate::solver::rules::split) the board.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::advice::Reduction;
use super::inner::{Attempt, take_or_blame};
use super::{Flow, Interrupt, Search, Visit};
use crate::board::{Bits, Geometry, LineSet, Rules, Score};
use crate::network::planner::{BIT, Forecast};
use crate::solver::child::Answer;
use crate::solver::node::{NodeType, Side};
use crate::solver::rules::split::{Part, Split};
use crate::system::cpu::Cpu;

/// On a narrower board, splits fail too often to repay the tries.
const FEWEST_COLUMNS: usize = 10;
/// A split proves only what takes the whole game, so the deadline must be as late as this.
const MOST_PLIES_PAST_DEADLINE: usize = 2;
/// If one part is smaller, the other costs about as much as the whole. Seals do that better.
const FEWEST_HELD_CELLS: u32 = 10;
const LEAST_MAIN_PERCENT: u32 = 30;
/// In a smaller subtree, forecasts for every split cost more than trying them all.
const LEAST_COST_TO_PLAN: i32 = 13 * BIT / 2;
/// A split's price counts its chance twice, since the forecasts leave out the duties. A few are
/// tried, unless their price exceeds the node's cost by this much.
const CHANCE_WEIGHT: i32 = 2;
const MOST_EXCESS: i32 = 4 * BIT;
const MOST_PLANNED: usize = 4;

/// Each border has two splits, by the part that is held.
type Splits<T> = ArrayVec<T, { 2 * Rules::MAX_SIDE }>;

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
        let (mut splits, mut left) = (Splits::new(), B::EMPTY);
        for lowest in node.board.playable(grid).singles() {
            left = left | grid.upwards(lowest);
            splits.extend([left, empty ^ left].into_iter().filter(is_worth_a_try));
        }
        if let Some(own) = visit.forecast.filter(|it| it.cost() >= LEAST_COST_TO_PLAN) {
            self.plan_splits(visit, own, &mut splits);
        }
        let game = self.game;
        for split in splits.into_iter().filter_map(|it| Split::new(game, node, question.target, it))
        {
            take_or_blame(self.try_split(&split).map(|proven| proven.ok_or(())), answer)?;
        }
        Continue(())
    }

    /// Keeps the best of the splits with these `held` parts, by forecasts for parts with no duty.
    fn plan_splits(
        &mut self,
        Visit { node, question, .. }: Visit<B, N>,
        own: Forecast,
        held: &mut Splits<B>,
    ) {
        let Some(view) = self.planner.look_at(self.cpu, node, question) else { return };
        let worth = |held: B| {
            let split = Split::new(self.game, node, question.target, held)?;
            let (mut chance, mut cost) = (0, 0);
            for part in [split.held, split.main] {
                let inner = split.fill(part, LineSet::EMPTY);
                let forecast = view.forecast(self.cpu, &inner, part.question, part.seat);
                (chance, cost) = (chance + forecast.chance(), cost.max(forecast.cost()));
                (cost - CHANCE_WEIGHT * chance < own.cost() + MOST_EXCESS).then_some(())?;
            }
            Some((cost - CHANCE_WEIGHT * chance, held))
        };
        let mut priced: Splits<_> = held.drain(..).filter_map(worth).collect();
        priced.sort_unstable();
        held.extend(priced.into_iter().take(MOST_PLANNED).map(|(_, held)| held));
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
        let rest = split.duties() & !duties;
        Ok(self.settle_part(split, large, rest)?.ok().map(|second| {
            let (held, duties) = (split.held.cells, if is_main_smaller { rest } else { duties });
            self.last_reduction = Some((split.node.ply, Reduction::Split { held, duties }));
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
            || {
                let (node, expected) = (split.fill(part, duties), NodeType::proven_by(part.seat));
                self.settle_inner(Visit::new(&node, part.question, expected))
                    .map_err(|interrupt| interrupt.seen_by(part.seat))
            },
        )
    }
}
