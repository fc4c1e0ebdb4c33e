//! Looks for a proof in smaller games, in which some columns are [sealed](crate::solver::rules::seal).

use std::ops::ControlFlow::Continue;

use super::advice::Reduction;
use super::inner::{Attempt, take_or_blame};
use super::{Flow, Interrupt, Search, Visit};
use crate::board::{Bits, Geometry};
use crate::network::planner::{BIT, Forecast};
use crate::solver::child::Answer;
use crate::solver::node::{NodeType, Side};
use crate::solver::order::planner::seen_by;
use crate::solver::order::seal_plan::Candidate;
use crate::solver::order::seals::SealOrder;
use crate::solver::question::Question;
use crate::solver::reason::Facts;
use crate::solver::rules::seal::{Blame, Seal};
use crate::system::cpu::Cpu;

/// Closer to the deadline, the whole game is as quick to search.
const FEWEST_PLIES_LEFT: usize = 17;
/// A side with less chance than this in the whole game has too little in an inner one.
const LEAST_CHANCE: i32 = -7 * BIT / 2;

impl<B: Bits, G: Geometry<Bits = B>, C: Cpu, const N: usize> Search<'_, G, C, N> {
    /// Breaks if `follower` gets its way by sealing some columns, and then replaces `answer`.
    #[inline(always)]
    pub(super) fn try_seals(
        &mut self,
        visit: Visit<B, N>,
        follower: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let Visit { node, question, sealer, .. } = visit;
        if question.plies_left(node.ply) < FEWEST_PLIES_LEFT
            || sealer == Some(follower)
            || self.is_in_book(node)
        {
            return Continue(());
        }
        match visit.forecast {
            Some(own) if seen_by(follower, own).chance() < LEAST_CHANCE => Continue(()),
            Some(own) => self.try_planned_seals(visit, own, follower, answer),
            None => self.try_shrinking_seals(visit, follower, answer),
        }
    }

    #[inline(never)]
    fn try_planned_seals(
        &mut self,
        visit @ Visit { node, question, .. }: Visit<B, N>,
        own: Forecast,
        follower: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        let mut plan = self.plan_seals(visit, own, follower);
        self.cpu.enable(
            #[inline(always)]
            || {
                while let Some(Candidate { cells, forecast, .. }) = plan.choice() {
                    let seal = Seal::new(self.game, node, follower, cells);
                    let forecast = forecast.map(|it| seen_by(follower, it));
                    let blame =
                        take_or_blame(self.try_seal(&seal, question, follower, forecast), answer)?;
                    plan.retreat(cells, self.game.grid().columns_with(blame.discs & cells) & cells);
                }
                Continue(())
            },
        )
    }

    #[inline(never)]
    fn try_shrinking_seals(
        &mut self,
        Visit { node, question, .. }: Visit<B, N>,
        follower: Side,
        answer: &mut Answer<B, N>,
    ) -> Flow {
        self.cpu.enable(
            #[inline(always)]
            || {
                let mut order =
                    SealOrder::new(self.game, &self.weights.seals, node, question, follower);
                while let Some(cells) = order.choice() {
                    let seal = Seal::new(self.game, node, follower, cells);
                    let attempt = self.try_seal(&seal, question, follower, None);
                    order.retreat(cells, take_or_blame(attempt, answer)?);
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn try_seal(
        &mut self,
        seal: &Seal<G, N>,
        outer: Question,
        follower: Side,
        forecast: Option<Forecast>,
    ) -> Result<Attempt<B, N, Blame<B, N>>, Interrupt> {
        let Some(question) = seal.question(outer) else { return Ok(Err(seal.blame(Facts::NONE))) };
        let node = &match seal.fill() {
            Ok(inner) => inner,
            Err(blame) => return Ok(Err(blame)),
        };
        let visit = Visit {
            node,
            question,
            expected: NodeType::proven_by(follower),
            sealer: Some(follower),
            forecast,
        };
        Ok(match self.settle_inner(visit)? {
            Ok(Answer { cell, proof }) => {
                let (ply, cells) = seal.place();
                self.last_reduction = Some((ply, Reduction::Seal { cells }));
                Ok(Answer { cell, proof: seal.carry_out(proof) })
            }
            Err(reason) => Err(seal.blame(reason)),
        })
    }
}
