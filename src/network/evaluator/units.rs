//! The network's arithmetic, in 16-bit integers.
//!
//! These are plain loops over fixed arrays, which the compiler turns into the vector code of each
//! [`Cpu`](crate::system::cpu::Cpu). Sums wrap, so no path can differ from another, whatever a file holds.

/// The weights in a row, for one bank. The hidden layer has two units for each: one sees the board,
/// and its twin the mirror image.
pub const UNITS: usize = 64;
/// The most banks of units that a hidden layer has. Their outputs add up.
pub const BANKS: usize = 2;
/// The integer for an input weight of 1, which is also where a unit saturates.
pub const INPUT_ONE: i16 = 255;
/// The integer for an output weight of 1.
pub const OUTPUT_ONE: i16 = 1024;
/// Brings a squared unit down to ten bits.
const SQUARE_SHIFT: u32 = 6;
/// What [`Units::dot`] gives for a saturated unit and an output weight of 1.
pub const DOT_ONE: i32 = ((INPUT_ONE as i32).pow(2) >> SQUARE_SHIFT) * OUTPUT_ONE as i32;

/// A number for each unit, in whole cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Units(pub [i16; UNITS]);

impl Units {
    pub const ZERO: Units = Units([0; UNITS]);

    #[inline(always)]
    pub fn add(&mut self, other: &Units) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Units) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }

    /// The outputs of units with these sums: each is clamped between 0 and 1, and squared.
    #[inline(always)]
    pub fn activated(mut self, biases: &Units) -> Units {
        self.add(biases);
        for sum in &mut self.0 {
            let level = (*sum).clamp(0, INPUT_ONE) as u16;
            *sum = ((level * level) >> SQUARE_SHIFT) as i16;
        }
        self
    }

    /// The compiler does not find this instruction by itself.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    pub fn dot(&self, weights: &Units) -> i32 {
        use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};

        let [units, weights]: [[v128; UNITS / 8]; 2] = bytemuck::must_cast([self.0, weights.0]);
        let mut sums = i32x4_splat(0);
        for (units, weights) in units.into_iter().zip(weights) {
            sums = i32x4_add(sums, i32x4_dot_i16x8(units, weights));
        }
        bytemuck::must_cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    pub fn dot(&self, weights: &Units) -> i32 {
        let mut sum = 0_i32;
        for unit in 0..UNITS {
            sum = sum.wrapping_add(i32::from(self.0[unit]) * i32::from(weights.0[unit]));
        }
        sum
    }
}
