//! What a search does only when other threads work on the same question.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};

use super::team::{Interrupt, Teammate};
use super::{Flow, Search, Stage, Visit};
use crate::board::{Bits, Geometry};
use crate::network::planner::BIT;
use crate::solver::child::{Answer, Child, Children};
use crate::solver::node::NodeType;
use crate::system::HAS_THREADS;
use crate::system::cpu::Cpu;

/// A node's forecast must be this high for threads to share it. Marks pass between cores, which a
/// smaller subtree does not repay.
const LEAST_COST: i32 = 7 * BIT;
/// The same for a node that has no forecast, by its plies to the deadline.
const FEWEST_PLIES_LEFT: usize = 20;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Whether other threads are at work, and the node is large enough to share with them.
    #[inline(always)]
    pub(super) fn is_shared(&self, Visit { node, question, forecast, .. }: Visit<B, N>) -> bool {
        let is_large = || match forecast {
            Some(forecast) => forecast.cost() >= LEAST_COST,
            None if self.nodes < self.planner.rests_until => false,
            None => question.plies_left(node.ply) >= FEWEST_PLIES_LEFT,
        };
        HAS_THREADS && self.teammate.is_some() && is_large()
    }

    /// Searches the children in the same order as one thread would, but once the first has failed,
    /// leaves for last any that another thread is in. This is Jean-Christophe Weill's ABDADA.
    #[inline(never)]
    pub(super) fn share_out(
        &mut self,
        visit: Visit<B, N>,
        children: &Children<B, N>,
        order: Vec<usize>,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let mut stage = Stage::at_first(visit.expected);
        let mut queue: VecDeque<_> =
            order.iter().map(|&index| (index, index != order[0])).collect();
        // Another thread may store a proof at any time, so the table is asked again for each child.
        let visit = Visit { expected: NodeType::All, ..visit };
        while let Some((index, may_wait)) = queue.pop_front() {
            let child = &Child {
                bucket: self.transpositions.bucket(&children[index].node),
                ..children[index]
            };
            if may_wait && self.teammate.as_ref().is_some_and(|mate| mate.is_taken(&child.node)) {
                queue.push_back((index, false));
                continue;
            }
            let question = visit.question.for_side(child.side_of_parent(visit.node));
            let own_depth = self.teammate.as_ref().map_or(0, |mate| mate.path.len());
            self.teammate.iter_mut().for_each(|mate| mate.enter(&child.node, question));
            let flow = self.try_child(visit, child, &mut stage, answer);
            self.teammate.iter_mut().for_each(Teammate::leave);
            match flow {
                Break(Err(Interrupt::Overtaken { depth })) if usize::from(depth) == own_depth => {
                    queue.push_front((index, false))
                }
                flow => flow?,
            }
        }
        Continue(())
    }

    /// Interrupts if another thread has settled a position that this one is in.
    pub(super) fn check_path(&self) -> Result<(), Interrupt> {
        let is_settled = |(node, question): &_| self.transpositions.settles(node, *question);
        match self.teammate.iter().flat_map(|mate| &mate.path).position(is_settled) {
            Some(depth) => Err(Interrupt::Overtaken { depth: depth as u8 }),
            None => Ok(()),
        }
    }
}
