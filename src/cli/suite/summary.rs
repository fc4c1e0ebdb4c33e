//! The figures for one suite file.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::board::{Column, Notation};
use crate::engine::Scorecard;
use crate::engine::generate::Sample;

/// What came of one position.
pub struct Trial {
    pub line: u64,
    pub finding: Finding,
    pub time: Duration,
    pub nodes: u64,
}

pub enum Finding {
    /// The solver found the file's score.
    Right,
    /// The solver ruled the file's score out, as described.
    Wrong(String),
    /// A limit ended the search with the file's score still possible, as described.
    Unfinished(String),
    /// A player moved, or failed to.
    Move {
        keeps_result: bool,
        optimal: bool,
        column: Result<Column, String>,
        /// The score of every move, unless the position is lost or too hard.
        sample: Option<Sample>,
        is_too_hard: bool,
    },
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub file: String,
    pub positions: u64,
    pub bad_lines: u64,
    #[serde(flatten)]
    counts: Counts,
    /// The sum over positions, however many threads worked on them at once.
    seconds: f64,
    mean_seconds: f64,
    worst_seconds: f64,
    nodes: u64,
    mean_nodes: f64,
    nodes_per_second: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Counts {
    Solver {
        wrong: u64,
        /// Counted only under a limit.
        #[serde(skip_serializing_if = "Option::is_none")]
        unfinished: Option<u64>,
    },
    Player {
        kept_result: u64,
        optimal: u64,
        /// Positions that `grade` leaves out, because some move could not be solved.
        too_hard: u64,
        #[serde(serialize_with = "grading")]
        grade: Box<Scorecard>,
        #[serde(skip)]
        notation: Notation,
    },
}

impl Counts {
    pub fn of_player(notation: Notation) -> Counts {
        Counts::Player { kept_result: 0, optimal: 0, too_hard: 0, grade: Box::default(), notation }
    }
}

fn grading<S: Serializer>(scorecard: &Scorecard, serializer: S) -> Result<S::Ok, S::Error> {
    scorecard.grading().serialize(serializer)
}

impl Default for Counts {
    fn default() -> Counts {
        Counts::Solver { wrong: 0, unfinished: None }
    }
}

impl Summary {
    pub fn new(file: String, counts: Counts) -> Summary {
        Summary { file, counts, ..Summary::default() }
    }

    pub fn add(&mut self, trial: &Trial) {
        match (&mut self.counts, &trial.finding) {
            (Counts::Solver { wrong, .. }, Finding::Wrong(_)) => *wrong += 1,
            (Counts::Solver { unfinished: Some(count), .. }, Finding::Unfinished(_)) => *count += 1,
            (
                Counts::Player { kept_result, optimal, too_hard, grade, .. },
                Finding::Move { keeps_result, optimal: best, column, sample, is_too_hard },
            ) => {
                *kept_result += u64::from(*keeps_result);
                *optimal += u64::from(*best);
                *too_hard += u64::from(*is_too_hard);
                sample.iter().for_each(|sample| grade.add(sample, column.clone()));
            }
            _ => {}
        }
        self.positions += 1;
        self.seconds += trial.time.as_secs_f64();
        self.mean_seconds = self.seconds / self.positions as f64;
        self.worst_seconds = self.worst_seconds.max(trial.time.as_secs_f64());
        self.nodes += trial.nodes;
        self.mean_nodes = self.nodes as f64 / self.positions as f64;
        self.nodes_per_second = (self.nodes as f64 / self.seconds.max(1e-9)) as u64;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} positions, ", self.file, self.positions)?;
        let percent = |count| 100.0 * count as f64 / self.positions as f64;
        match self.counts {
            Counts::Solver { wrong, unfinished: None | Some(0) } => write!(f, "{wrong} wrong")?,
            Counts::Solver { wrong, unfinished: Some(count) } => {
                write!(f, "{wrong} wrong, {count} unfinished")?;
            }
            Counts::Player { kept_result, optimal, .. } => {
                let [kept, optimal] = [kept_result, optimal].map(percent);
                write!(f, "{kept:.1}% keep the result, {optimal:.1}% optimal")?;
            }
        }
        if self.bad_lines > 0 {
            write!(f, ", {} bad lines", self.bad_lines)?;
        }
        let [mean, worst] = [self.mean_seconds, self.worst_seconds].map(Duration::from_secs_f64);
        write!(f, ", mean {mean:.1?}, worst {worst:.1?}")?;
        write!(f, ", mean {:.0} nodes, {} nps", self.mean_nodes, self.nodes_per_second)?;
        let Counts::Player { too_hard, grade, notation, .. } = &self.counts else { return Ok(()) };
        if *too_hard > 0 {
            write!(
                f,
                "\nLeft out below, as some of their moves are too hard to solve: {too_hard}"
            )?;
        }
        write!(f, "\n{}", grade.grading().written(*notation))
    }
}
