//! The weights of features in real numbers, and their descent by Adam.

use fourfold::network::{FEATURE_ONE, FeatureWeights};
use fourfold::system::cpu::with_best_features;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::index::{BoardIndex, FeatureIndex};
use crate::units::{Units, add_scaled};

/// How much of Adam's two moving averages each step keeps.
const BETAS: (f32, f32) = (0.9, 0.999);
/// Pulls features that few samples touch towards zero, which leaves the work to shared ones.
const DECAY: f32 = 0.03;
/// Keeps any one weight from swamping the 16-bit sums of the integer network.
const LARGEST_WEIGHT: f32 = 2.0;
/// A file's weights are multiples of this integer. Finer ones would be mostly noise, which makes the
/// file larger to download.
pub const WEIGHT_STEP: i16 = FEATURE_ONE / 256;
/// Added to each gradient and its square, to keep the averages from subnormal numbers, which are slow.
const FLOORS: (f32, f32) = (1e-15, 1e-12);

/// The gradient of the summed loss on some samples, along each row of one board.
pub struct Gradient<const N: usize> {
    pub rows: Vec<Units<N>>,
    /// How often each row was an input.
    pub uses: Vec<u32>,
    pub samples: usize,
}

impl<const N: usize> Gradient<N> {
    pub fn new(rows: usize, samples: usize) -> Self {
        Gradient { rows: vec![Units::ZERO; rows], uses: vec![0; rows], samples }
    }
}

/// The `N` weights of each feature, with the moving averages of their gradients and squared
/// gradients.
#[derive(Serialize, Deserialize)]
pub struct Learner<const N: usize> {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The steps that each feature has taken.
    steps: Vec<u32>,
}

impl<const N: usize> Learner<N> {
    /// Starts from the weights in `start`, or at random if there are none.
    pub fn new(index: &FeatureIndex, start: &FeatureWeights<N>, rng: &mut ChaCha8Rng) -> Self {
        let real = |weights: &[i16; N]| weights.map(|it| f32::from(it) / f32::from(FEATURE_ONE));
        let weights = |feature| start.get(feature).map_or([0.0; N], real);
        let mut rows: Vec<_> = index.features.iter().map(weights).collect();
        if start.is_empty() {
            for (&feature, &(middle, spread)) in &index.seeds {
                rows[feature].fill_with(|| middle + rng.random_range(-spread..spread));
            }
        }
        let (steps, values) = (vec![0; rows.len()], rows.into_flattened());
        Learner { means: vec![0.0; values.len()], squares: vec![0.0; values.len()], values, steps }
    }

    /// Whether it has taken a step.
    pub fn has_learned(&self) -> bool {
        self.steps.iter().any(|&steps| steps > 0)
    }

    /// The nearest weights that a file can have.
    pub fn rounded(&self, index: &FeatureIndex) -> FeatureWeights<N> {
        let scale = f32::from(FEATURE_ONE / WEIGHT_STEP);
        let round = |weight: f32| ((weight * scale).round() as i16).saturating_mul(WEIGHT_STEP);
        let weights = self.values.as_chunks().0.iter().map(|weights| weights.map(round));
        index.features.iter().copied().zip(weights).filter(|it| it.1 != [0; N]).collect()
    }

    /// Each row of a board, as the sum of its features.
    pub fn rows(&self, board: &BoardIndex) -> Vec<Units<N>> {
        let mut rows = Vec::with_capacity(board.features_of.len());
        with_best_features(
            #[inline(always)]
            || {
                for features in &board.features_of {
                    let mut row = Units::ZERO;
                    for &feature in features {
                        add_scaled(&mut row.0, &self.values.as_chunks().0[feature], 1.0);
                    }
                    rows.push(row);
                }
            },
        );
        rows
    }

    /// Takes one step down `gradient`.
    pub fn descend(&mut self, board: &BoardIndex, gradient: &Gradient<N>, rate: f32) {
        with_best_features(
            #[inline(always)]
            || {
                for (&feature, rows) in &board.rows_of {
                    let (mut sum, mut uses) = (Units::ZERO, 0);
                    for &row in rows {
                        sum.add_scaled(&gradient.rows[row], 1.0);
                        uses += gradient.uses[row];
                    }
                    // A feature that a position has many times moves the sums as many times as far.
                    let uses = (uses as f32 / gradient.samples as f32).max(1.0);
                    self.step(feature, &sum, rate / uses);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, feature: usize, gradients: &Units<N>, rate: f32) {
        self.steps[feature] += 1;
        // Adam's average of squares starts at zero.
        let rate = rate * (1.0 - libm::powf(BETAS.1, self.steps[feature] as f32)).sqrt();
        let [values, means, squares] = [&mut self.values, &mut self.means, &mut self.squares]
            .map(|numbers| &mut numbers.as_chunks_mut::<N>().0[feature]);
        for unit in 0..N {
            let gradient = gradients.0[unit] + FLOORS.0;
            means[unit] += (1.0 - BETAS.0) * (gradient - means[unit]);
            squares[unit] += (1.0 - BETAS.1) * (gradient * gradient + FLOORS.1 - squares[unit]);
            let change = means[unit] / squares[unit].sqrt() + DECAY * values[unit];
            values[unit] = (values[unit] - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}
