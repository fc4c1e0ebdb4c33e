//! The layers that lead from the sums of the inputs to a forecast, in integers. Sums wrap, so no CPU
//! can differ from another, whatever a file holds.

use std::array;

use super::forecast::{BIT, Forecast};
use crate::network::table::FEATURE_ONE;
use crate::system::cpu::{Cpu, LANES};

/// The weights in a row.
pub const UNITS: usize = 256;
/// The integer for an input weight of 1, which is also where a unit saturates.
pub const INPUT_ONE: i16 = 256;
/// There is a head for each role of the side to move and each role of the attacker.
pub const HEADS: usize = 4;
const PRODUCTS: usize = UNITS / 2;
const HIDDEN: usize = 32;
/// The inputs and the outputs of each layer. A head's weights are, layer by layer, those of each
/// input for all outputs, and then the biases.
pub const LAYERS: [(usize, usize); 3] = [(PRODUCTS, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, LANES)];
/// The rows that hold a head's weights.
pub const HEAD_ROWS: usize =
    ((PRODUCTS + 1 + HIDDEN + 1) * HIDDEN + (HIDDEN + 1) * LANES).div_ceil(UNITS);
/// The bits that an output of 1 stands for.
pub const OUTPUT_BITS: i32 = 4;
/// Weights and the inputs of layers all have this many bits after the point.
const FRACTION: u32 = FEATURE_ONE.ilog2();
/// No output is further from 0.
const LARGEST_OUTPUT: i32 = 60 * BIT;

/// A number for each unit, in whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [i16; UNITS]);

pub struct Head {
    first: Layer<{ PRODUCTS / 2 }, { HIDDEN / LANES }>,
    second: Layer<{ HIDDEN / 2 }, { HIDDEN / LANES }>,
    last: Layer<{ HIDDEN / 2 }, 1>,
}

impl Head {
    pub fn new(mut weights: &[i16]) -> Head {
        let weights = &mut weights;
        Head {
            first: Layer::take(weights),
            second: Layer::take(weights),
            last: Layer::take(weights),
        }
    }

    /// Units are clamped between 0 and 1, and multiplied in pairs. The second layer adds to the first.
    #[inline(always)]
    pub fn forecast<C: Cpu>(&self, cpu: C, Units(sums): &Units) -> Forecast {
        let mut products = [0; PRODUCTS];
        for unit in 0..PRODUCTS {
            let level = |sum: i16| sum.clamp(0, INPUT_ONE - 1) as u16;
            let product = level(sums[unit]) * level(sums[PRODUCTS + unit]);
            products[unit] = (product >> (2 * INPUT_ONE.ilog2() - FRACTION)) as i16;
        }
        let mut hidden = [0; HIDDEN];
        add_rectified(&mut hidden, self.first.apply(cpu, &products).as_flattened());
        let second = self.second.apply(cpu, &hidden);
        add_rectified(&mut hidden, second.as_flattened());
        let [outputs] = self.last.apply(cpu, &hidden);
        let shift = 2 * FRACTION - (OUTPUT_BITS * BIT).ilog2();
        let output =
            |it: usize| (outputs[it] >> shift).clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT) as i16;
        Forecast { odds: output(0), success: output(1), failure: output(2) }
    }
}

#[inline(always)]
fn add_rectified(hidden: &mut [i16; HIDDEN], sums: &[i32]) {
    for unit in 0..HIDDEN {
        hidden[unit] += (sums[unit] >> FRACTION).clamp(0, i32::from(i16::MAX / 2)) as i16;
    }
}

/// A dense layer from `PAIRS` of inputs to `VECTORS` of outputs.
#[repr(align(64))]
struct Layer<const PAIRS: usize, const VECTORS: usize> {
    weights: [[[[i16; 2]; LANES]; VECTORS]; PAIRS],
    biases: [[i32; LANES]; VECTORS],
}

impl<const PAIRS: usize, const VECTORS: usize> Layer<PAIRS, VECTORS> {
    /// The layer that `weights` start with.
    fn take(weights: &mut &[i16]) -> Self {
        let own;
        (own, *weights) = weights.split_at((2 * PAIRS + 1) * VECTORS * LANES);
        let at = |input: usize, vector, lane| own[(input * VECTORS + vector) * LANES + lane];
        let pair = |pair: usize, vector, lane| [0, 1].map(|it| at(2 * pair + it, vector, lane));
        let bias = |vector, lane| i32::from(at(2 * PAIRS, vector, lane)) << FRACTION;
        Layer {
            weights: array::from_fn(|it| {
                array::from_fn(|vector| array::from_fn(|lane| pair(it, vector, lane)))
            }),
            biases: array::from_fn(|vector| array::from_fn(|lane| bias(vector, lane))),
        }
    }

    #[inline(always)]
    fn apply<C: Cpu>(&self, cpu: C, inputs: &[i16]) -> [[i32; LANES]; VECTORS] {
        let mut sums = self.biases;
        for (&pair, weights) in inputs.as_chunks().0.iter().zip(&self.weights) {
            for (sums, &weights) in sums.iter_mut().zip(weights) {
                *sums = cpu.add_products(*sums, pair, weights);
            }
        }
        sums
    }
}
