//! Trains the planner on the outcome and the cost of the solver's searches.

mod head;
mod pass;

use fourfold::network::planner::{Lister, Meaning, UNITS, features};

use crate::index::Row;
use crate::learner::{Gradient, Learner};
use crate::sample::SolverSample;
use crate::trainer::{self, Model};
use crate::units::Units;
use pass::{Errors, Pass};

/// The middle and the spread of the first biases, with which every unit starts out active.
const FIRST_BIASES: (f32, f32) = (0.4, 0.1);
const FIRST_INPUTS: (f32, f32) = (0.0, 0.04);
const FIRST_HEADS: (f32, f32) = (0.0, 0.15);

pub type Weights = Learner<UNITS>;
pub type Trainer = trainer::Trainer<Lister, UNITS>;

impl Model<UNITS> for Lister {
    type Sample = SolverSample;
    type Errors = Errors;

    fn pass(&self, rows: &[Units<UNITS>], samples: &[SolverSample]) -> (Gradient<UNITS>, Errors) {
        Pass::over(self, rows, samples)
    }

    fn rows(&self) -> Vec<Row> {
        let row = |&meaning: &Meaning| {
            let features = features(&self.layout, meaning).to_vec();
            let (feature, range) = match meaning {
                Meaning::Plies(_) => (features.first(), FIRST_BIASES),
                Meaning::Head { .. } => (features.first(), FIRST_HEADS),
                _ => (features.get(1), FIRST_INPUTS),
            };
            Row { seed: feature.map(|&it| (it, range)), features }
        };
        self.layout.meanings().iter().map(row).collect()
    }
}
