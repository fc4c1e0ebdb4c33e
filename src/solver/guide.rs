//! Lets a network correct the fixed move order near the root.
//!
//! A move that fails there costs a whole subtree, and the nodes are too few for the network's time
//! to matter. Only the order changes, so no network can change a score. Like the fixed rank, the
//! correction depends on nothing that the search has seen.

use arrayvec::ArrayVec;

use super::child::Child;
use super::question::Question;
use super::queue::Queue;
use crate::board::{Bits, Board, Rules};
use crate::cpu::Cpu;
use crate::network::{Network, Tracker};

/// Subtrees with fewer empty cells, or fewer plies to the deadline, do not repay the network.
const FEWEST_EMPTY_CELLS: usize = 25;
const FEWEST_PLIES_LEFT: usize = 18;
/// Estimates above these, for the defender and the attacker, are all good enough. Among such moves
/// the fixed order decides, since it finds the cheaper proof.
const AMPLE_ESTIMATES: [i32; 2] = [200, 400];

/// One search's use of a network.
pub struct Guide<'a> {
    network: Option<&'a Network>,
    /// Most questions never need one.
    tracker: Option<Tracker>,
}

impl<'a> Guide<'a> {
    pub fn new(network: Option<&'a Network>) -> Guide<'a> {
        Guide { network, tracker: None }
    }

    /// Whether a node with `ply` discs is worth the network's opinion.
    #[inline(always)]
    pub fn is_wanted(rules: Rules, question: Question, ply: usize) -> bool {
        ply + FEWEST_EMPTY_CELLS <= rules.cells() && question.plies_left(ply) >= FEWEST_PLIES_LEFT
    }

    /// Ranks the open `children` of `board` anew in `queue`.
    #[inline(never)]
    pub fn reorder<B: Bits, C: Cpu>(
        &mut self,
        cpu: C,
        question: Question,
        board: Board<B>,
        children: &[Child<B>],
        queue: &mut Queue,
    ) {
        let open = children.iter().enumerate().filter(|(_, it)| question.is_open(it.bounds));
        let open: ArrayVec<_, { Rules::MAX_SIDE }> = open.collect();
        let Some(network) = self.network.filter(|_| open.len() > 1) else { return };
        let tracker = self.tracker.get_or_insert_with(|| Tracker::new(network));
        tracker.estimate(cpu, board);
        let policy = tracker.policy(cpu, open.iter().fold(B::EMPTY, |all, (_, it)| all | it.cell));
        let ample = AMPLE_ESTIMATES[usize::from(question.mover_attacks())];
        for ((index, child), odds) in open.into_iter().zip(policy) {
            let estimate = tracker.estimate(cpu, child.node.board).hundredths();
            let estimate = if child.keeps_turn { estimate } else { -estimate };
            queue.add_if(true, index, child.rank + odds * 3 / 4 + estimate.min(ample) / 2);
        }
    }
}
