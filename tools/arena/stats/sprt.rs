//! The sequential probability ratio test, in Van den Bergh's generalized form, on game pairs.
//!
//! With `p` the frequencies of the five results in `N` pairs, the LLR is `N * sum(p * ln(q1 / q0))`.
//! `q0` and `q1` are the distributions that best explain `p` under each hypothesis. They are found
//! by bisection, because the usual quadratic shortcut fails on one-sided results.

use std::array;
use std::f64::consts::SQRT_2;

use anyhow::ensure;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::pairs::{PAIR_SHARES, moments};
use super::{NELO_PER_DEVIATION, PairCounts, expected_score, finite};

/// Stands in for a count of zero, whose logarithm the test cannot take.
const EMPTY_COUNT: f64 = 0.001;
/// How often the normalized constraint is linearized again around its last solution.
const REFINEMENTS: usize = 10;
/// Enough halvings to reach the precision of an `f64`.
const BISECTIONS: usize = 64;

/// A probability for each of a pair's five results.
type Distribution = [f64; 5];

/// The scale on which the hypotheses are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Model {
    Normalized,
    Logistic,
}

/// A test of "the first player is `elo1` stronger" (H1) against "is `elo0` stronger" (H0).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Conclusion {
    #[strum(to_string = "H0 accepted")]
    H0,
    #[strum(to_string = "H1 accepted")]
    H1,
    Inconclusive,
}

impl Sprt {
    pub fn validate(&self) -> anyhow::Result<()> {
        ensure!(self.elo0.is_finite() && self.elo1.is_finite(), "elo0 and elo1 must be finite");
        ensure!(self.elo0 < self.elo1, "elo0 must be less than elo1");
        ensure!(
            self.alpha.is_normal() && self.beta.is_normal() && self.alpha.min(self.beta) > 0.0,
            "alpha and beta must be above 0"
        );
        ensure!(self.alpha + self.beta < 1.0, "alpha and beta must add up to less than 1");
        Ok(())
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0; `None` if a hypothesis is too extreme to be fitted.
    pub fn llr(&self, pairs: PairCounts) -> Option<f64> {
        if pairs.total() == 0 {
            return Some(0.0);
        }
        let counts = pairs.weights().map(|count| count.max(EMPTY_COUNT));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let (h0, h1) = (self.likeliest(seen, self.elo0)?, self.likeliest(seen, self.elo1)?);
        finite((0..counts.len()).map(|i| counts[i] * (h1[i] / h0[i]).ln()).sum())
    }

    pub fn conclusion(&self, pairs: PairCounts) -> Conclusion {
        let [lower, upper] = self.bounds();
        match self.llr(pairs) {
            Some(llr) if llr <= lower => Conclusion::H0,
            Some(llr) if llr >= upper => Conclusion::H1,
            _ => Conclusion::Inconclusive,
        }
    }

    /// Of all distributions with an advantage of `elo`, the one that best explains `seen`.
    fn likeliest(&self, seen: Distribution, elo: f64) -> Option<Distribution> {
        match self.model {
            Model::Logistic => constrain(seen, PAIR_SHARES.map(|x| x - expected_score(elo))),
            Model::Normalized => (0..REFINEMENTS).try_fold([0.2; 5], |guess, _| {
                let (mean, variance) = moments(guess);
                let advantage = SQRT_2 * elo / NELO_PER_DEVIATION * variance.sqrt();
                let excess =
                    |x: f64| x - 0.5 - advantage / 2.0 * (1.0 + (x - mean).powi(2) / variance);
                constrain(seen, PAIR_SHARES.map(excess))
            }),
        }
    }
}

/// The distribution that best explains `seen` among those under which `excess` averages zero.
/// There is none unless `excess` takes both signs.
fn constrain(seen: Distribution, excess: [f64; 5]) -> Option<Distribution> {
    let least = excess.into_iter().fold(f64::INFINITY, f64::min);
    let most = excess.into_iter().fold(f64::NEG_INFINITY, f64::max);
    if !(least < 0.0 && most > 0.0) {
        return None;
    }
    let tilted = |theta: f64| array::from_fn(|i| seen[i] / (1.0 + theta * excess[i]));
    // Between these poles every probability is positive, and the average falls as theta rises.
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..BISECTIONS {
        let theta = low.midpoint(high);
        let candidate: Distribution = tilted(theta);
        if candidate.iter().zip(excess).map(|(q, f)| q * f).sum::<f64>() > 0.0 {
            low = theta;
        } else {
            high = theta;
        }
    }
    Some(tilted(low.midpoint(high)))
}

#[cfg(test)]
mod tests {
    use super::Conclusion::{H0, H1, Inconclusive};
    use super::Model::{Logistic, Normalized};
    use super::*;
    use crate::arena::stats::assert_close;

    fn sprt(model: Model, elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    #[test]
    fn matches_the_figures_of_fastchess() {
        for (counts, test, llr, conclusion) in [
            ([365, 16618, 36229, 16974, 390], sprt(Normalized, 0.0, 2.0), 2.25, Inconclusive),
            ([127, 4883, 10712, 5150, 104], sprt(Normalized, -1.75, 0.25), 3.01, H1),
            ([0, 0, 0, 0, 5550], sprt(Normalized, 0.0, 5.0), 111.82, H1),
            ([223, 9863, 21279, 10037, 246], sprt(Logistic, 0.5, 2.5), -3.07, H0),
            ([871, 26175, 55983, 26678, 821], sprt(Logistic, 0.0, 2.0), -4.98, H0),
        ] {
            assert_close(test.llr(PairCounts(counts)), llr);
            assert_eq!(test.conclusion(PairCounts(counts)), conclusion);
        }
    }

    #[test]
    fn bounds_follow_the_error_rates() {
        let [lower, upper] = Sprt { beta: 0.1, ..sprt(Normalized, 0.0, 5.0) }.bounds();
        assert_close(Some(lower), -2.25);
        assert_close(Some(upper), 2.89);
    }

    #[test]
    fn hypotheses_that_cannot_be_fitted_are_inconclusive() {
        let (test, pairs) = (sprt(Normalized, -1500.0, -500.0), PairCounts([144, 3, 1, 0, 0]));
        assert_eq!((test.llr(pairs), test.conclusion(pairs)), (None, Inconclusive));
        assert_eq!(sprt(Logistic, 0.0, 1e9).llr(pairs), None);
    }

    #[test]
    fn level_pairs_favour_no_difference_and_no_pairs_favour_nothing() {
        for test in [sprt(Normalized, 0.0, 5.0), sprt(Logistic, 0.0, 5.0)] {
            assert!(test.llr(PairCounts([0, 0, 100, 0, 0])).unwrap() < 0.0);
            assert_eq!(test.llr(PairCounts::default()), Some(0.0));
        }
    }
}
