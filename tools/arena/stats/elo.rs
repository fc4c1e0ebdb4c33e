//! The difference in strength between two players.

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::Serialize;

use super::pairs::moments;
use super::{ELO_PER_LOG_ODDS, NELO_PER_DEVIATION, PairCounts, Z_95, finite};

/// A figure, with half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub error: Option<f64>,
}

impl Estimate {
    /// The rating of the player from whom others are measured.
    pub const ANCHOR: Estimate = Estimate { value: 0.0, error: Some(0.0) };
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error {
            Some(error) => write!(f, "{:+.2} ± {error:.2}", self.value),
            None => write!(f, "{:+.2} (error undefined)", self.value),
        }
    }
}

/// How much stronger one player is than another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// Undefined when one side took every point.
    pub elo: Option<Estimate>,
    /// Elo relative to the spread of the results. Undefined when every pair ended alike.
    pub nelo: Option<Estimate>,
    /// The likelihood of superiority, from 0 to 1. Undefined when every pair ended alike.
    pub los: Option<f64>,
}

impl Comparison {
    pub fn of(pairs: PairCounts) -> Comparison {
        let count = pairs.total() as f64;
        let (mean, variance) = moments(pairs.weights());
        // Pairs that all ended alike say nothing about the spread, least of all that it is zero.
        let standard_error = (variance > 0.0).then(|| (variance / count).sqrt());

        let elo_error = standard_error
            .and_then(|error| Some((elo(mean + Z_95 * error)? - elo(mean - Z_95 * error)?) / 2.0));
        let nelo = finite(NELO_PER_DEVIATION * (mean - 0.5) / (2.0 * variance).sqrt());
        let nelo_error = finite(NELO_PER_DEVIATION * Z_95 / (2.0 * count).sqrt());
        Comparison {
            elo: elo(mean).map(|value| Estimate { value, error: elo_error }),
            nelo: nelo.map(|value| Estimate { value, error: nelo_error }),
            los: standard_error.map(|error| normal_cdf((mean - 0.5) / error)),
        }
    }
}

fn elo(share: f64) -> Option<f64> {
    finite(ELO_PER_LOG_ODDS * (share / (1.0 - share)).ln())
}

fn normal_cdf(deviations: f64) -> f64 {
    libm::erfc(-deviations / SQRT_2) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::assert_close;

    #[test]
    fn matches_the_figures_of_fastchess() {
        for (counts, elo, nelo) in [
            ([34, 54, 63, 64, 75], (55.58, 27.65), (57.94, 28.28)),
            ([332, 433, 498, 333, 334], (-8.64, 10.33), (-9.17, 10.96)),
        ] {
            let found = Comparison::of(PairCounts(counts));
            for (estimate, (value, error)) in [(found.elo, elo), (found.nelo, nelo)] {
                assert_close(estimate.map(|estimate| estimate.value), value);
                assert_close(estimate.unwrap().error, error);
            }
        }
        assert_close(Comparison::of(PairCounts([332, 433, 498, 333, 334])).los, 0.0505);
    }

    #[test]
    fn degenerate_counts_leave_figures_undefined() {
        let nothing = Comparison { elo: None, nelo: None, los: None };
        for counts in [[0; 5], [0, 0, 0, 0, 9], [9, 0, 0, 0, 0]] {
            assert_eq!(Comparison::of(PairCounts(counts)), nothing);
        }
        let level = Some(Estimate { value: 0.0, error: None });
        assert_eq!(
            Comparison::of(PairCounts([0, 0, 100, 0, 0])),
            Comparison { elo: level, ..nothing }
        );
        // The interval reaches past a perfect score.
        assert_eq!(Comparison::of(PairCounts([0, 0, 1, 0, 9])).elo.unwrap().error, None);
    }
}
