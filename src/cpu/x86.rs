//! Tokens for x86-64. Only detecting its features makes a token.
#![allow(unsafe_code)]

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use super::Cpu;

macro_rules! token {
    ($(#[$doc:meta])* $token:ident, $($feature:tt),+) => {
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
        }
    };
}

token! {
    /// AVX2, with the bit instructions that came with it.
    Avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

token! {
    /// AVX-512 as Ice Lake and Zen 4 have it. VBMI2 rules out older CPUs, which it slows down.
    Avx512, "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vbmi2", "avx512vpopcntdq",
    "bmi1", "bmi2", "lzcnt", "popcnt"
}

#[inline(always)]
pub fn prefetch<T>(place: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
}
