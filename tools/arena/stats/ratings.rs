//! Ratings for a whole field, fitted together by maximum likelihood.
//!
//! The model is Bradley and Terry's: a player's expected share of the points is the logistic
//! function of the difference in rating. Errors come from the spread of the pairs around that
//! expectation (the sandwich estimator), so draws and paired openings count as they should.

use super::matrix::Matrix;
use super::pairs::average;
use super::{ELO_PER_LOG_ODDS, Estimate, PairCounts, Z_95, expected_score, finite};

/// Imaginary pairs for each player, half of them won and half lost, shared among the opponents.
/// They keep the rating of a perfect score finite.
const PRIOR_PAIRS: f64 = 0.5;
const MAX_STEPS: usize = 200;
/// Newton's method overshoots where the likelihood is flat, so its steps are cut to this many Elo.
const LONGEST_STEP: f64 = 200.0;
/// A step of fewer Elo than this ends the fit.
const SETTLED: f64 = 1e-6;

/// The pairs between two players, counted for the first of them.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub players: [usize; 2],
    pub pairs: PairCounts,
}

/// Each player's Elo above the anchor; `None` until games connect all the players.
///
/// The anchor is the player against whom the others are measured best. Measuring from the mean
/// would spread the uncertainty of one far-off player over everyone's error bars.
pub fn fit_ratings(players: usize, meetings: &[Meeting]) -> Option<Vec<Estimate>> {
    if !all_linked(players, meetings) {
        return None;
    }
    let prior = PRIOR_PAIRS / (players - 1) as f64;
    let links: Vec<Link> = played(meetings).map(|meeting| Link::new(meeting, prior)).collect();
    let ratings = maximize_likelihood(players, &links);
    let variances = gap_variances(&ratings, &links);
    let total = |anchor: &usize| variances[*anchor].iter().sum::<f64>();
    let anchor = (0..players).rev().min_by(|a, b| total(a).total_cmp(&total(b)))?;
    let estimate = |player: usize| {
        let error = finite(Z_95 * variances[anchor][player].sqrt());
        Some(Estimate { value: finite(ratings[player] - ratings[anchor])?, error })
    };
    (0..players).map(estimate).collect()
}

/// Whether complete pairs connect all the players.
pub fn all_linked(players: usize, meetings: &[Meeting]) -> bool {
    let edges = played(meetings).flat_map(|&Meeting { players: [a, b], .. }| [[a, b], [b, a]]);
    reaches_all(players, edges)
}

fn played(meetings: &[Meeting]) -> impl Iterator<Item = &Meeting> + Clone {
    meetings.iter().filter(|meeting| meeting.pairs.total() > 0)
}

/// Whether every group of players has both taken points from the rest and given some up. If not,
/// the games set no upper limit on the gap between them.
pub fn all_linked_both_ways(players: usize, meetings: &[Meeting]) -> bool {
    let took_points = meetings.iter().flat_map(|&Meeting { players: [a, b], pairs }| {
        let [all_lost, .., all_won] = pairs.0;
        [(all_lost < pairs.total()).then_some([a, b]), (all_won < pairs.total()).then_some([b, a])]
    });
    let edges = took_points.flatten();
    reaches_all(players, edges.clone()) && reaches_all(players, edges.map(|[a, b]| [b, a]))
}

/// Whether the directed `edges` lead from player 0 to everyone.
fn reaches_all(players: usize, edges: impl Iterator<Item = [usize; 2]> + Clone) -> bool {
    let mut reached: Vec<bool> = (0..players).map(|player| player == 0).collect();
    for _ in 1..players {
        edges.clone().for_each(|[from, to]| reached[to] |= reached[from]);
    }
    !reached.contains(&false)
}

/// A meeting with its share of the prior.
struct Link {
    players: [usize; 2],
    weights: [f64; 5],
}

impl Link {
    fn new(meeting: &Meeting, prior: f64) -> Link {
        let mut weights = meeting.pairs.weights();
        weights[0] += prior / 2.0;
        weights[4] += prior / 2.0;
        Link { players: meeting.players, weights }
    }

    fn pairs(&self) -> f64 {
        self.weights.iter().sum()
    }

    fn gap(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    /// The sum over all pairs of the given power of (actual share - expected share).
    fn surprise(&self, ratings: &[f64], power: i32) -> f64 {
        let expected = expected_score(self.gap(ratings));
        self.pairs() * average(self.weights, |share| (share - expected).powi(power))
    }
}

fn maximize_likelihood(players: usize, links: &[Link]) -> Vec<f64> {
    let mut ratings = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![0.0; players];
        for link in links {
            let surprise = link.surprise(&ratings, 1);
            gradient[link.players[0]] += surprise;
            gradient[link.players[1]] -= surprise;
        }
        let step = information(&ratings, links).solve(gradient);
        let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        if length < SETTLED {
            break;
        }
        let scale = (LONGEST_STEP / length).min(1.0);
        ratings.iter_mut().zip(step).for_each(|(rating, change)| *rating += scale * change);
    }
    ratings
}

/// How fast each player's expected points change with each rating. Only differences matter, so
/// that matrix is singular; a constant added to every cell picks the solution of mean zero.
fn information(ratings: &[f64], links: &[Link]) -> Matrix {
    let mut matrix = Matrix::filled(ratings.len(), 1.0 / ELO_PER_LOG_ODDS);
    for link in links {
        let expected = expected_score(link.gap(ratings));
        matrix
            .add_link(link.players, link.pairs() * expected * (1.0 - expected) / ELO_PER_LOG_ODDS);
    }
    matrix
}

/// The variance of the difference in rating between every two players.
fn gap_variances(ratings: &[f64], links: &[Link]) -> Vec<Vec<f64>> {
    let information = information(ratings, links);
    let players = 0..ratings.len();
    // How far one standard deviation of each link's points moves a player's rating.
    let shifts = |player: usize| -> Vec<f64> {
        let unit = players.clone().map(|other| f64::from(other == player)).collect();
        let sensitivity = information.solve(unit);
        links.iter().map(|link| link.gap(&sensitivity) * link.surprise(ratings, 2).sqrt()).collect()
    };
    let shifts: Vec<Vec<f64>> = players.clone().map(shifts).collect();
    let variance = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum();
    shifts.iter().map(|a| shifts.iter().map(|b| variance(a, b)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::assert_close;

    fn meeting(players: [usize; 2], counts: [u64; 5]) -> Meeting {
        Meeting { players, pairs: PairCounts(counts) }
    }

    #[test]
    fn two_players_get_the_elo_and_error_of_their_match() {
        let ratings = fit_ratings(2, &[meeting([0, 1], [34, 54, 63, 64, 75])]).unwrap();
        assert_close(Some(ratings[0].value), 55.58);
        assert_close(ratings[0].error, 27.65);
        assert_eq!(ratings[1], Estimate::ANCHOR);
    }

    #[test]
    fn a_hopeless_player_does_not_widen_the_errors_of_the_others() {
        let meetings = [
            meeting([0, 1], [34, 54, 63, 64, 75]),
            meeting([0, 2], [0, 0, 0, 0, 290]),
            meeting([1, 2], [0, 0, 0, 0, 290]),
        ];
        let ratings = fit_ratings(3, &meetings).unwrap();
        assert_close(ratings[0].error.zip(ratings[1].error).map(|(a, b)| a + b), 27.65);
    }

    #[test]
    fn recovers_the_ratings_behind_consistent_results() {
        let truth = [300.0, 100.0, -150.0, -250.0];
        let meetings = [[0, 1], [0, 2], [1, 2], [2, 3]].map(|[a, b]| {
            let won = (1e5 * expected_score(truth[a] - truth[b])) as u64;
            meeting([a, b], [100_000 - won, 0, 0, 0, won])
        });
        let ratings = fit_ratings(4, &meetings).unwrap();
        for player in 1..4 {
            assert_close(Some(ratings[0].value - ratings[player].value), truth[0] - truth[player]);
        }
        assert!(all_linked_both_ways(4, &meetings));
    }

    #[test]
    fn perfect_scores_get_finite_ratings_in_order() {
        let meetings = [[0, 1], [0, 2], [1, 2]].map(|pair| meeting(pair, [0, 0, 0, 0, 100_000]));
        let ratings = fit_ratings(3, &meetings).unwrap();
        assert!(ratings[0].value > 1000.0 && ratings[2].value < -1000.0, "{ratings:?}");
        assert!(ratings[0].error.unwrap() > 100.0, "{ratings:?}");
        assert!(!all_linked_both_ways(3, &meetings));
    }

    #[test]
    fn players_that_no_game_connects_have_no_ratings() {
        let meetings = [meeting([0, 1], [1, 0, 2, 0, 1]), meeting([0, 2], [0; 5])];
        assert_eq!(fit_ratings(3, &meetings), None);
    }
}
