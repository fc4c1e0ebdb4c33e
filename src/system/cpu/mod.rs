//! Chooses CPU features at run time, so that one binary is fast on new CPUs and runs on old ones.
//!
//! A [`Cpu`] is a token: holding one proves that its features are present. Hot code is generic over
//! it, enters through [`Cpu::enable`], and marks all that it calls `#[inline(always)]`, since only
//! inlined code is compiled with the features. Every path gives identical results.

#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use crate::board::{Geometry, GeometryJob, Rules, with_dynamic_geometry, with_geometry};

/// The 32-bit numbers in the widest vector.
pub const LANES: usize = 16;
type Sums = [i32; LANES];
type WeightPairs = [[i16; 2]; LANES];

/// Proof that a set of CPU features is present.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work`, which must be an `#[inline(always)]` closure, with the features switched on.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds to each of `sums` the products of `inputs` with its two `weights`, and wraps. CPUs have
    /// an instruction for this, which the compiler does not find by itself.
    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn add_products(self, mut sums: Sums, inputs: [i16; 2], weights: WeightPairs) -> Sums {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let product = |it: usize| i32::from(inputs[it]) * i32::from(weights[it]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
        sums
    }

    /// The same, with WebAssembly's instruction.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn add_products(self, sums: Sums, inputs: [i16; 2], weights: WeightPairs) -> Sums {
        use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};

        let inputs = i32x4_splat(bytemuck::must_cast(inputs));
        let mut sums: [v128; LANES / 4] = bytemuck::must_cast(sums);
        let weights: [v128; LANES / 4] = bytemuck::must_cast(weights);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(inputs, weights));
        }
        bytemuck::must_cast(sums)
    }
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

/// One of the sets of features that hot code is compiled for.
#[derive(Clone, Copy)]
pub enum Features {
    /// See [`Portable`].
    Portable,
    /// See [`x86::Avx2`].
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    /// See [`x86::Avx512`].
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Features {
    /// The sets that this CPU has, with their names, from the slowest to the fastest.
    pub fn available() -> Vec<(&'static str, Features)> {
        let sets = [
            Some(("portable", Features::Portable)),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(|cpu| ("avx2", Features::Avx2(cpu))),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(|cpu| ("avx512", Features::Avx512(cpu))),
        ];
        sets.into_iter().flatten().collect()
    }

    /// The fastest set, unless the environment variable `FOURFOLD_CPU` names another available one.
    pub fn best() -> Features {
        static BEST: LazyLock<Features> = LazyLock::new(|| {
            let wanted = std::env::var("FOURFOLD_CPU").unwrap_or_default();
            let sets = Features::available();
            let named = sets.iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
            named.or(sets.last()).map_or(Features::Portable, |&(_, features)| features)
        });
        *BEST
    }

    /// Runs `job` on `geometry` with these features.
    pub fn run<G: Geometry, J: Job>(self, geometry: G, job: J) -> J::Output {
        match self {
            Features::Portable => job.run(geometry, Portable),
            #[cfg(target_arch = "x86_64")]
            Features::Avx2(cpu) => job.run(geometry, cpu),
            #[cfg(target_arch = "x86_64")]
            Features::Avx512(cpu) => job.run(geometry, cpu),
        }
    }
}

/// A job, with the features to run it on.
pub struct WithFeatures<J>(pub Features, pub J);

impl<J: Job> GeometryJob for WithFeatures<J> {
    type Output = J::Output;

    fn run<G: Geometry>(self, geometry: G) -> J::Output {
        self.0.run(geometry, self.1)
    }
}

/// Runs `job` on the fastest geometry for `rules`, with the best features that this CPU has.
pub fn dispatch<J: Job>(rules: Rules, job: J) -> J::Output {
    with_geometry(rules, WithFeatures(Features::best(), job))
}

/// Like [`dispatch`], without the fixed geometries: for a job that is not worth compiling so often.
pub fn dispatch_dynamic<J: Job>(rules: Rules, job: J) -> J::Output {
    with_dynamic_geometry(rules, WithFeatures(Features::best(), job))
}

/// Calls `work`, which must be an `#[inline(always)]` closure, with the best features switched on.
#[inline(always)]
pub fn with_best_features<R>(work: impl FnOnce() -> R) -> R {
    match Features::best() {
        Features::Portable => work(),
        #[cfg(target_arch = "x86_64")]
        Features::Avx2(cpu) => cpu.enable(work),
        #[cfg(target_arch = "x86_64")]
        Features::Avx512(cpu) => cpu.enable(work),
    }
}

/// Asks the CPU to start loading `place` into its cache.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(place);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
