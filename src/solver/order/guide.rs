//! Lets the network's evaluator have its say in the order of moves, at the dearest nodes.
//!
//! The planner learns from finished proofs, and so knows little of the top of a large one. The
//! evaluator learns from whole games. Like the fixed rank, its opinion depends on nothing that the
//! search has seen, though a search asks for it only after meeting a very large node.

use super::picker::MovePicker;
use super::weights::MovePlanWeights;
use crate::board::{Bits, Rules};
use crate::network::planner::{BIT, Forecast};
use crate::network::{Accumulator, Network};
use crate::solver::child::Child;
use crate::solver::node::{Node, Side};
use crate::system::cpu::Cpu;

/// The evaluator is slower than the planner, and adds little to it in subtrees that cost less.
const LEAST_COST: i32 = 15 * BIT / 2;
/// Its first use on a board takes a millisecond, which a small search cannot repay.
const LEAST_COST_TO_START: i32 = 10 * BIT;

/// One search's use of the evaluator.
pub struct Guide<'a> {
    rules: Rules,
    network: Option<&'a Network>,
    /// Most questions never need one.
    accumulator: Option<Accumulator>,
}

impl<'a> Guide<'a> {
    pub fn new(rules: Rules, network: Option<&'a Network>) -> Guide<'a> {
        Guide { rules, network, accumulator: None }
    }

    /// Whether a node with this `forecast` repays a look.
    #[inline(always)]
    pub fn pays(&self, forecast: Forecast) -> bool {
        forecast.cost() >= if self.accumulator.is_some() { LEAST_COST } else { LEAST_COST_TO_START }
    }

    /// Ranks the `children` of `node` anew in `picker`. No estimate counts for more than `ample`.
    #[inline(never)]
    pub fn reorder<B: Bits, C: Cpu, const N: usize>(
        &mut self,
        cpu: C,
        weights: MovePlanWeights,
        ample: i32,
        node: &Node<B, N>,
        children: &[Child<B, N>],
        picker: &mut MovePicker,
    ) {
        let Some(network) = self.network else { return };
        let accumulator =
            self.accumulator.get_or_insert_with(|| Accumulator::new(network, self.rules));
        accumulator.estimate(cpu, node.board);
        let policy =
            accumulator.policy(cpu, children.iter().fold(B::EMPTY, |all, child| all | child.cell));
        for (index, (child, odds)) in children.iter().zip(policy).enumerate() {
            let estimate = accumulator.estimate(cpu, child.node.board).hundredths();
            let estimate =
                if child.side_of_parent(node) == Side::Mover { estimate } else { -estimate };
            picker.promote(
                index,
                (odds * weights.policy + estimate.min(ample) * weights.estimate) / 100,
            );
        }
    }
}
