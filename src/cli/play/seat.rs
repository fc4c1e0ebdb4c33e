//! Who plays a side: a person, or the computer in one of its ways of playing.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{anyhow, bail};
use itertools::Itertools;

use crate::engine::{Level, Options, StrategyKind};

/// Who takes one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    /// Moves are typed.
    Person,
    /// The computer, playing as named here, or else as the preset has it.
    Computer(Option<Opponent>),
}

/// One of the computer's ways of playing, written like `minimax:depth=4` or `best:level=3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opponent {
    pub strategy: StrategyKind,
    pub level: Option<Level>,
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Opponent {
    /// `best`, at this level.
    pub fn at_level(level: Level) -> Opponent {
        Opponent { level: Some(level), ..Opponent::new(StrategyKind::Best) }
    }

    pub fn new(strategy: StrategyKind) -> Opponent {
        Opponent { strategy, level: None, depth: None, nodes: None, time: None }
    }

    /// `options` with this strategy and level.
    pub fn options(self, options: Options) -> Options {
        Options { strategy: self.strategy, level: self.level.unwrap_or_default(), ..options }
    }

    fn with_setting(mut self, setting: &str) -> anyhow::Result<Opponent> {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let bad = |wanted| anyhow!("'{value}' is not {wanted}");
        match key {
            "level" => self.level = Some(value.parse()?),
            "depth" => self.depth = Some(value.parse().map_err(|_| bad("a depth in plies"))?),
            "nodes" => self.nodes = Some(value.parse().map_err(|_| bad("a number of nodes"))?),
            "time" => self.time = Some(seconds(value).ok_or_else(|| bad("a time in seconds"))?),
            _ => bail!(
                "'{setting}' is not a setting: write level=N, depth=N, nodes=N or time=SECONDS"
            ),
        }
        self.options(Options::default()).validate()?;
        Ok(self)
    }
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.strip_suffix('s').unwrap_or(text).parse().ok()?).ok()
}

impl FromStr for Opponent {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Opponent> {
        let text = text.to_lowercase();
        let mut parts = text.split([':', ',']);
        let strategy = parts.next().unwrap_or_default().parse()?;
        parts.try_fold(Opponent::new(strategy), Opponent::with_setting)
    }
}

impl FromStr for Seat {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Seat> {
        match text.to_lowercase().as_str() {
            "person" | "human" => Ok(Seat::Person),
            "computer" => Ok(Seat::Computer(None)),
            _ => Ok(Seat::Computer(Some(text.parse()?))),
        }
    }
}

/// Writes `level 3` or `minimax, depth 4`.
impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level.filter(|_| self.strategy == StrategyKind::Best);
        let parts = [
            Some(level.map_or(self.strategy.to_string(), |level| format!("level {level}"))),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.time.map(|time| format!("at most {time:?} a move")),
        ];
        f.write_str(&parts.into_iter().flatten().join(", "))
    }
}
