//! Spans of time and time controls.

use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, ensure};
use derive_more::Display;
use serde::{Deserialize, Serialize};

/// A span of time that files hold in milliseconds, exact to the microsecond. It is shown in seconds, as
/// the command line takes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{}", _0.as_micros() as f64 / 1e6)]
#[serde(try_from = "f64", into = "f64")]
pub struct Millis(pub Duration);

impl Millis {
    /// A year: longer than any game, and short enough that sums of deadlines cannot overflow.
    pub const LONGEST: Millis = Millis(Duration::from_secs(365 * 24 * 3600));

    /// `time` as a file will hold it, so that live totals equal those read back.
    pub fn truncated(time: Duration) -> Millis {
        Millis(Duration::new(time.as_secs(), time.subsec_micros() * 1000))
    }

    /// Reads a number of `unit`s.
    pub fn parse(text: &str, unit: Duration) -> anyhow::Result<Millis> {
        let count: f64 = text.parse().ok().with_context(|| format!("{text:?} is not a number"))?;
        Millis::try_from(count * f64::from(Millis(unit)))
    }

    /// Reads `1.5` or `1.5s`.
    pub fn parse_seconds(text: &str) -> anyhow::Result<Millis> {
        let number = text.strip_suffix('s').filter(|it| !it.ends_with(char::is_alphabetic));
        Millis::parse(number.unwrap_or(text), Duration::from_secs(1))
    }
}

impl TryFrom<f64> for Millis {
    type Error = anyhow::Error;

    fn try_from(millis: f64) -> anyhow::Result<Millis> {
        let longest = f64::from(Millis::LONGEST);
        ensure!((0.0..=longest).contains(&millis), "a time must be between 0 and a year");
        Ok(Millis(Duration::from_micros((millis * 1000.0).round() as u64)))
    }
}

impl From<Millis> for f64 {
    fn from(millis: Millis) -> f64 {
        millis.0.as_micros() as f64 / 1000.0
    }
}

/// A game clock: `base` for every `moves` moves or for the whole game, and `increment` a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{}{base}+{increment}", moves.map(|moves| format!("{moves}/")).unwrap_or_default())]
pub struct TimeControl {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<NonZeroU32>,
    #[serde(rename = "base_ms")]
    pub base: Millis,
    #[serde(rename = "increment_ms")]
    pub increment: Millis,
}

impl TimeControl {
    /// Whether `text` stands for no limit.
    pub fn is_infinite(text: &str) -> bool {
        matches!(text, "inf" | "infinite")
    }

    /// The time on the clock before the first move. With no base, that move gets the increment.
    pub fn start(self) -> Duration {
        if self.base.0.is_zero() { self.increment.0 } else { self.base.0 }
    }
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
        let moves = moves.filter(|&moves| moves != "0" && !TimeControl::is_infinite(moves));
        let tc = TimeControl {
            moves: moves.map(str::parse).transpose().context("bad number of moves")?,
            base: Millis::try_from(f64::from(Millis(base)))?,
            increment: Millis::parse_seconds(increment)?,
        };
        ensure!(
            !tc.start().is_zero(),
            "the clock needs time or an increment; tc=inf means no clock"
        );
        Ok(tc)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_time_controls_of_cutechess() {
        for (text, meaning) in [
            ("2+0.02", "2+0.02"),
            ("10", "10+0"),
            ("40/1:30+1", "40/90+1"),
            ("0+1", "0+1"),
            ("1s+0.1s", "1+0.1"),
            ("0/5", "5+0"),
            ("inf/5", "5+0"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        for text in ["", "0", "0+0", "-1", "1+", "nan", "inf", "1e30", "x/5", "1,5", "1m", "5ms"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
