//! Grades a player against perfect play, on positions where its choice matters. Elsewhere every
//! player is right, which would only flatter the weak ones.

use std::cmp::Reverse;

use serde::Serialize;

use super::generate::{Phase, Sample};
use crate::board::{Column, Score};

/// The most moves that are kept as the worst.
const WORST_KEPT: usize = 10;
/// Half the width of a 95% confidence interval, in standard errors.
pub const Z_95: f64 = 1.959_964;

/// Collects a player's moves.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    /// For each phase, and then for all of them.
    counts: [Counts; 4],
    faults: u64,
    worst: Vec<PoorMove>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    positions: u64,
    /// The moves that keep the result, and the best ones.
    hits: [u64; 2],
    /// The same numbers, as expected of random play.
    chance: [f64; 2],
}

/// What a [`Scorecard`] adds up to.
#[derive(Clone, Debug, Serialize)]
pub struct Grading {
    /// Each phase that has positions, and then `all`.
    pub phases: Vec<PhaseGrade>,
    /// The positions in which the player gave no legal move. They count as wrong.
    pub faults: u64,
    /// The faults, and then the moves that give away most.
    pub worst: Vec<PoorMove>,
}

/// The figures for one phase.
#[derive(Clone, Debug, Serialize)]
pub struct PhaseGrade {
    /// The name of the phase, or `all`.
    pub phase: String,
    /// Its positions in which the choice matters.
    pub positions: u64,
    /// How often a win stays a win, and a draw a draw.
    pub keeps_result: Rate,
    /// How often no move scores more.
    pub best_move: Rate,
}

/// A share of the positions, from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rate {
    /// The player's.
    pub value: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// What a random legal move gets on average.
    pub random: f64,
}

/// A move that is not among the best, or a failure to move.
#[derive(Clone, Debug, Serialize)]
pub struct PoorMove {
    /// The position.
    pub fen: String,
    /// The move, unless there was a fault.
    pub played: Option<Column>,
    /// Its score.
    pub score: Option<Score>,
    /// What the player did instead of moving.
    pub fault: Option<String>,
    /// The leftmost best move.
    pub best: Column,
    /// Its score.
    pub best_score: Score,
}

impl Scorecard {
    /// Counts a legal move in `sample`, or the fault that came instead, if the choice matters.
    pub fn add(&mut self, sample: &Sample, answer: Result<Column, String>) {
        let moves = sample.position.rules().columns().zip(sample.scores.iter().copied());
        let best = moves.filter(|_| sample.has_choice()).min_by_key(|&(_, score)| Reverse(score));
        let Some((best, Some(best_score))) = best else { return };
        let played = answer.as_ref().ok().copied();
        let score = played.and_then(|column| *sample.scores.get(column.index())?);
        let hits = |it: Score| [it.verdict() == best_score.verdict(), it == best_score];
        let legal = sample.legal_scores().count() as f64;
        for index in [Phase::of(&sample.position) as usize, Phase::ALL.len()] {
            let counts = &mut self.counts[index];
            counts.positions += 1;
            for kind in 0..2 {
                counts.hits[kind] += u64::from(score.is_some_and(|it| hits(it)[kind]));
                counts.chance[kind] +=
                    sample.legal_scores().filter(|&it| hits(it)[kind]).count() as f64 / legal;
            }
        }
        self.faults += u64::from(answer.is_err());
        if score != Some(best_score) {
            let (fen, fault) = (sample.position.fen(), answer.err());
            self.worst.push(PoorMove { fen, played, score, fault, best, best_score });
            self.worst.sort_by_key(PoorMove::mildness);
            self.worst.truncate(WORST_KEPT);
        }
    }

    /// The figures so far.
    pub fn grading(&self) -> Grading {
        let names = Phase::ALL.iter().map(Phase::to_string).chain(["all".to_owned()]);
        let phases = names.zip(self.counts).filter(|(_, counts)| counts.positions > 0);
        let phases = phases.map(|(phase, counts)| PhaseGrade {
            phase,
            positions: counts.positions,
            keeps_result: counts.rate(0),
            best_move: counts.rate(1),
        });
        Grading { phases: phases.collect(), faults: self.faults, worst: self.worst.clone() }
    }
}

impl Counts {
    /// Wilson's interval, which keeps its width at 0% and at 100%.
    fn rate(self, kind: usize) -> Rate {
        let count = self.positions as f64;
        let (value, spread) = (self.hits[kind] as f64 / count, Z_95 * Z_95 / count);
        let centre = (value + spread / 2.0) / (1.0 + spread);
        let error = (spread * (value * (1.0 - value) + spread / 4.0)).sqrt() / (1.0 + spread);
        let (low, high) = ((centre - error).clamp(0.0, value), (centre + error).clamp(value, 1.0));
        Rate { value, low, high, random: self.chance[kind] / count }
    }
}

impl PoorMove {
    fn mildness(&self) -> Option<(i8, i16)> {
        let (score, best) = (self.score?, self.best_score);
        let points = i16::from(score.value()) - i16::from(best.value());
        Some((score.verdict() as i8 - best.verdict() as i8, points))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        for (hits, positions, ends) in [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611])] {
            let rate = Counts { positions, hits: [hits, 0], ..Counts::default() }.rate(0);
            assert!((rate.low - ends[0]).abs() + (rate.high - ends[1]).abs() < 2e-4, "{rate:?}");
        }
    }
}
