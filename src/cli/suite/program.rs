//! A player that is another program, run as the arena runs it.

use std::time::Duration;

use anyhow::Context;

use super::grade::Answer;
use crate::arena::config::EngineConfig;
use crate::arena::engine::{Engine, EngineError, Environment};
use crate::arena::game::Clocks;
use crate::arena::process::LogFile;
use crate::board::{Game, Player, Rules, SwapRule, Turn};
use crate::engine::Control;

pub struct Program<'a> {
    config: &'a EngineConfig,
    env: Environment,
    /// Started for the rules in `env`. After a fault there is none, until the next position.
    engine: Option<Engine<'a>>,
    seed: u32,
    has_started: bool,
}

impl<'a> Program<'a> {
    pub fn new(config: &'a EngineConfig, seed: u32) -> anyhow::Result<Program<'a>> {
        let (game, configs) = ((Rules::STANDARD, SwapRule::None), std::slice::from_ref(config));
        let env = Environment::new(game, Control::new(), ".".into(), configs, None, LogFile::open)?;
        Ok(Program { config, env, engine: None, seed, has_started: false })
    }

    /// Ends its process, so that it remembers nothing.
    pub fn forget(&mut self) {
        self.engine = None;
    }

    /// Its answer after `game`, which starts from the empty board. A program that has never got as
    /// far as a position is an error, and not a fault.
    pub fn answer(&mut self, game: &Game) -> anyhow::Result<Answer> {
        match self.ask(game) {
            Ok(answer) => self.env.check_logs().map(|()| answer),
            Err(EngineError::Fault(fault)) if self.has_started => {
                Ok(Answer { column: Err(fault.to_string()), time: Duration::ZERO, nodes: 0 })
            }
            Err(error) => Err(error).with_context(|| format!("{} cannot play", self.config.name)),
        }
    }

    fn ask(&mut self, game: &Game) -> Result<Answer, EngineError> {
        let rules = game.position.rules();
        let kept = self.engine.take().filter(|_| self.env.rules == rules && !self.config.restart);
        // A competition's agent may count on seeing the moves of one game.
        let is_new_game = kept.is_none() || self.config.proto.is_competition();
        self.env.rules = rules;
        let mut engine = kept.map_or_else(|| Engine::start(self.config, &self.env), Ok)?;
        if is_new_game {
            engine.new_game(self.seed)?;
        }
        self.has_started = true;
        let clocks = Clocks::new([self.config.limits; 2]);
        let go = clocks.go(Player::First, Player::First);
        let reply = engine.search(game, &go, clocks.allowed(Player::First))?;
        self.engine = Some(engine);
        let Turn::Drop(column) = reply.turn else { unreachable!("the game has no swap rule") };
        Ok(Answer { column: Ok(column), time: reply.elapsed, nodes: reply.info.nodes.unwrap_or(0) })
    }
}
