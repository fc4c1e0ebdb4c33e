//! Searches the children of a large node in [turns](crate::solver::order::turns), beside any other threads.

use std::ops::ControlFlow::{Break, Continue};

use super::team::Teammate;
use super::{Flow, Interrupt, Search, Stage, Visit};
use crate::board::{Bits, Geometry};
use crate::network::planner::BIT;
use crate::solver::child::{Answer, Child, Children};
use crate::solver::node::NodeType;
use crate::solver::order::picker::MovePicker;
use crate::solver::order::planner::seen_by;
use crate::solver::order::turns::Turns;
use crate::system::HAS_THREADS;
use crate::system::cpu::Cpu;

/// A smaller subtree repays neither a return to it, nor the marks that pass between cores.
const LEAST_COST: i32 = 7 * BIT;
/// Threads also share a node that has no forecast, if it is this far from the deadline.
const FEWEST_PLIES_LEFT: usize = 20;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Whether the node is large enough for [`Search::take_turns`].
    #[inline(always)]
    pub(super) fn is_large(&self, Visit { node, question, forecast, .. }: Visit<B, N>) -> bool {
        match forecast {
            Some(forecast) => forecast.cost() >= LEAST_COST,
            None => {
                HAS_THREADS
                    && self.teammate.is_some()
                    && self.nodes >= self.planner.rests_until
                    && question.plies_left(node.ply) >= FEWEST_PLIES_LEFT
            }
        }
    }

    /// Searches each child to the end, or where one is expected to succeed, until its turn is over.
    ///
    /// Once a child has failed, any that another thread is in must wait. This is Jean-Christophe
    /// Weill's ABDADA.
    #[inline(never)]
    pub(super) fn take_turns(
        &mut self,
        visit: Visit<B, N>,
        children: &Children<B, N>,
        picker: &mut MovePicker,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let cost = visit.forecast.map_or(0, |it| it.cost());
        let mut turns = Turns::new(self.weights.plans.turns, cost, picker);
        // A planner must learn what whole searches cost.
        let is_timed =
            visit.expected == NodeType::Cut && visit.forecast.is_some() && self.recorder.is_none();
        let (mut stage, mut has_failed) = (Stage::at_first(visit.expected), false);
        while let Some(index) = turns.choice(|it| has_failed && self.is_taken(&children[it])) {
            let (child, start) = (&children[index], self.nodes);
            let length = if is_timed { turns.length(index) } else { u64::MAX };
            match self.take_turn(visit, child, length, &mut stage, answer) {
                Continue(()) => {
                    turns.rule_out(index);
                    has_failed = true;
                }
                Break(Err(Interrupt::Adjourned { trouble })) if self.nodes < self.turn_end => {
                    turns.adjourn(index, self.nodes - start, trouble.into());
                }
                Break(Err(Interrupt::Adjourned { trouble })) => {
                    let us = child.side_of_parent(visit.node);
                    let forecasts = visit.forecast.zip(child.forecast);
                    let lower = forecasts.map_or(0, |(own, its)| own.odds - seen_by(us, its).odds);
                    let trouble = turns.trouble(lower.into(), trouble.into());
                    return Break(Err(Interrupt::adjourned(trouble)));
                }
                Break(Err(Interrupt::Overtaken { depth })) if depth == self.marked_depth() => {}
                ending => return ending,
            }
        }
        Continue(())
    }

    /// Tries `child` for about `length` nodes, or until the turn of a move above it ends. The
    /// opponent's seals count towards that, if they come first.
    #[inline(always)]
    fn take_turn(
        &mut self,
        visit: Visit<B, N>,
        child: &Child<B, N>,
        length: u64,
        stage: &mut Stage,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        // Other turns and threads may have settled the child either way, or made the table grow.
        // At an all node, both sides' proofs are looked up.
        let visit = Visit { expected: NodeType::All, ..visit };
        let child = &Child { bucket: self.transpositions.bucket(&child.node), ..*child };
        let question = visit.question.for_side(child.side_of_parent(visit.node));
        let (own_end, was_cut) = (self.turn_end, *stage == Stage::Cut);
        self.turn_end = own_end.min(self.nodes.saturating_add(length));
        self.teammate.iter_mut().for_each(|mate| mate.enter(&child.node, question));
        let flow = self.try_child(visit, child, stage, answer);
        self.teammate.iter_mut().for_each(Teammate::leave);
        self.turn_end = own_end;
        if was_cut && flow.is_break() {
            *stage = Stage::Cut;
        }
        flow
    }

    fn is_taken(&self, child: &Child<B, N>) -> bool {
        self.teammate.as_ref().is_some_and(|mate| mate.is_taken(&child.node))
    }

    fn marked_depth(&self) -> u8 {
        self.teammate.as_ref().map_or(0, |mate| mate.path.len() as u8)
    }

    /// Interrupts if another thread has settled a position that this one is in, or a turn is over.
    pub(super) fn check_path(&self) -> Result<(), Interrupt> {
        let is_settled = |(node, question): &_| self.transpositions.settles(node, *question);
        match self.teammate.iter().flat_map(|mate| &mate.path).position(is_settled) {
            Some(depth) => Err(Interrupt::Overtaken { depth: depth as u8 }),
            None if self.nodes >= self.turn_end => Err(Interrupt::adjourned(0)),
            None => Ok(()),
        }
    }
}
