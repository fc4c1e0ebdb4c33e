//! The typed calls that need the engine, as lines of JSON.
//!
//! The package sends one call at a time. It gets any number of `progress` replies if it listens
//! for them, and then a `result` or an `error`.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use fourfold::engine::Wait;
use fourfold::{Control, Engine, HashSize, Level, Limits, Options, Proof, ProofTree};
use serde::{Deserialize, Serialize};

use crate::game::{GameInput, TurnJson};
use crate::{host, json};

/// The line that ends the running call. It is ignored if it comes too late.
const STOP: &str = "stop";

thread_local! {
    /// A proof may come in the midst of a call, so it waits here for the next.
    pub static NEW_PROOF: Cell<Option<ProofTree>> = const { Cell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Call {
    Start { hash: Option<usize>, seed: Option<u64> },
    Analyze(Search),
    Explain(Search),
    Review(Search),
    Move(Search),
    Turn(Search),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Search {
    game: GameInput,
    level: Option<usize>,
    time: Option<f64>,
    nodes: Option<u64>,
    depth: Option<usize>,
    #[serde(default)]
    solve: bool,
    on_progress: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Progress(T),
    Result(T),
    Error(T),
}

pub fn serve() {
    let mut engine = None;
    while let Some(line) = host::receive(Wait::ForInput) {
        if line != STOP
            && let Err(error) = answer(&mut engine, &line)
        {
            send(Reply::Error(format!("{error:#}")));
        }
    }
}

fn answer(engine: &mut Option<Engine>, line: &str) -> Result<()> {
    if let (Some(engine), proof @ Some(_)) = (engine.as_mut(), NEW_PROOF.take()) {
        let mut options = engine.options().clone();
        options.proof = proof;
        engine.set_options(options)?;
    }
    match (json::parse(line)?, engine) {
        (Call::Start { hash, seed }, engine) => {
            let mut options = Options::default();
            options.hash = hash.map_or(Ok(options.hash), HashSize::from_mib)?;
            options.seed = seed.unwrap_or(options.seed);
            *engine = Some(Engine::new(options)?);
            send(Reply::Result(()));
        }
        (_, None) => bail!("the engine has not started"),
        (Call::Analyze(search), Some(engine)) => {
            ensure!(search.level.is_none(), "an analysis has no level");
            let (limits, game) = (search.limits()?, search.game.read()?);
            let progress = progress(search.on_progress);
            send(Reply::Result(engine.analyze(&game.position, &limits, &control(), progress)));
        }
        (Call::Explain(search), Some(engine)) => {
            ensure!(search.level.is_none(), "an explanation has no level");
            let (limits, game) = (search.limits()?, search.game.read()?);
            send(Reply::Result(engine.explain(&game.position, &limits, &control())));
        }
        (Call::Review(search), Some(engine)) => {
            ensure!(search.level.is_none(), "a review has no level");
            let (limits, game) = (search.limits()?, search.game.read()?);
            let progress = progress(search.on_progress);
            send(Reply::Result(engine.review_game(&game, &limits, &control(), progress)?));
        }
        (Call::Move(search), Some(engine)) => {
            set_level(engine, search.level)?;
            let (limits, game) = (search.limits()?, search.game.read()?);
            let decision = engine.search(&game.position, &limits, &control(), |_| {});
            send(Reply::Result(decision.best_move));
        }
        (Call::Turn(search), Some(engine)) => {
            set_level(engine, search.level)?;
            let (limits, game) = (search.limits()?, search.game.read()?);
            let (turn, _) = engine.take_turn(&game, &limits, &control(), |_| {});
            send(Reply::Result(turn.map(TurnJson::from)));
        }
    }
    Ok(())
}

fn set_level(engine: &mut Engine, level: Option<usize>) -> Result<()> {
    let mut options = engine.options().clone();
    options.level = level.map_or(Ok(Level::MAX), |it| it.to_string().parse())?;
    options.validate()?;
    Ok(engine.set_options(options)?)
}

impl Search {
    fn limits(&self) -> Result<Limits> {
        let time = self.time.map(|ms| Duration::try_from_secs_f64(ms / 1000.0)).transpose();
        let mut limits = Limits::default();
        limits.move_time = time.context("time")?;
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.solve = self.solve.then_some(Proof::Strong);
        Ok(limits)
    }
}

fn progress<T: Serialize>(is_wanted: bool) -> fn(&T) {
    if is_wanted { |finding| send(Reply::Progress(finding)) } else { |_| {} }
}

fn control() -> Control {
    Control::polled(|control, wait| {
        if host::receive(wait).as_deref() == Some(STOP) {
            control.stop();
        }
    })
}

fn send(reply: Reply<impl Serialize>) {
    host::print(&json::write(&reply));
}
