//! Writes reports as `info` lines.

use itertools::Itertools;

use crate::board::{Column, Notation, Position, Score, ScoreBounds};
use crate::engine::{Effort, Evaluation, Line, Proof, Report, score_of_mate};

/// The family of front ends that the last handshake named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Ugi,
}

/// How the reports of one search are written.
pub struct InfoWriter {
    pub position: Position,
    pub dialect: Dialect,
    pub notation: Notation,
    pub numbers_lines: bool,
    pub proof: Option<Proof>,
}

impl InfoWriter {
    /// One line for each of the report's, or one for its effort if it has none.
    pub fn report(&self, report: &Report) -> String {
        if report.lines.is_empty() {
            return format!("info {}", effort(report.effort));
        }
        let line = |(line, rank)| self.line(line, rank, report.effort);
        report.lines.iter().zip(1..).map(line).join("\n")
    }

    /// Both bounds of a solve that ended early, since a `score` can show only one.
    pub fn unfinished_proof(&self, report: &Report) -> Option<String> {
        let bounds = match report.lines.first()?.evaluation {
            Evaluation::Proven(bounds) | Evaluation::Open { bounds, .. } => bounds,
            Evaluation::Estimate(_) => return None,
        };
        let is_finished = self.proof?.goal().is_met_by(bounds);
        (!is_finished).then(|| format!("info string bounds {} {}", bounds.lower, bounds.upper))
    }

    /// The news that a search for a win within `moves` moves has ended without one.
    pub fn missing_mate(&self, report: &Report, moves: usize) -> Option<String> {
        let target = score_of_mate(&self.position, moves);
        let best = report.lines.first()?.evaluation;
        let is_found = matches!(best, Evaluation::Proven(bounds) if bounds.lower >= target);
        (!is_found).then(|| format!("info string no mate in {moves} found"))
    }

    fn line(&self, line: &Line, rank: usize, work: Effort) -> String {
        let rank = if self.numbers_lines { format!(" multipv {rank}") } else { String::new() };
        format!(
            "info depth {} seldepth {}{rank} score {} {} pv {}",
            line.depth,
            line.selective_depth,
            self.score(line.evaluation),
            effort(work),
            spaced(self.notation, line.moves.iter().copied()),
        )
    }

    fn score(&self, evaluation: Evaluation) -> String {
        match evaluation {
            Evaluation::Estimate(estimate) | Evaluation::Open { estimate, .. } => {
                format!("cp {estimate}")
            }
            Evaluation::Proven(bounds) => self.proven(bounds),
        }
    }

    fn proven(&self, bounds: ScoreBounds) -> String {
        // A weak solve always answers in the same form, even when it happens to know more.
        let is_shown = |score: &Score| self.proof != Some(Proof::Weak) || *score == Score::DRAW;
        match bounds.exact().filter(is_shown) {
            Some(score) => format!("{} exact {score}", self.distance(score)),
            None if bounds.lower >= Score::DRAW => self.distance(bounds.lower) + " lowerbound",
            None => self.distance(bounds.upper) + " upperbound",
        }
    }

    fn distance(&self, score: Score) -> String {
        if score == Score::DRAW {
            return "cp 0".into();
        }
        let plies = score.plies_to_end(&self.position);
        let length = if self.dialect == Dialect::Ugi { plies } else { plies.div_ceil(2) };
        format!("mate {}{length}", if score < Score::DRAW { "-" } else { "" })
    }
}

/// The names of `columns`, with spaces between them.
pub fn spaced(notation: Notation, columns: impl Iterator<Item = Column>) -> String {
    columns.map(|column| notation.column(column)).join(" ")
}

fn effort(effort: Effort) -> String {
    format!(
        "nodes {} nps {} hashfull {} time {}",
        effort.nodes,
        effort.nodes_per_second(),
        effort.permille_full,
        effort.elapsed.as_millis(),
    )
}
