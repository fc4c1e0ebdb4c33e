//! Ranks the moves and the seals of a node that is dear enough to [plan](crate::solver::order::planner).

use arrayvec::ArrayVec;

use super::{Search, Visit};
use crate::board::{Bits, Geometry};
use crate::network::planner::{BIT, Forecast};
use crate::solver::child::Children;
use crate::solver::node::Side;
use crate::solver::order::picker::MovePicker;
use crate::solver::order::planner::seen_by;
use crate::solver::order::seal_plan::SealPlan;
use crate::solver::order::seals::{MOST_CHOICES, SealOrder};
use crate::solver::rules::seal::Seal;
use crate::system::cpu::Cpu;

/// The weights of moves are for a node of this cost, and grow with any excess up to a limit.
const USUAL_COST: i32 = 7 * BIT;
const MOST_EXCESS: i32 = 6 * BIT;
/// How far a seal may be from the first choice of the fixed order. From some cost on, each doubling
/// of it repays a wider look.
const MOST_HARM: i32 = 1050;
const WIDENING_COST: i32 = 8 * BIT;
const HARM_PER_DOUBLING: i32 = 60;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Corrects the ranks in `picker` by the price of each move, and leaves each child its forecast.
    #[inline(never)]
    pub(super) fn plan_moves(
        &mut self,
        Visit { node, question, expected, .. }: Visit<B, N>,
        own: Forecast,
        children: &mut Children<B, N>,
        picker: &mut MovePicker,
    ) {
        let Some(view) = self.planner.look_at(self.cpu, node, question) else { return };
        let (plans, excess) = (&self.weights.plans, own.cost() - USUAL_COST);
        let weights = plans.moves[expected as usize].grown(plans.growth, excess.min(MOST_EXCESS));
        for (index, child) in children.iter_mut().enumerate() {
            let us = child.side_of_parent(node);
            let ours = view.forecast(self.cpu, &child.node, question.for_side(us), us);
            child.forecast = Some(seen_by(us, ours));
            picker.promote(
                index,
                (weights.chance * ours.chance() - weights.cost * ours.cost()) / BIT,
            );
        }
        if self.guide.pays(own) {
            let ample = plans.ample[usize::from(question.mover_attacks())];
            self.guide.reorder(self.cpu, weights, ample, node, children, picker);
        }
    }

    /// Weighs the seals that are near the first choice of the fixed order. The table knows many of
    /// their inner games, which then need no forecast.
    #[inline(never)]
    pub(super) fn plan_seals(
        &mut self,
        Visit { node, question, .. }: Visit<B, N>,
        own: Forecast,
        follower: Side,
    ) -> SealPlan<B> {
        self.cpu.enable(
            #[inline(always)]
            || {
                let mut plan = SealPlan::new(self.weights.plans.seals, own);
                let Some(view) = self.planner.look_at(self.cpu, node, question) else {
                    return plan;
                };
                let order =
                    SealOrder::new(self.game, &self.weights.seals, node, question, follower);
                let mut refuted = ArrayVec::<B, MOST_CHOICES>::new();
                let doublings = (own.cost() - WIDENING_COST).max(0);
                for (cells, harm) in order.choices(MOST_HARM + HARM_PER_DOUBLING * doublings / BIT)
                {
                    // To seal more only concedes more.
                    if refuted.iter().any(|&it| !(it & !cells).any()) {
                        continue;
                    }
                    let seal = Seal::new(self.game, node, follower, cells);
                    let Some(asked) = seal.question(question) else { continue };
                    let grid = self.game.grid();
                    let Some(inner) =
                        seal.fill().ok().filter(|it| !it.board.winning_moves(grid).any())
                    else {
                        continue;
                    };
                    let bucket = self.transpositions.bucket(&inner);
                    let [fails, works] = [follower.after(1), follower].map(
                        #[inline(always)]
                        |side| {
                            let (player, target) =
                                (inner.player(side), asked.for_side(side).target);
                            self.transpositions.find_in(bucket, &inner, player, target).is_some()
                        },
                    );
                    if fails {
                        refuted.push(cells);
                    } else if works {
                        return plan.only(cells);
                    } else {
                        plan.add(cells, harm, view.forecast(self.cpu, &inner, asked, follower));
                    }
                }
                refuted.into_iter().for_each(|cells| plan.rule_out(cells));
                plan
            },
        )
    }
}
