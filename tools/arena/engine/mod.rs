//! The arena's side of each protocol: one running engine.

mod codingame;
mod dialect;
mod environment;
mod fault;
mod handshake;
mod info;
mod kaggle;
mod offer;
mod search;

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;

pub use codingame::usual_game;
pub use dialect::{Dialect, Go, GoClocks};
pub use environment::Environment;
pub use fault::{EngineError, Evidence, Fault, Reason, quote};
pub use handshake::Identity;
pub use info::{Bound, Evaluation, Info, MateUnit};
pub use search::read_move;

use crate::arena::config::{EngineConfig, Protocol};
use crate::arena::process::{Exit, OutputLine, PipeError, Process};

/// How long an engine gets to exit after `quit`, or after it has closed its pipes.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

/// A running engine. After a [`Fault`] its process is gone, so nothing that it was about to
/// say can reach another game.
pub struct Engine<'a> {
    config: &'a EngineConfig,
    pub dialect: Dialect,
    process: Process,
    pub identity: Identity,
    /// What is left of its overage in this game.
    overage: Duration,
    has_moved: bool,
}

impl<'a> Engine<'a> {
    /// Starts the engine, greets it, and gives it the rules and its options.
    pub fn start(config: &'a EngineConfig, env: &Environment) -> Result<Engine<'a>, EngineError> {
        let program = env.program(config)?;
        let directory = env.working_directory(config);
        if !directory.is_dir() {
            return Err(anyhow::anyhow!("{} is not a directory", directory.display()).into());
        }
        let mut command = match config.proto {
            Protocol::Kaggle => kaggle::host(&program),
            _ => Command::new(&program),
        };
        command.args(&config.args).current_dir(directory);
        let process = Process::spawn(&mut command, env.recording(config), &env.halt)
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let dialect = Dialect::new(config, env.rules);
        let (identity, overage) = (Identity::default(), Duration::ZERO);
        let mut engine = Engine { config, dialect, process, identity, overage, has_moved: false };
        match config.proto {
            Protocol::Uci | Protocol::Ugi => {
                engine.greet()?;
                engine.configure(env.rules, env.swap)?;
            }
            Protocol::Kaggle => kaggle::check_rules(env.rules)?,
            Protocol::Codingame => {
                codingame::check_rules(env.rules, env.swap)?;
                engine.dialect.knows_swap = true;
            }
        }
        Ok(engine)
    }

    /// Sends `commands`, to which this adds the last line break.
    pub fn send(&mut self, commands: impl AsRef<[u8]>) -> Result<(), EngineError> {
        let bytes = [commands.as_ref(), b"\n"].concat();
        let deadline = self.patience_ends();
        match self.process.send(&bytes, deadline) {
            // A dead engine is found out by the wait for its reply, which can say what was missed.
            Ok(()) | Err(PipeError::Closed) => Ok(()),
            Err(error) => Err(self.give_up(error, "room in its input")),
        }
    }

    /// The next line, or `None` if none comes by `deadline`. `awaited` names it in a fault.
    pub fn listen(
        &mut self,
        deadline: Instant,
        awaited: &str,
    ) -> Result<Option<OutputLine>, EngineError> {
        match self.process.receive(deadline) {
            Ok(line) => Ok(Some(line)),
            Err(PipeError::Timeout) => Ok(None),
            Err(error) => Err(self.give_up(error, awaited)),
        }
    }

    /// Waits for the line that starts with `keyword`, and shows the lines before it to `observe`.
    pub fn expect(
        &mut self,
        keyword: &str,
        mut observe: impl FnMut(&OutputLine),
    ) -> Result<OutputLine, EngineError> {
        let deadline = self.patience_ends();
        while let Some(line) = self.listen(deadline, keyword)? {
            if line.after(keyword).is_some() {
                return Ok(line);
            }
            observe(&line);
        }
        Err(self.give_up(PipeError::Timeout, keyword))
    }

    /// Waits until the engine has dealt with everything sent so far.
    pub fn synchronize(&mut self, observe: impl FnMut(&OutputLine)) -> Result<(), EngineError> {
        self.send("isready")?;
        self.expect("readyok", observe).map(drop)
    }

    /// Adds a remark to the log.
    pub fn note(&self, text: &str) {
        self.process.note(text);
    }

    pub fn close_input(&mut self) {
        self.process.close_stdin();
    }

    /// Waits for the engine to exit, and kills it if it does not.
    pub fn await_exit(&mut self) -> Exit {
        self.process.end(self.config.limits.patience())
    }

    /// Ends the engine for a fault.
    pub fn end_for(&mut self, reason: Reason, detail: String) -> EngineError {
        let patience = if reason == Reason::Crash { EXIT_PATIENCE } else { Duration::ZERO };
        self.note(&format!("{reason}: {detail}"));
        let Exit { status, stderr } = self.process.end(patience);
        let exit_status = status.map(|status| status.to_string());
        EngineError::Fault(Fault { reason, evidence: Evidence { detail, exit_status, stderr } })
    }

    fn give_up(&mut self, error: PipeError, awaited: &str) -> EngineError {
        let patience = self.config.limits.patience();
        match error {
            PipeError::Timeout => self
                .end_for(Reason::Hang, format!("no {awaited} within the timeout of {patience:?}")),
            PipeError::Closed => {
                self.end_for(Reason::Crash, format!("ended while the arena waited for {awaited}"))
            }
            PipeError::Halted => EngineError::Halted,
        }
    }

    fn patience_ends(&self) -> Instant {
        Instant::now() + self.config.limits.patience()
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        if self.dialect.protocol.is_competition() {
            // Its own referee gives it no notice either, and dropping the process kills it.
            return;
        }
        // An engine that misses this is killed all the same.
        let _ = self.process.send(b"stop\nquit\n", Instant::now());
        self.process.close_stdin();
        self.process.end(EXIT_PATIENCE);
    }
}
