//! The engine, as an opponent and as an adviser.

use std::time::Duration;

use anyhow::Context;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::seat::Opponent;
use crate::board::{Game, Position, Turn};
use crate::engine::{Analysis, Control, Engine, Explanation, Level, Limits, Options, Review};

/// The most time that a hint takes.
const HINT_TIME: Duration = Duration::from_secs(2);

/// One engine, which takes on each side's way of playing in turn.
pub struct Computer {
    engine: Engine,
    /// Gives each game its own seed, so that games differ and yet a whole session can be repeated.
    seeds: ChaCha8Rng,
}

impl Computer {
    pub fn new(options: Options) -> anyhow::Result<Computer> {
        let seeds = ChaCha8Rng::seed_from_u64(options.seed);
        Ok(Computer { engine: Engine::new(options)?, seeds })
    }

    pub fn new_game(&mut self) -> anyhow::Result<()> {
        let seed = self.seeds.random();
        self.engine.set_options(Options { seed, ..self.engine.options().clone() })?;
        self.engine.new_game();
        Ok(())
    }

    /// The turn of `opponent` in an unfinished game.
    pub fn choose(&mut self, game: &Game, opponent: Opponent) -> anyhow::Result<Turn> {
        let Opponent { depth, nodes, time, .. } = opponent;
        let options = opponent.options(self.engine.options().clone());
        // A lower level limits itself. The default move time would only let the machine's speed in.
        let depth = depth.or((options.level < Level::MAX).then_some(game.start.rules().cells()));
        let limits = Limits { depth, nodes, move_time: time, ..Limits::default() };
        self.engine.set_options(options)?;
        self.engine.take_turn(game, &limits, &Control::new(), |_| {}).0.context("the game is over")
    }

    pub fn hint(&mut self, position: &Position) -> Analysis {
        let limits = Limits { scores_only: true, ..Limits::move_time(HINT_TIME) };
        self.engine.analyze(position, &limits, &Control::new(), |_| {})
    }

    pub fn explain(&mut self, position: &Position) -> Option<Explanation> {
        self.engine.explain(position, &Limits::default(), &Control::new())
    }

    pub fn review(&mut self, game: &Game) -> anyhow::Result<Review> {
        let (limits, control) = (Limits::default(), Control::new());
        Ok(self.engine.review_game(game, &limits, &control, |_| {})?)
    }
}
