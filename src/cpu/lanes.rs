//! Several bitboards in one value, so that all children of a position are worked on at once.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Cpu, Portable};
use crate::board::{Bits, Word};

/// A fixed number of bitboards, on which every [`Word`] operation acts separately.
///
/// The bitboards going in and out must be no wider than a lane.
pub trait Lanes: Word {
    /// The token that allows these values to be made.
    type Cpu: Cpu;
    /// The number of bitboards.
    const COUNT: usize;

    /// `bits` in every lane.
    fn splat<B: Bits>(cpu: Self::Cpu, bits: B) -> Self;

    /// `lane(0)`, `lane(1)` and so on, called in that order.
    fn from_fn<B: Bits>(cpu: Self::Cpu, lane: impl FnMut(usize) -> B) -> Self;

    /// The bitboard in lane `index`.
    fn lane<B: Bits>(&self, index: usize) -> B;

    /// Whether any bit of any lane is set.
    fn any_lane(self) -> bool;
}

/// A plain integer is a vector of one lane.
impl<W: Bits> Lanes for W {
    type Cpu = Portable;
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat<B: Bits>(_: Portable, bits: B) -> W {
        W::truncate(bits.into())
    }

    #[inline(always)]
    fn from_fn<B: Bits>(_: Portable, mut lane: impl FnMut(usize) -> B) -> W {
        W::truncate(lane(0).into())
    }

    #[inline(always)]
    fn lane<B: Bits>(&self, _: usize) -> B {
        B::truncate((*self).into())
    }

    #[inline(always)]
    fn any_lane(self) -> bool {
        self.any()
    }
}

/// Lanes of 128 bits, as two vectors of 64-bit halves.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Wide<V> {
    low: V,
    high: V,
}

macro_rules! on_both_halves {
    ($operator:ident, $method:ident) => {
        impl<V: Word> $operator for Wide<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Wide { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    };
}

on_both_halves!(BitAnd, bitand);
on_both_halves!(BitOr, bitor);
on_both_halves!(BitXor, bitxor);

impl<V: Word> Not for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Wide { low: !self.low, high: !self.high }
    }
}

impl<V: Word> Shl<u32> for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Wide { low: self.low << bits, high: (self.high << bits) | (self.low >> (64 - bits)) }
    }
}

impl<V: Word> Shr<u32> for Wide<V> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Wide { low: (self.low >> bits) | (self.high << (64 - bits)), high: self.high >> bits }
    }
}

impl<V: Word> Word for Wide<V> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        let carry = ((self.low & other.low) | ((self.low | other.low) & !low)) >> 63;
        Wide { low, high: self.high.plus(other.high).plus(carry) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        let borrow = ((!self.low & other.low) | ((!self.low | other.low) & low)) >> 63;
        Wide { low, high: self.high.minus(other.high).minus(borrow) }
    }

    #[inline(always)]
    fn if_any(self, then: Self, otherwise: Self) -> Self {
        let any = self.low | self.high;
        Wide {
            low: any.if_any(then.low, otherwise.low),
            high: any.if_any(then.high, otherwise.high),
        }
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        Wide {
            low: self.low.without_lowest(),
            high: self.low.if_any(self.high, self.high.without_lowest()),
        }
    }
}

impl<V: Lanes> Lanes for Wide<V> {
    type Cpu = V::Cpu;
    const COUNT: usize = V::COUNT;

    #[inline(always)]
    fn splat<B: Bits>(cpu: V::Cpu, bits: B) -> Self {
        let bits: u128 = bits.into();
        Wide { low: V::splat(cpu, bits as u64), high: V::splat(cpu, (bits >> 64) as u64) }
    }

    #[inline(always)]
    fn from_fn<B: Bits>(cpu: V::Cpu, mut lane: impl FnMut(usize) -> B) -> Self {
        let mut high_halves = [0; 8];
        let low = V::from_fn(
            cpu,
            #[inline(always)]
            |index| {
                let bits: u128 = lane(index).into();
                high_halves[index] = (bits >> 64) as u64;
                bits as u64
            },
        );
        Wide { low, high: V::from_fn(cpu, |index| high_halves[index]) }
    }

    #[inline(always)]
    fn lane<B: Bits>(&self, index: usize) -> B {
        B::truncate(self.low.lane::<u128>(index) | self.high.lane::<u128>(index) << 64)
    }

    #[inline(always)]
    fn any_lane(self) -> bool {
        (self.low | self.high).any_lane()
    }
}
