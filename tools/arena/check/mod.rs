//! Tries an engine against the protocol, one demand at a time, each in a fresh process.

mod input;
mod searches;
mod stopping;
mod subject;

use anyhow::Result;
use serde::Serialize;

use crate::arena::config::{EngineConfig, Protocol};
use crate::arena::engine::{EngineError, Environment};
use subject::Subject;

/// One demand on an engine.
pub struct Probe {
    name: &'static str,
    demand: &'static str,
    /// Its error is the complaint.
    run: fn(&mut Subject) -> Result<()>,
    /// The protocol that makes this demand, unless both do.
    protocol: Option<Protocol>,
}

/// How an engine met one demand.
#[derive(Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub demand: &'static str,
    pub failure: Option<String>,
}

const fn probe(
    name: &'static str,
    demand: &'static str,
    run: fn(&mut Subject) -> Result<()>,
) -> Probe {
    Probe { name, demand, run, protocol: None }
}

/// No other probe can run if this one fails.
pub const HANDSHAKE: Probe =
    probe("handshake", "greets, takes its options and answers isready", |_| Ok(()));

const PROBES: &[Probe] = &[
    probe("name", "gives its id name", input::name),
    probe(
        "game",
        "plays a whole game of legal moves, with one bestmove for each go",
        searches::game,
    ),
    probe("full-columns", "avoids full columns on a nearly full board", searches::full_columns),
    probe(
        "output",
        "writes UTF-8 lines of sane length and number, with legal pvs",
        searches::output,
    ),
    probe("nodes", "ends a search at a node limit", searches::nodes),
    probe("movetime", "moves within movetime", searches::movetime),
    probe("clock", "moves within its clock, before the increment is added", searches::clock),
    probe("finished-game", "answers go in a finished game", searches::finished_game)
        .only(Protocol::Uci),
    probe("stop", "searches under go infinite until stop, then moves at once", stopping::stop),
    probe("isready", "answers isready during a search, and searches on", stopping::isready),
    probe("idle-stop", "ignores stop when it is not searching", stopping::idle_stop),
    probe("rapid-stop", "answers each of many go infinite and stop pairs", stopping::rapid_stop),
    probe(
        "bad-commands",
        "survives unknown commands, bad positions and illegal moves",
        input::bad_commands,
    ),
    probe("bad-bytes", "survives invalid UTF-8 and a very long line", input::bad_bytes),
    probe("quit", "exits with status 0 on quit, even during a search", stopping::quit),
    probe(
        "end-of-input",
        "exits with status 0 when its input ends, even during a search",
        stopping::end_of_input,
    ),
    probe("query", "answers query p1turn, gameover and result", input::query).only(Protocol::Ugi),
];

/// The probes that follow the handshake.
pub fn probes(protocol: Protocol) -> impl Iterator<Item = &'static Probe> {
    PROBES.iter().filter(move |probe| probe.protocol.is_none_or(|only| only == protocol))
}

impl Probe {
    const fn only(self, protocol: Protocol) -> Probe {
        Probe { protocol: Some(protocol), ..self }
    }

    /// An error is no fault of the engine's: it is missing, say, or the check was interrupted.
    pub fn examine(&self, config: &EngineConfig, env: &Environment) -> Result<Finding> {
        let outcome = Subject::start(config, env).and_then(|mut subject| {
            subject.engine.note(&format!("check {}", self.name));
            (self.run)(&mut subject)
        });
        let failure = match outcome {
            Ok(()) => None,
            Err(error) => match error.downcast_ref() {
                Some(EngineError::Halted | EngineError::Setup(_)) => return Err(error),
                Some(EngineError::Fault(_)) | None => Some(format!("{error:#}")),
            },
        };
        Ok(Finding { check: self.name, demand: self.demand, failure })
    }
}
