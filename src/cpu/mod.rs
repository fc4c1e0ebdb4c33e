//! Chooses CPU features at run time, so that one binary is fast on new CPUs and runs on old ones.
//!
//! A [`Cpu`] is a token: holding one proves that its features are present. Hot code is generic over
//! it, enters through [`Cpu::enable`], and marks all that it calls `#[inline(always)]`, since only
//! inlined code is compiled with the features. Every path gives identical results.

#[cfg(target_arch = "x86_64")]
mod x86;

use crate::board::{Geometry, GeometryJob, Rules, with_geometry};

/// Proof that a set of CPU features is present.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work`, which must be an `#[inline(always)]` closure, with the features switched on.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The features that the target always has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Work that is generic over the geometry and the CPU.
pub trait Job {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Self::Output;
}

/// Runs `job` on the fastest geometry for `rules`, with the best features that this CPU has.
pub fn dispatch<J: Job>(rules: Rules, job: J) -> J::Output {
    struct OnBestCpu<J>(J);

    impl<J: Job> GeometryJob for OnBestCpu<J> {
        type Output = J::Output;

        fn run<G: Geometry>(self, geometry: G) -> J::Output {
            #[cfg(target_arch = "x86_64")]
            if let Some(cpu) = x86::Avx2::detect() {
                return self.0.run(geometry, cpu);
            }
            self.0.run(geometry, Portable)
        }
    }

    with_geometry(rules, OnBestCpu(job))
}

/// Asks the CPU to start loading `place` into its cache.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(place);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
