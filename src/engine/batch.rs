//! Chooses a move in each of many positions, as a vectorised environment needs.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Control, Engine, Limits, Options};
use crate::board::{Column, Position};
use crate::system::{self, HashError, HashSize};

/// An engine for each thread. They share the positions out, and keep their tables between batches.
#[derive(Debug)]
pub struct BatchEngine {
    engines: Vec<Engine>,
    /// Gives each position a seed, so that no random choice depends on which thread makes it.
    seeds: ChaCha8Rng,
}

impl BatchEngine {
    /// Engines with `options`, which divide its memory among them and touch it now.
    pub fn new(options: &Options) -> Result<BatchEngine, HashError> {
        let count = options.threads.get();
        let hash = HashSize::from_mib((options.hash.mib() / count).max(1))?;
        let own = Options { hash, threads: NonZeroUsize::MIN, ..options.clone() };
        let mut engines =
            (0..count).map(|_| Engine::new(own.clone())).collect::<Result<Vec<_>, _>>()?;
        engines.iter_mut().for_each(Engine::wipe_tables);
        Ok(BatchEngine { engines, seeds: ChaCha8Rng::seed_from_u64(options.seed) })
    }

    /// As [`Engine::new_game`] of an engine with the seed of `options`.
    pub fn new_game(&mut self, options: &Options) {
        self.engines.iter_mut().for_each(Engine::new_game);
        if !options.varies_between_games() {
            self.seeds = ChaCha8Rng::seed_from_u64(options.seed);
        }
    }

    /// The move in each of `positions`, within `limits` for each. A finished game has none, and
    /// neither have those that are left when `control` stops. It is an error if a thread cannot start.
    pub fn best_moves(
        &mut self,
        positions: &[Position],
        limits: &Limits,
        control: &Control,
    ) -> io::Result<Vec<Option<Column>>> {
        let seeds: Vec<u64> = positions.iter().map(|_| self.seeds.random()).collect();
        // No report is read, so lines would be wasted.
        let (limits, next) = (Limits { scores_only: true, ..limits.clone() }, AtomicUsize::new(0));
        let work = |engine: &mut Engine| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let indices = indices.take_while(|&it| it < positions.len() && !control.is_stopped());
            Vec::from_iter(indices.map(|index| {
                engine.rng = ChaCha8Rng::seed_from_u64(seeds[index]);
                (index, engine.search(&positions[index], &limits, control, |_| {}).best_move)
            }))
        };
        let (own, others) = self.engines.split_first_mut().expect("there is a thread");
        system::scope(|scope| {
            let others = others.iter_mut().take(positions.len().saturating_sub(1));
            let helpers = others.map(|it| system::spawn_in(scope, "choose moves", || work(it)));
            let helpers: Vec<_> = helpers.collect::<io::Result<_>>()?;
            let mut moves = vec![None; positions.len()];
            let theirs =
                helpers.into_iter().flat_map(|it| it.join().expect("a search does not panic"));
            work(own).into_iter().chain(theirs).for_each(|(index, column)| moves[index] = column);
            Ok(moves)
        })
    }
}
