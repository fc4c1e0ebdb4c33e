//! Teaches the planner the outcome and the cost of the solver's searches.

mod head;
mod pass;

use fourfold::network::planner::{Lister, Meaning, UNITS, features};

pub use pass::Errors;

use crate::index::{FeatureIndex, Row};
use crate::learner::Learner;
use crate::plan::Plan;
use crate::sample::Sample;
use pass::Pass;

/// The middle and the spread of the first biases, with which every unit starts out active.
const FIRST_BIASES: (f32, f32) = (0.4, 0.1);
const FIRST_INPUTS: (f32, f32) = (0.0, 0.04);
const FIRST_HEADS: (f32, f32) = (0.0, 0.15);

pub type Weights = Learner<UNITS>;

/// What is worked out once for all boards of a run.
pub struct Teacher {
    pub index: FeatureIndex,
    listers: Vec<Lister>,
}

impl Teacher {
    pub fn new(plan: &Plan) -> Teacher {
        let listers: Vec<_> = plan.boards.iter().map(|board| Lister::new(board.rules)).collect();
        let kept = plan.start.planner.keys().copied();
        let index = FeatureIndex::new(&Vec::from_iter(listers.iter().map(rows)), kept);
        Teacher { index, listers }
    }

    /// The errors on `samples`, from which nothing is learned.
    pub fn examine(&self, weights: &Weights, board: usize, samples: &[Sample]) -> Errors {
        Pass::over(&self.listers[board], &weights.rows(&self.index.boards[board]), samples).1
    }

    /// Takes one step down the gradient of the loss on `samples`.
    pub fn teach(&self, weights: &mut Weights, board: usize, samples: &[Sample], rate: f32) {
        let index = &self.index.boards[board];
        let (gradient, _) = Pass::over(&self.listers[board], &weights.rows(index), samples);
        weights.descend(index, &gradient, rate);
    }
}

fn rows(Lister { layout, .. }: &Lister) -> Vec<Row> {
    let row = |&meaning: &Meaning| {
        let features = features(layout, meaning).to_vec();
        let (feature, range) = match meaning {
            Meaning::Plies(_) => (features.first(), FIRST_BIASES),
            Meaning::Head { .. } => (features.first(), FIRST_HEADS),
            _ => (features.get(1), FIRST_INPUTS),
        };
        Row { seed: feature.map(|&it| (it, range)), features }
    };
    layout.meanings().iter().map(row).collect()
}
