//! Runs samples through the planner in real numbers, and their errors back.

use std::f32::consts::LN_2;

use fourfold::network::planner::{HEAD_ROWS, Lister, OUTPUT_BITS, Rows, UNITS};
use fourfold::system::cpu::with_best_features;

use super::head::{Head, OUTPUTS, PRODUCTS};
use crate::game::points_for;
use crate::learner::Gradient;
use crate::sample::SolverSample;
use crate::units::Units;

/// The weight of half the squared error in the cost, in bits, against the outcome's cross-entropy.
const COST_WEIGHT: f32 = 0.1;
/// A larger error in the cost pulls no harder.
const LARGEST_COST_ERROR: f32 = 4.0;

/// How far the planner was from the records.
#[derive(Clone, Copy, Default, derive_more::Add, derive_more::Sum, derive_more::Display)]
#[display("outcome error {:.4}, cost error {:.3} bits", self.outcome(), self.cost())]
pub struct Errors {
    samples: u32,
    /// The cross-entropy of the outcomes.
    surprise: f64,
    cost_bits: f64,
}

impl Errors {
    /// The mean cross-entropy of the outcome.
    pub fn outcome(self) -> f64 {
        self.surprise / f64::from(self.samples.max(1))
    }

    /// The mean error in the logarithm of the nodes.
    pub fn cost(self) -> f64 {
        self.cost_bits / f64::from(self.samples.max(1))
    }
}

pub struct Pass<'a> {
    weights: &'a [Units<UNITS>],
    heads: Vec<Head>,
    gradient: Gradient<UNITS>,
    errors: Errors,
}

impl Pass<'_> {
    pub fn over(
        lister: &Lister,
        weights: &[Units<UNITS>],
        samples: &[SolverSample],
    ) -> (Gradient<UNITS>, Errors) {
        let first_head = lister.layout.head_row(0);
        let head =
            |rows: &[Units<UNITS>]| Head::new(&mut rows.iter().flat_map(|row| &row.0).copied());
        let mut pass = Pass {
            weights,
            heads: weights[first_head..].chunks(HEAD_ROWS).map(head).collect(),
            gradient: Gradient::new(weights.len(), samples.len()),
            errors: Errors::default(),
        };
        with_best_features(
            #[inline(always)]
            || {
                let mut inputs = Rows::new();
                for (index, sample) in samples.iter().enumerate() {
                    // Half of each batch is seen in a mirror.
                    let is_mirrored = index % 2 == 1;
                    let (discs, plies) = (sample.discs(), sample.plies_left());
                    let scene = lister.scene(discs, is_mirrored, sample.mover_attacks(), plies);
                    let head = lister.list(&scene, &mut inputs);
                    pass.take(sample, &inputs, head);
                }
            },
        );
        let Pass { heads, mut gradient, errors, .. } = pass;
        for (rows, head) in gradient.rows[first_head..].chunks_mut(HEAD_ROWS).zip(heads) {
            let numbers = rows.iter_mut().flat_map(|row| &mut row.0);
            numbers.zip(head.gradient()).for_each(|(number, it)| *number = it);
        }
        (gradient, errors)
    }

    #[inline(always)]
    fn take(&mut self, sample: &SolverSample, inputs: &Rows, head: usize) {
        let mut sums = Units::<UNITS>::ZERO;
        for &input in inputs {
            sums.add_scaled(&self.weights[usize::from(input)], 1.0);
        }
        let (levels, mut products) = (sums.map(|it| it.clamp(0.0, 1.0)), Units::ZERO);
        for unit in 0..PRODUCTS {
            products.0[unit] = levels.0[unit] * levels.0[PRODUCTS + unit];
        }
        let activations = self.heads[head].forward(&products);
        let errors = self.judge(sample, &activations.outputs);
        let errors = self.heads[head].backward(&products, &activations, &errors);

        let mut gradient = Units::<UNITS>::ZERO;
        let slope = |level: f32, other| if (level > 0.0) & (level < 1.0) { other } else { 0.0 };
        for unit in 0..PRODUCTS {
            let (left, right) = (levels.0[unit], levels.0[PRODUCTS + unit]);
            gradient.0[unit] = errors.0[unit] * slope(left, right);
            gradient.0[PRODUCTS + unit] = errors.0[unit] * slope(right, left);
        }
        for &input in inputs {
            self.gradient.rows[usize::from(input)].add_scaled(&gradient, 1.0);
            self.gradient.uses[usize::from(input)] += 1;
        }
    }

    /// The gradient of the loss along the `outputs`: the odds, and the costs of success and failure.
    #[inline(always)]
    fn judge(&mut self, sample: &SolverSample, outputs: &Units<OUTPUTS>) -> Units<OUTPUTS> {
        let (bits, succeeded) =
            (|it: usize| outputs.0[it] * OUTPUT_BITS as f32, sample.succeeded());
        let surprise = points_for(LN_2 * bits(0)) - f32::from(succeeded);
        let cost = if succeeded { 1 } else { 2 };
        let excess = bits(cost) - sample.cost();
        self.errors.samples += 1;
        self.errors.surprise -= f64::from(libm::logf((1.0 - surprise.abs()).max(f32::EPSILON)));
        self.errors.cost_bits += f64::from(excess.abs());

        let mut errors = Units::ZERO;
        errors.0[0] = LN_2 * surprise;
        errors.0[cost] = COST_WEIGHT * excess.clamp(-LARGEST_COST_ERROR, LARGEST_COST_ERROR);
        errors
    }
}
