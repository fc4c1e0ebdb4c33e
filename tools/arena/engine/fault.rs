//! The ways in which an engine fails.

use std::fmt;

use fourfold::board::excerpt;
use serde::{Deserialize, Serialize};

use crate::process::Remains;

/// The most characters of an engine's text that a message repeats.
const LONGEST_QUOTE: usize = 120;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The winner made a line.
    Line,
    FullBoard,
    IllegalMove,
    /// The loser moved, but too late.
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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Line => "line",
            Reason::FullBoard => "full board",
            Reason::IllegalMove => "illegal move",
            Reason::Time => "loss on time",
            Reason::Hang => "hang",
            Reason::Crash => "crash",
        })
    }
}

/// Something that an engine did wrong, with the evidence.
#[derive(Clone, Debug)]
pub struct Fault {
    pub reason: Reason,
    pub detail: String,
    /// How the process ended, unless the arena ended it.
    pub exit_status: Option<String>,
    pub stderr: Vec<String>,
}

impl Fault {
    pub fn new(reason: Reason, detail: String, remains: Remains) -> Fault {
        let exit_status = remains.status.map(|status| status.to_string());
        Fault { reason, detail, exit_status, stderr: remains.stderr }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.reason, self.detail)?;
        if let Some(status) = &self.exit_status {
            write!(f, " ({status})")?;
        }
        match self.stderr.last() {
            Some(line) => write!(f, "; its stderr ends with {}", quote(line)),
            None => Ok(()),
        }
    }
}

/// Why an exchange with an engine was cut short.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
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
