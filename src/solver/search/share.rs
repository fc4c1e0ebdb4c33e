//! What a search does only when other threads work on the same question.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};

use super::team::{Interrupt, Teammate};
use super::{Expectation, Flow, Search, Visit};
use crate::board::{Bits, Geometry};
use crate::solver::child::{Answer, Child, Children};
use crate::solver::node::{Node, Side};
use crate::solver::question::Question;
use crate::system::cpu::Cpu;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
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
        let mut expected = Expectation::at_first(visit.favourite);
        let mut queue: VecDeque<_> =
            order.iter().map(|&index| (index, index != order[0])).collect();
        // Another thread may store a proof at any time, so no glance is up to date.
        let visit = Visit { favourite: Side::Opponent, ..visit };
        while let Some((index, may_wait)) = queue.pop_front() {
            let child = &Child {
                shelf: self.transpositions.shelf(&children[index].node),
                ..children[index]
            };
            if may_wait && self.teammate.as_ref().is_some_and(|mate| mate.is_taken(&child.node)) {
                queue.push_back((index, false));
                continue;
            }
            let question = visit.question.for_side(child.side_of_parent(visit.node));
            let own_depth = self.teammate.as_ref().map_or(0, |mate| mate.path.len());
            self.teammate.iter_mut().for_each(|mate| mate.enter(&child.node, question));
            let flow = self.try_child(visit, child, &mut expected, answer);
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
        let is_settled = |(node, question): &(Node<B, N>, Question)| {
            let is_proven = |side| {
                self.transpositions.find(node, side, question.for_side(side).target).is_some()
            };
            is_proven(Side::Mover) || is_proven(Side::Opponent)
        };
        match self.teammate.iter().flat_map(|mate| &mate.path).position(is_settled) {
            Some(depth) => Err(Interrupt::Overtaken { depth: depth as u8 }),
            None => Ok(()),
        }
    }
}
