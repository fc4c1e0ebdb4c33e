//! The planner's later layers in real numbers.

use std::array;

use fourfold::network::planner::LAYERS;

use crate::units::Units;

pub const PRODUCTS: usize = LAYERS[0].0;
const HIDDEN: usize = LAYERS[1].0;
pub const OUTPUTS: usize = LAYERS[2].1;

/// One head, and the gradient along its weights.
pub struct Head {
    first: Layer<PRODUCTS, HIDDEN>,
    second: Layer<HIDDEN, HIDDEN>,
    last: Layer<HIDDEN, OUTPUTS>,
}

/// What each layer has made of one sample.
pub struct Activations {
    first: Units<HIDDEN>,
    /// The second layer's own part, and its sum with the first.
    second: Units<HIDDEN>,
    both: Units<HIDDEN>,
    pub outputs: Units<OUTPUTS>,
}

impl Head {
    pub fn new(weights: &mut impl Iterator<Item = f32>) -> Head {
        Head { first: Layer::new(weights), second: Layer::new(weights), last: Layer::new(weights) }
    }

    /// The gradient along each weight, in their order.
    pub fn gradient(&self) -> impl Iterator<Item = f32> {
        self.first.gradient().chain(self.second.gradient()).chain(self.last.gradient())
    }

    #[inline(always)]
    pub fn forward(&self, products: &Units<PRODUCTS>) -> Activations {
        let first = self.first.forward(products).map(rectified);
        let (second, mut both) = (self.second.forward(&first).map(rectified), first);
        both.add_scaled(&second, 1.0);
        Activations { first, second, both, outputs: self.last.forward(&both) }
    }

    /// Takes in the gradient along the outputs, and gives that along the `products`.
    #[inline(always)]
    pub fn backward(
        &mut self,
        products: &Units<PRODUCTS>,
        Activations { first, second, both, .. }: &Activations,
        errors: &Units<OUTPUTS>,
    ) -> Units<PRODUCTS> {
        let mut errors = self.last.backward(both, errors);
        errors.add_scaled(&self.second.backward(first, &where_active(errors, second)), 1.0);
        self.first.backward(products, &where_active(errors, first))
    }
}

#[inline(always)]
fn rectified(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline(always)]
fn where_active(mut errors: Units<HIDDEN>, outputs: &Units<HIDDEN>) -> Units<HIDDEN> {
    for unit in 0..HIDDEN {
        errors.0[unit] = if outputs.0[unit] > 0.0 { errors.0[unit] } else { 0.0 };
    }
    errors
}

/// A dense layer. Most of its inputs and errors are zero, and are skipped.
struct Layer<const IN: usize, const OUT: usize> {
    /// For each input, and then the biases.
    weights: Vec<Units<OUT>>,
    gradient: Vec<Units<OUT>>,
    /// The same weights, for each output.
    transposed: Vec<Units<IN>>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    fn new(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let row = |_| Units(array::from_fn(|_| numbers.next().unwrap_or_default()));
        let weights: Vec<Units<OUT>> = (0..=IN).map(row).collect();
        let column = |output: usize| Units(array::from_fn(|input| weights[input].0[output]));
        let transposed = (0..OUT).map(column).collect();
        Layer { weights, gradient: vec![Units::ZERO; IN + 1], transposed }
    }

    fn gradient(&self) -> impl Iterator<Item = f32> {
        self.gradient.iter().flat_map(|row| row.0)
    }

    #[inline(always)]
    fn forward(&self, inputs: &Units<IN>) -> Units<OUT> {
        let mut sums = self.weights[IN];
        for input in nonzero(inputs) {
            sums.add_scaled(&self.weights[input], inputs.0[input]);
        }
        sums
    }

    #[inline(always)]
    fn backward(&mut self, inputs: &Units<IN>, errors: &Units<OUT>) -> Units<IN> {
        self.gradient[IN].add_scaled(errors, 1.0);
        for input in nonzero(inputs) {
            self.gradient[input].add_scaled(errors, inputs.0[input]);
        }
        let mut earlier = Units::ZERO;
        for output in nonzero(errors) {
            earlier.add_scaled(&self.transposed[output], errors.0[output]);
        }
        earlier
    }
}

/// The indices of the `numbers` that are not zero, found with no branch for each.
#[inline(always)]
fn nonzero<const N: usize>(numbers: &Units<N>) -> impl Iterator<Item = usize> {
    const GATHER_LOWEST_BITS: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; N];
    for (flag, &number) in flags.iter_mut().zip(&numbers.0) {
        *flag = u8::from(number != 0.0);
    }
    let mut left = 0_u128;
    // Left to itself, the compiler makes slow gathers of these two loops.
    for (byte, &flags) in std::hint::black_box(&flags).as_chunks().0.iter().enumerate() {
        let bits = u64::from_le_bytes(flags).wrapping_mul(GATHER_LOWEST_BITS) >> 56;
        left |= u128::from(bits) << (8 * byte);
    }
    std::iter::from_fn(move || {
        let index = (left != 0).then(|| left.trailing_zeros() as usize % N);
        left &= left.wrapping_sub(1);
        index
    })
}
