//! Tokens and vectors for x86-64.
//!
//! The intrinsics here touch no memory, so they are sound whenever the CPU has them. A vector can
//! only be made with a token, and a token only by detecting the features.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Cpu;
use super::lanes::{Lanes, Wide};
use crate::board::{Bits, Word};

macro_rules! token {
    ($(#[$doc:meta])* $token:ident, $vector:ident, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $token(());

        impl $token {
            pub fn detect() -> Option<$token> {
                ($(is_x86_feature_detected!($feature))&&+).then_some($token(()))
            }
        }

        impl Cpu for $token {
            type Narrow = $vector;
            type Wide = Wide<$vector>;

            #[inline(always)]
            fn enable<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes the token, after finding these features.
                unsafe { enabled(work) }
            }
        }
    };
}

token! {
    /// AVX2, with the bit instructions that came with it.
    Avx2, Vector4, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

token! {
    /// AVX-512 as Ice Lake and Zen 4 have it. VBMI2 rules out older CPUs, which it slows down.
    Avx512, Vector8, "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vbmi2", "bmi1", "bmi2",
    "lzcnt", "popcnt"
}

/// Evaluates intrinsics on behalf of a vector or a token that proves them present.
macro_rules! proven {
    ($intrinsics:expr) => {
        // SAFETY: see the top of this module.
        unsafe { $intrinsics }
    };
}

macro_rules! operator {
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(proven!($intrinsic(self.0, other.0)))
            }
        }
    };
    ($vector:ident, $operator:ident<u32>, $method:ident, $intrinsic:ident) => {
        impl $operator<u32> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                Self(proven!($intrinsic(self.0, Self::broadcast(bits.into()))))
            }
        }
    };
}

macro_rules! vector {
    (
        $vector:ident($register:ident), $token:ident, $count:literal lanes,
        $broadcast:ident, $and:ident, $or:ident, $xor:ident, $left:ident, $right:ident,
        $add:ident, $sub:ident,
        if_any: |$test:ident, $then:ident, $otherwise:ident| $if_any:expr,
        any_lane: |$bits:ident| $any_lane:expr,
    ) => {
        /// 64-bit lanes in one register.
        #[derive(Clone, Copy)]
        pub struct $vector($register);

        impl $vector {
            #[inline(always)]
            unsafe fn broadcast(bits: u64) -> $register {
                proven!($broadcast(bits as i64))
            }
        }

        operator!($vector, BitAnd, bitand, $and);
        operator!($vector, BitOr, bitor, $or);
        operator!($vector, BitXor, bitxor, $xor);
        operator!($vector, Shl<u32>, shl, $left);
        operator!($vector, Shr<u32>, shr, $right);

        impl Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self(proven!(Self::broadcast(u64::MAX)))
            }
        }

        impl Word for $vector {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self(proven!($add(self.0, other.0)))
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                Self(proven!($sub(self.0, other.0)))
            }

            #[inline(always)]
            fn if_any(self, Self($then): Self, Self($otherwise): Self) -> Self {
                let $test = self.0;
                Self(proven!($if_any))
            }
        }

        impl Lanes for $vector {
            type Cpu = $token;
            const COUNT: usize = $count;

            #[inline(always)]
            fn splat<B: Bits>(_: $token, bits: B) -> Self {
                Self(proven!(Self::broadcast(bits.into() as u64)))
            }

            #[inline(always)]
            fn from_fn<B: Bits>(_: $token, mut lane: impl FnMut(usize) -> B) -> Self {
                let mut lanes = [0; $count];
                for (index, bits) in lanes.iter_mut().enumerate() {
                    *bits = lane(index).into() as u64;
                }
                Self(bytemuck::must_cast(lanes))
            }

            #[inline(always)]
            fn lane<B: Bits>(&self, index: usize) -> B {
                let lanes: &[u64; $count] = bytemuck::must_cast_ref(&self.0);
                B::truncate(lanes[index % $count].into())
            }

            #[inline(always)]
            fn any_lane(self) -> bool {
                let $bits = self.0;
                proven!($any_lane)
            }
        }
    };
}

vector! {
    Vector4(__m256i), Avx2, 4 lanes,
    _mm256_set1_epi64x, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_add_epi64, _mm256_sub_epi64,
    if_any: |test, then, otherwise| {
        _mm256_blendv_epi8(then, otherwise, _mm256_cmpeq_epi64(test, _mm256_setzero_si256()))
    },
    any_lane: |bits| _mm256_testz_si256(bits, bits) == 0,
}

vector! {
    Vector8(__m512i), Avx512, 8 lanes,
    _mm512_set1_epi64, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
    _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_add_epi64, _mm512_sub_epi64,
    if_any: |test, then, otherwise| {
        _mm512_mask_blend_epi64(_mm512_test_epi64_mask(test, test), otherwise, then)
    },
    any_lane: |bits| _mm512_test_epi64_mask(bits, bits) != 0,
}

#[inline(always)]
pub fn prefetch<T>(place: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
}
