//! The weights in real numbers, and their descent by Adam.

use fourfold::tooling::training::{BANKS, Meaning, UNITS, encode_network, with_best_features};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::game::Lesson;
use crate::pass::{Errors, Pass};
use crate::plan::{Plan, Stream};
use crate::syllabus::{Subject, Syllabus};
use crate::units::Units;

/// How much of Adam's two moving averages each step keeps.
const BETAS: (f32, f32) = (0.9, 0.999);
/// Pulls features that few lessons touch towards zero, which leaves the work to shared ones.
const DECAY: f32 = 0.03;
/// Keeps any one weight from swamping the 16-bit sums of the integer network.
const LARGEST_WEIGHT: f32 = 2.0;
/// Finer weights would be mostly noise, which makes the file larger to download.
const WEIGHT_STEP: f32 = 1.0 / 256.0;
/// Added to each gradient and its square, to keep the averages from subnormal numbers, which are slow.
const FLOORS: (f32, f32) = (1e-15, 1e-12);
/// The middle and the spread of the first biases, with which every unit starts out active.
const FIRST_BIASES: (f32, f32) = (0.3, 0.1);
const FIRST_WEIGHTS: (f32, f32) = (0.0, 0.03);

/// The weights of each feature, with the moving averages of their gradients and squared gradients.
#[derive(Serialize, Deserialize)]
pub struct Learner {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The steps that each feature has taken.
    steps: Vec<u32>,
}

impl Learner {
    pub fn new(plan: &Plan, syllabus: &Syllabus) -> Learner {
        let mut rows = vec![[0.0; UNITS]; syllabus.features.len()];
        if plan.start.is_empty() {
            randomize(&mut rows, syllabus, &mut plan.rng(Stream::FirstWeights));
        }
        plan.start.iter().for_each(|&(feature, weights)| rows[syllabus.index(feature)] = weights);
        let (steps, values) = (vec![0; rows.len()], rows.into_flattened());
        Learner { means: vec![0.0; values.len()], squares: vec![0.0; values.len()], values, steps }
    }

    /// The file of the integer network nearest to the weights.
    pub fn file(&self, syllabus: &Syllabus) -> Vec<u8> {
        let round = |weight: f32| (weight / WEIGHT_STEP).round() * WEIGHT_STEP;
        let weights = self.values.as_chunks().0.iter().map(|weights| weights.map(round));
        let rows = syllabus.features.iter().copied().zip(weights);
        encode_network(syllabus.subjects[0].layout.rules(), rows)
    }

    /// The errors on `lessons`, from which nothing is learned.
    pub fn examine(&self, subject: &Subject, lessons: &[Lesson]) -> Errors {
        Pass::over(&subject.layout, &self.weights(subject), lessons).errors
    }

    /// Takes one step down the gradient of the loss on `lessons`.
    pub fn learn(&mut self, subject: &Subject, lessons: &[Lesson], rate: f32) {
        let weights = self.weights(subject);
        let pass = Pass::over(&subject.layout, &weights, lessons);
        let mut sums = vec![(Units::ZERO, 0); self.steps.len()];
        with_best_features(
            #[inline(always)]
            || {
                for (row, parts) in subject.parts.iter().enumerate() {
                    for &feature in parts {
                        sums[feature].0.add_scaled(&pass.gradients[row], 1.0);
                        sums[feature].1 += pass.uses[row / BANKS];
                    }
                }
                for &feature in &subject.used {
                    // A feature that a position has many times moves the sums as many times as far.
                    let (gradients, uses) = &sums[feature];
                    self.step(
                        feature,
                        gradients,
                        rate / (*uses as f32 / lessons.len() as f32).max(1.0),
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, feature: usize, gradients: &Units, rate: f32) {
        self.steps[feature] += 1;
        // Adam's average of squares starts at zero.
        let rate = rate * (1.0 - libm::powf(BETAS.1, self.steps[feature] as f32)).sqrt();
        let [values, means, squares] = [&mut self.values, &mut self.means, &mut self.squares]
            .map(|numbers| &mut numbers.as_chunks_mut::<UNITS>().0[feature]);
        for unit in 0..UNITS {
            let gradient = gradients.0[unit] + FLOORS.0;
            means[unit] += (1.0 - BETAS.0) * (gradient - means[unit]);
            squares[unit] += (1.0 - BETAS.1) * (gradient * gradient + FLOORS.1 - squares[unit]);
            let change = means[unit] / squares[unit].sqrt() + DECAY * values[unit];
            values[unit] = (values[unit] - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }

    /// Each row of a board in each bank, as the sum of its features.
    fn weights(&self, subject: &Subject) -> Vec<Units> {
        let mut rows = vec![Units::ZERO; subject.parts.len()];
        with_best_features(
            #[inline(always)]
            || {
                for (row, parts) in rows.iter_mut().zip(&subject.parts) {
                    for &feature in parts {
                        row.add_scaled(&Units(self.values.as_chunks().0[feature]), 1.0);
                    }
                }
            },
        );
        rows
    }
}

/// Only the most local feature of a row starts at random: a shared one would swamp the sums.
fn randomize(rows: &mut [[f32; UNITS]], syllabus: &Syllabus, rng: &mut ChaCha8Rng) {
    for subject in &syllabus.subjects {
        for (row, parts) in subject.parts.iter().enumerate() {
            let (feature, (middle, spread)) = match subject.layout.meanings()[row / BANKS] {
                Meaning::Bias(..) => (parts.first(), FIRST_BIASES),
                Meaning::Value(..) => (parts.first(), FIRST_WEIGHTS),
                _ => (parts.last(), FIRST_WEIGHTS),
            };
            if let Some(&feature) = feature {
                rows[feature].fill_with(|| middle + rng.random_range(-spread..spread));
            }
        }
    }
}
