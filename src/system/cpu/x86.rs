//! Tokens for x86-64. Only detecting its features makes a token.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Cpu, Sums, WeightPairs};

macro_rules! token {
    ($(#[$doc:meta])* $token:ident, $add_products:ident, $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $token(());

        impl $token {
            pub fn detect() -> Option<$token> {
                ($(is_x86_feature_detected!($feature))&&+).then_some($token(()))
            }
        }

        impl Cpu for $token {
            #[inline(always)]
            fn enable<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes the token, after finding these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn add_products(self, sums: Sums, inputs: [i16; 2], weights: WeightPairs) -> Sums {
                // SAFETY: the function needs only features of this token.
                unsafe { $add_products(sums, must_cast(inputs), weights) }
            }
        }
    };
}

token! {
    /// AVX2, with the bit instructions that came with it.
    Avx2, add_products_256, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

token! {
    /// AVX-512 as Ice Lake and Zen 4 have it. VBMI2 rules out older CPUs, which it slows down.
    Avx512, add_products_512, "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vbmi2", "avx512vpopcntdq",
    "bmi1", "bmi2", "lzcnt", "popcnt"
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_products_256(sums: Sums, inputs: i32, weights: WeightPairs) -> Sums {
    let (sums, weights): ([__m256i; 2], [__m256i; 2]) = (must_cast(sums), must_cast(weights));
    let inputs = _mm256_set1_epi32(inputs);
    must_cast([
        _mm256_add_epi32(sums[0], _mm256_madd_epi16(inputs, weights[0])),
        _mm256_add_epi32(sums[1], _mm256_madd_epi16(inputs, weights[1])),
    ])
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn add_products_512(sums: Sums, inputs: i32, weights: WeightPairs) -> Sums {
    let products = _mm512_madd_epi16(_mm512_set1_epi32(inputs), must_cast(weights));
    must_cast(_mm512_add_epi32(must_cast(sums), products))
}

#[inline(always)]
pub fn prefetch<T>(place: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
}
