//! A player's grades as a table.

use crate::board::{Notation, Score, Verdict, excerpt};
use crate::engine::{Grading, PoorMove, Rate};

/// The most characters of a fault that are shown.
const LONGEST_FAULT: usize = 200;
const HEADING: &str = "\
Where the choice matters, with 95% intervals:
Phase   Positions  Keeps the result        Random  Plays a best move       Random";

impl Grading {
    /// The table and the worst moves, with columns in `notation` and no newline at the end.
    pub fn written(&self, notation: Notation) -> String {
        if self.phases.is_empty() {
            return "There is no position in which the choice matters.".to_owned();
        }
        let mut lines = vec![HEADING.to_owned()];
        for it in &self.phases {
            let [kept, best] = [it.keeps_result, it.best_move].map(cells);
            lines.push(format!("{:6}  {:9}  {kept}  {best}", it.phase, it.positions));
        }
        if self.faults > 0 {
            lines.push(format!("Faults, which count as wrong: {}", self.faults));
        }
        if !self.worst.is_empty() {
            lines.push("Worst moves:".to_owned());
        }
        lines.extend(self.worst.iter().map(|it| format!("  {}", poor_move(it, notation))));
        lines.join("\n")
    }
}

fn cells(Rate { value, low, high, random }: Rate) -> String {
    let [value, low, high, random] = [value, low, high, random].map(|share| 100.0 * share);
    format!("{value:5.1}% {:15} {random:6.1}%", format!("({low:.1} to {high:.1})"))
}

fn poor_move(it: &PoorMove, notation: Notation) -> String {
    let worth = |column, score: Score| {
        let verb = match score.verdict() {
            Verdict::Win => "wins",
            Verdict::Draw => "draws",
            Verdict::Loss => "loses",
        };
        format!("{} {verb} ({score})", notation.column(column))
    };
    let played = match it.played.zip(it.score) {
        Some((column, score)) => worth(column, score),
        None => excerpt(it.fault.as_deref().unwrap_or_default(), LONGEST_FAULT),
    };
    format!("{}: {played}, but {}", it.fen, worth(it.best, it.best_score))
}
