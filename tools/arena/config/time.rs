//! Spans of time and time controls.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

/// A year: longer than any game, and short enough that sums of deadlines cannot overflow.
const LONGEST_MILLIS: f64 = 365.0 * 24.0 * 3600.0 * 1000.0;

/// A span of time that files hold in milliseconds, exact to the microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Millis(pub Duration);

impl Millis {
    /// `time` as a file will hold it, so that live totals equal those read back.
    pub fn truncated(time: Duration) -> Millis {
        Millis(Duration::new(time.as_secs(), time.subsec_micros() * 1000))
    }

    /// Reads a number of `unit`s.
    pub fn parse(text: &str, unit: Duration) -> anyhow::Result<Millis> {
        let count: f64 = text.parse().ok().with_context(|| format!("{text:?} is not a number"))?;
        Millis::try_from(count * f64::from(Millis(unit)))
    }

    pub fn parse_seconds(text: &str) -> anyhow::Result<Millis> {
        Millis::parse(text, Duration::from_secs(1))
    }
}

impl TryFrom<f64> for Millis {
    type Error = anyhow::Error;

    fn try_from(millis: f64) -> anyhow::Result<Millis> {
        ensure!((0.0..=LONGEST_MILLIS).contains(&millis), "a time must be between 0 and a year");
        Ok(Millis(Duration::from_micros((millis * 1000.0).round() as u64)))
    }
}

impl From<Millis> for f64 {
    fn from(millis: Millis) -> f64 {
        millis.0.as_micros() as f64 / 1000.0
    }
}

/// Writes seconds, as the command line takes them.
impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.as_micros() as f64 / 1e6).fmt(f)
    }
}

/// A game clock: `base` for every `moves` moves or for the whole game, and `increment` a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<NonZeroU32>,
    #[serde(rename = "base_ms")]
    pub base: Millis,
    #[serde(rename = "increment_ms")]
    pub increment: Millis,
}

/// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<TimeControl> {
        let (moves, time) =
            text.split_once('/').map_or((None, text), |(moves, time)| (Some(moves), time));
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let base =
            Millis::parse(minutes, Duration::from_secs(60))?.0 + Millis::parse_seconds(seconds)?.0;
        ensure!(!base.is_zero(), "the clock must start above 0");
        Ok(TimeControl {
            moves: moves.map(str::parse).transpose().context("bad number of moves")?,
            base: Millis::try_from(f64::from(Millis(base)))?,
            increment: Millis::parse_seconds(increment)?,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}+{}", self.base, self.increment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_time_controls_of_cutechess() {
        for (text, meaning) in [("2+0.02", "2+0.02"), ("10", "10+0"), ("40/1:30+1", "40/90+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        for text in ["", "0", "0+1", "-1", "1+", "nan", "inf", "1e30", "0/5", "1,5"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
