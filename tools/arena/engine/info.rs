//! Reads what an engine says about its search.

use serde::{Deserialize, Serialize};

use crate::arena::process::OutputLine;

/// An engine's opinion of the position, from its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evaluation {
    Cp(i32),
    /// The winner's moves to the end; negative if the engine loses.
    Mate(i32),
}

/// What an engine's `mate N` counts.
#[derive(Clone, Copy, Debug)]
pub enum MateUnit {
    /// The winner's moves, as UCI says. UGI does not change that.
    Moves,
    Plies,
}

/// Which side of the true score an inexact one is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Lower,
    Upper,
}

/// The latest figures of a search.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Info {
    pub score: Option<Evaluation>,
    pub bound: Option<Bound>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Info {
    /// Takes whatever `line` says about the best line of play, and ignores the rest.
    pub fn update(&mut self, line: &OutputLine, unit: MateUnit) {
        let Some(fields) = line.after("info") else { return };
        let words: Vec<&str> =
            fields.split_whitespace().take_while(|&word| word != "string").collect();
        let field = |name: &str| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
        if field("multipv").is_some_and(|rank| rank != "1") {
            return;
        }
        let number = |name: &str| field(name)?.parse::<i32>().ok();
        let mate = number("mate").map(|distance| match unit {
            MateUnit::Moves => distance,
            MateUnit::Plies => distance / 2 + distance % 2,
        });
        if let Some(score) = mate.map(Evaluation::Mate).or(number("cp").map(Evaluation::Cp)) {
            self.score = Some(score);
            self.bound = words.iter().find_map(|&word| match word {
                "lowerbound" => Some(Bound::Lower),
                "upperbound" => Some(Bound::Upper),
                _ => None,
            });
        }
        self.depth = field("depth").and_then(|depth| depth.parse().ok()).or(self.depth);
        self.nodes = field("nodes").and_then(|nodes| nodes.parse().ok()).or(self.nodes);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    fn read(unit: MateUnit, lines: &[&str]) -> Info {
        let mut info = Info::default();
        for &text in lines {
            info.update(&OutputLine { text: text.into(), at: Instant::now(), intact: true }, unit);
        }
        info
    }

    #[test]
    fn keeps_the_latest_figures_of_the_best_line() {
        let lines = [
            "info depth 3 score cp 5 lowerbound nodes 10",
            "info depth 4 multipv 1 score cp -7 pv 4",
            "info depth 4 multipv 2 score cp -90",
            "info string score cp 1000",
            "info depth x score mate",
        ];
        let expected =
            Info { score: Some(Evaluation::Cp(-7)), bound: None, depth: Some(4), nodes: Some(10) };
        assert_eq!(read(MateUnit::Moves, &lines), expected);
    }

    #[test]
    fn mates_are_kept_in_moves() {
        assert_eq!(read(MateUnit::Moves, &["info score mate 3"]).score, Some(Evaluation::Mate(3)));
        assert_eq!(read(MateUnit::Plies, &["info score mate 5"]).score, Some(Evaluation::Mate(3)));
        assert_eq!(
            read(MateUnit::Plies, &["info score mate -4"]).score,
            Some(Evaluation::Mate(-2))
        );
    }
}
