//! Trains the evaluator on the value and the best move of positions from games.

mod pass;

use fourfold::network::evaluator::{BANKS, Describer, Layout, Meaning, UNITS};

use crate::game::GameSample;
use crate::index::Row;
use crate::learner::{Gradient, Learner};
use crate::trainer::{self, Model};
use crate::units::Units;
use pass::{Errors, Pass};

/// The middle and the spread of the first biases, with which every unit starts out active.
const FIRST_BIASES: (f32, f32) = (0.3, 0.1);
const FIRST_WEIGHTS: (f32, f32) = (0.0, 0.03);

pub type Weights = Learner<UNITS>;
pub type Trainer = trainer::Trainer<Layout, UNITS>;

impl Model<UNITS> for Layout {
    type Sample = GameSample;
    type Errors = Errors;

    fn pass(&self, rows: &[Units<UNITS>], samples: &[GameSample]) -> (Gradient<UNITS>, Errors) {
        let Pass { gradient, errors, .. } = Pass::over(self, rows, samples);
        (gradient, errors)
    }

    /// Each row, in each bank.
    fn rows(&self) -> Vec<Row> {
        let describer = Describer::new(self.rules());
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
        self.meanings().iter().flat_map(in_banks).collect()
    }
}
