//! The engine under examination, and the steps that probes share.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::{Column, Game, Position, Turn};
use anyhow::{Result, anyhow, bail, ensure};

use crate::arena::config::{EngineConfig, Protocol};
use crate::arena::engine::{Engine, Environment, Go, quote, read_move};
use crate::arena::process::OutputLine;

/// How long an engine is watched for something that it must not say.
const WATCH: Duration = Duration::from_millis(200);

pub struct Subject<'a> {
    pub engine: Engine<'a>,
    /// The position that searches are about.
    pub history: Game,
    /// How long a reply that is due at once may take.
    margin: Duration,
}

impl<'a> Subject<'a> {
    pub fn start(config: &'a EngineConfig, env: &Environment) -> Result<Subject<'a>> {
        let mut engine = Engine::start(config, env)?;
        engine.new_game(1)?;
        let history = Game::new(Position::new(env.rules));
        Ok(Subject { engine, history, margin: config.limits.margin() })
    }

    /// Sends the position, and then `commands`.
    pub fn in_position(&mut self, commands: &str) -> Result<()> {
        let position = self.engine.dialect.position(&self.history);
        self.engine.send(position)?;
        if self.speaks_ugi() {
            // UGI promises an `isready` after every position.
            self.engine.synchronize(|_| ())?;
        }
        Ok(self.engine.send(commands)?)
    }

    pub fn speaks_ugi(&self) -> bool {
        self.engine.dialect.protocol == Protocol::Ugi
    }

    /// Has the engine search as it would in a game.
    pub fn search(&mut self, go: Go, allowed: Option<Duration>) -> Result<Column> {
        match self.engine.search(&self.history, &go, allowed)?.turn {
            Turn::Drop(column) => Ok(column),
            Turn::Swap => bail!("swapped, with no swap rule"),
        }
    }

    pub fn shallow_search(&mut self) -> Result<Column> {
        self.search(Go { depth: NonZeroU32::new(2), ..Go::default() }, None)
    }

    /// Waits for `bestmove`, which must be legal. `observe` sees the lines before it.
    pub fn legal_answer(&mut self, observe: impl FnMut(&OutputLine)) -> Result<OutputLine> {
        let answer = self.engine.expect("bestmove", observe)?;
        read_move(&answer, &self.history.position)
            .map_err(|cause| anyhow!("illegal move: {cause}"))?;
        Ok(answer)
    }

    /// A `bestmove`, if one comes soon.
    pub fn early_answer(&mut self) -> Result<Option<OutputLine>> {
        let deadline = Instant::now() + WATCH;
        while let Some(line) = self.engine.listen(deadline, "more output")? {
            if line.after("bestmove").is_some() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Fails if a `bestmove` comes soon. `when` says why none may.
    pub fn forbid_answer(&mut self, when: &str) -> Result<()> {
        self.early_answer()?.map_or(Ok(()), |line| bail!("sent {} {when}", quote(&line.text)))
    }

    /// Fails if `reply` came more than the margin after `asked`.
    pub fn require_prompt(&self, asked: Instant, reply: &OutputLine) -> Result<()> {
        let (delay, margin) = (reply.at.saturating_duration_since(asked), self.margin);
        let reply = quote(&reply.text);
        ensure!(delay <= margin, "{reply} took {delay:.1?}, with {margin:?} allowed");
        Ok(())
    }

    /// Sets up a game that the first player has won in the first column, or along the bottom row
    /// where a line does not fit upright.
    pub fn finish_game(&mut self) -> Result<()> {
        let rules = self.history.position.rules();
        let is_upright = rules.line_length() <= rules.height();
        let column = |ply| Column::new(if is_upright { ply % 2 } else { ply / 2 });
        let mut moves = (0..2 * rules.line_length() as u8 - 1).map(column);
        Ok(moves.try_for_each(|column| self.history.play(column))?)
    }
}
