//! The [seals](crate::solver::rules::seal) that the planner expects to pay in one node, best first. It can make no
//! score wrong.

use arrayvec::ArrayVec;

use super::weights::SealPlanWeights;
use crate::board::Bits;
use crate::network::planner::Forecast;

/// Only this many of the best are kept.
const MOST_CANDIDATES: usize = 12;

#[derive(Clone, Copy)]
pub struct Candidate<B> {
    pub cells: B,
    /// For the follower, in the inner game.
    pub forecast: Option<Forecast>,
    /// Above zero, the seal is worth a try.
    worth: i32,
}

pub struct SealPlan<B> {
    weights: SealPlanWeights,
    /// What the whole node is expected to cost.
    own_cost: i32,
    candidates: ArrayVec<Candidate<B>, MOST_CANDIDATES>,
}

impl<B: Bits> SealPlan<B> {
    /// An empty plan, for a node with the forecast `own`.
    #[inline(always)]
    pub fn new(weights: SealPlanWeights, own: Forecast) -> Self {
        SealPlan { weights, own_cost: own.cost(), candidates: ArrayVec::new() }
    }

    /// A plan of just one seal, which is known to work.
    #[inline(always)]
    pub fn only(self, cells: B) -> Self {
        let candidates = ArrayVec::from_iter([Candidate { cells, forecast: None, worth: 1 }]);
        SealPlan { candidates, ..self }
    }

    /// A seal is worth its chance of sparing the node's cost, against its own. The `harm` by which it
    /// departs from the fixed order counts too, since like choices let proofs serve each other.
    #[inline(always)]
    pub fn add(&mut self, cells: B, harm: i32, forecast: Forecast) {
        let weights = self.weights;
        let saving = self.own_cost - forecast.cost();
        let worth = weights.any_seal
            + (weights.saving * saving + weights.chance * forecast.chance() - weights.harm * harm)
                / 100;
        let candidate = Candidate { cells, forecast: Some(forecast), worth };
        if worth > 0
            && self.candidates.try_push(candidate).is_err()
            && let Some(worst) = self.candidates.iter_mut().min_by_key(|it| it.worth)
            && worst.worth < worth
        {
            *worst = candidate;
        }
    }

    /// Drops the seals that have all of some `cells` which are known to fail.
    #[inline(always)]
    pub fn rule_out(&mut self, cells: B) {
        self.candidates.retain(|it| (cells & !it.cells).any());
    }

    /// Notes that sealing `cells` has failed, by a refutation that rests on the `blamed` ones.
    #[inline(always)]
    pub fn retreat(&mut self, cells: B, blamed: B) {
        self.rule_out(cells);
        self.candidates.retain(|it| {
            let shares_blame = !(blamed & !it.cells).any();
            it.worth -= self.weights.same_blame * i32::from(shares_blame);
            it.worth > 0
        });
    }

    /// The seal to try next, if any is worth it.
    #[inline(always)]
    pub fn choice(&self) -> Option<Candidate<B>> {
        self.candidates.iter().max_by_key(|it| it.worth).copied()
    }
}
