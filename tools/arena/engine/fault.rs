//! The ways in which an engine fails.

use std::fmt;

use crate::board::excerpt;
use serde::{Deserialize, Serialize};
use strum::Display;

/// The most characters of an engine's text that a message repeats.
const LONGEST_QUOTE: usize = 120;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Reason {
    /// The winner made a line.
    Line,
    #[strum(to_string = "full board")]
    FullBoard,
    #[strum(to_string = "illegal move")]
    IllegalMove,
    /// The loser moved, but too late.
    #[strum(to_string = "loss on time")]
    Time,
    /// The loser did not answer at all.
    Hang,
    /// The loser exited, or closed its output.
    Crash,
}

impl Reason {
    pub fn is_fault(self) -> bool {
        !matches!(self, Reason::Line | Reason::FullBoard)
    }
}

/// Something that an engine did wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    pub reason: Reason,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub detail: String,
    /// How the process ended, unless the arena ended it.
    pub exit_status: Option<String>,
    pub stderr: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Evidence { detail, exit_status, stderr } = &self.evidence;
        write!(f, "{}: {detail}", self.reason)?;
        if let Some(status) = exit_status {
            write!(f, " ({status})")?;
        }
        match stderr.last() {
            Some(line) => write!(f, "; its stderr ends with {}", quote(line)),
            None => Ok(()),
        }
    }
}

/// Why an exchange with an engine was cut short.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The engine is to blame, and loses the game.
    #[error("{0}")]
    Fault(Fault),
    /// The run is being stopped.
    #[error("interrupted")]
    Halted,
    /// The set-up or the machine is to blame, and nothing may be scored.
    #[error(transparent)]
    Setup(#[from] anyhow::Error),
}

/// An engine's text, shortened and made safe for a terminal.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, LONGEST_QUOTE))
}
