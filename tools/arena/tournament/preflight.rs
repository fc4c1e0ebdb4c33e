//! Starts every engine once, so that a bad set-up is an error and not a string of lost games.

use std::fs;

use anyhow::Context;

use crate::arena::config::EngineConfig;
use crate::arena::engine::{Engine, EngineError, Environment};
use crate::arena::journal::Build;

/// The build of each engine. `warn` hears of engines that may not play as they were told.
pub fn try_engines(
    configs: &[EngineConfig],
    env: &Environment,
    mut warn: impl FnMut(String),
) -> anyhow::Result<Vec<Build>> {
    let try_engine = |config: &EngineConfig| {
        let program = env.program(config)?;
        let engine = env
            .suspensions
            .undisturbed(|| {
                let mut engine = Engine::start(config, env)?;
                // With no handshake, only the start of a game shows that it can load.
                if config.proto.is_competition() {
                    engine.new_game(0)?;
                }
                Ok::<_, EngineError>(engine)
            })
            .with_context(|| format!("{} ({}) cannot play", config.name, program.display()))?;
        if !env.swap.is_none() && !engine.dialect.knows_swap {
            warn(format!(
                "{} has no option Swap, so it never swaps, and opens with its usual moves",
                config.name
            ));
        }
        let is_told = config.proto.is_competition() || engine.identity.can_be_told(env.rules);
        if !is_told && !config.names_variant() {
            warn(format!(
                "{} has no options for the rules, so it must know by itself to play {}",
                config.name, env.rules
            ));
        }
        for (option, value) in engine.identity.unlisted_choices(&config.options) {
            warn(format!("{} does not list {value:?} as a choice for {option}", config.name));
        }
        let crc32 = fs::read(program).ok().map(|bytes| crc32fast::hash(&bytes));
        Ok(Build { id: engine.identity.name.clone(), crc32 })
    };
    configs.iter().map(try_engine).collect()
}
