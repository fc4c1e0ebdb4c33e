//! What training the evaluator and the planner have in common.

use std::iter::Sum;

use fourfold::Rules;
use fourfold::network::FeatureWeights;

use crate::index::{FeatureIndex, Row};
use crate::learner::{Gradient, Learner};
use crate::plan::Plan;
use crate::units::Units;

/// A round is validated on one in this many of its samples.
const VALIDATION_SHARE: usize = 16;

/// A part of the network, as it is laid out for one board. Each row has `N` weights.
pub trait Model<const N: usize> {
    type Sample;
    type Errors: Sum;

    fn rows(&self) -> Vec<Row>;

    /// Runs `samples` forward, and their errors back.
    fn pass(&self, rows: &[Units<N>], samples: &[Self::Sample]) -> (Gradient<N>, Self::Errors);
}

/// What is worked out once for all boards of a run.
pub struct Trainer<M, const N: usize> {
    pub index: FeatureIndex,
    models: Vec<M>,
}

impl<M: Model<N>, const N: usize> Trainer<M, N> {
    /// The features of `start` are kept, even if no board has them.
    pub fn new(plan: &Plan, model: fn(Rules) -> M, start: &FeatureWeights<N>) -> Self {
        let models: Vec<_> = plan.boards.iter().map(|board| model(board.rules)).collect();
        let rows: Vec<_> = models.iter().map(M::rows).collect();
        Trainer { index: FeatureIndex::new(&rows, start.keys().copied()), models }
    }

    /// The errors on `samples`, from which nothing is learned.
    pub fn errors(&self, weights: &Learner<N>, board: usize, samples: &[M::Sample]) -> M::Errors {
        self.models[board].pass(&weights.rows(&self.index.boards[board]), samples).1
    }

    /// The errors on a share of the `new` samples of each board.
    pub fn validate(&self, weights: &Learner<N>, new: &[Vec<M::Sample>]) -> M::Errors {
        let shares = new.iter().map(|samples| &samples[..samples.len().div_ceil(VALIDATION_SHARE)]);
        shares.enumerate().map(|(board, samples)| self.errors(weights, board, samples)).sum()
    }

    /// Takes one step down the gradient of the loss on `samples`.
    pub fn step(&self, weights: &mut Learner<N>, board: usize, samples: &[M::Sample], rate: f32) {
        let index = &self.index.boards[board];
        let (gradient, _) = self.models[board].pass(&weights.rows(index), samples);
        weights.descend(index, &gradient, rate);
    }
}
