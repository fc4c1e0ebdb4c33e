//! Teaches the evaluator the value and the best move of positions from games.

mod pass;

use fourfold::network::evaluator::{BANKS, Describer, Layout, Meaning, UNITS};

pub use pass::Errors;

use crate::game::Lesson;
use crate::index::{FeatureIndex, Row};
use crate::learner::Learner;
use crate::plan::Plan;
use pass::Pass;

/// The middle and the spread of the first biases, with which every unit starts out active.
const FIRST_BIASES: (f32, f32) = (0.3, 0.1);
const FIRST_WEIGHTS: (f32, f32) = (0.0, 0.03);

pub type Weights = Learner<UNITS>;

/// What is worked out once for all boards of a run.
pub struct Teacher {
    pub index: FeatureIndex,
    layouts: Vec<Layout>,
}

impl Teacher {
    pub fn new(plan: &Plan) -> Teacher {
        let layouts: Vec<_> = plan.boards.iter().map(|board| Layout::new(board.rules)).collect();
        let kept = plan.start.evaluator.keys().copied();
        let index = FeatureIndex::new(&Vec::from_iter(layouts.iter().map(rows)), kept);
        Teacher { index, layouts }
    }

    /// The errors on `lessons`, from which nothing is learned.
    pub fn examine(&self, weights: &Weights, board: usize, lessons: &[Lesson]) -> Errors {
        Pass::over(&self.layouts[board], &weights.rows(&self.index.boards[board]), lessons).errors
    }

    /// Takes one step down the gradient of the loss on `lessons`.
    pub fn teach(&self, weights: &mut Weights, board: usize, lessons: &[Lesson], rate: f32) {
        let (index, layout) = (&self.index.boards[board], &self.layouts[board]);
        let gradient = Pass::over(layout, &weights.rows(index), lessons).gradient;
        weights.descend(index, &gradient, rate);
    }
}

/// Each row of `layout`, in each bank.
fn rows(layout: &Layout) -> Vec<Row> {
    let describer = Describer::new(layout.rules());
    let in_bank = |meaning, bank| {
        let features: Vec<_> = describer.features(meaning).in_bank(bank).collect();
        let (feature, range) = match meaning {
            Meaning::Bias(..) => (features.first(), FIRST_BIASES),
            Meaning::Value(..) => (features.first(), FIRST_WEIGHTS),
            _ => (features.last(), FIRST_WEIGHTS),
        };
        Row { seed: feature.map(|&it| (it, range)), features }
    };
    let in_banks = |&meaning| (0..BANKS).map(move |bank| in_bank(meaning, bank));
    layout.meanings().iter().flat_map(in_banks).collect()
}
