//! `fourfold solve`: prints the score of each position.
//!
//! With several threads, the positions of a batch are shared out, and one that comes alone gets
//! them all. With `--analyze`, each column gets an equal share of a limit, and what one leaves goes
//! to the others.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use serde::Serialize;

use super::request::Request;
use super::{Common, FileArgs, LimitArgs, Output, Status, input};
use crate::board::ScoreBounds;
use crate::formats::{ScoreColumn, Setup};
use crate::solver::Solver;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | fourfold solve
  echo 226744515337 | fourfold solve --analyze
  fourfold solve --weak --threads 2 positions/7x6/middle-medium.txt
  echo startpos | fourfold solve --size 9x7 --movetime 500 --json
  echo '7/7/7/7/3y3/2yrr2 r' | fourfold solve --json
  echo '[3, 3, 4, 2]' | fourfold solve --zero-based

A score is for the side to move: 0 is a draw, and a quicker win scores more.
It is ? if --nodes or --movetime ended the search first.";

const NOT_A_FILE: &str = "no such file; give moves on stdin, as in: echo 4453 | fourfold solve";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of moves, FENs, grids, rows of cells, JSON or PGN; - is stdin
    #[arg(value_name = "FILE", default_value = input::STDIN)]
    files: Vec<PathBuf>,
    /// Find only win, draw or loss: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Score each column, with - for one that cannot be played
    #[arg(long)]
    analyze: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reading: FileArgs,
}

#[derive(Serialize, derive_more::Display)]
#[display("{position}{answer}")]
struct Solved {
    position: String,
    #[serde(flatten)]
    answer: Answer,
    nodes: u64,
    seconds: f64,
}

/// `bounds` is there only if a limit has left a score unknown.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Position {
        score: Option<i8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bounds: Option<ScoreBounds>,
    },
    Columns {
        scores: Vec<Option<i8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bounds: Option<Vec<Option<ScoreBounds>>>,
    },
}

impl Answer {
    fn is_finished(&self) -> bool {
        matches!(self, Answer::Position { bounds: None, .. } | Answer::Columns { bounds: None, .. })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Position { score: Some(score), .. } => write!(f, " {score}"),
            Answer::Position { score: None, .. } => f.write_str(" ?"),
            Answer::Columns { scores, bounds } => {
                scores.iter().enumerate().try_for_each(|(column, score)| match (score, bounds) {
                    (Some(score), _) => write!(f, " {score}"),
                    (None, Some(bounds)) if bounds[column].is_some() => f.write_str(" ?"),
                    (None, _) => f.write_str(" -"),
                })
            }
        }
    }
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { files, weak, analyze, limits, reading } = args;
    let request = Request::new(limits, weak, common.notation());
    let input = input::Input::new(common, &reading)?;
    if let Some(first) = files.first() {
        ensure!(!files.iter().all(|it| input.is_game(it)), "{}: {NOT_A_FILE}", first.display());
    }
    // A bar would overwrite what is being typed.
    let typed = io::stdin().is_terminal() && files.iter().any(|file| file == input::STDIN);
    let output = if typed {
        Output::new(common.json)
    } else {
        Output::with_progress(common.json, || input.count(&files))
    };
    let records =
        files.into_iter().flat_map(move |file| input.records(&file, ScoreColumn::Ignored));
    let results = common.solver()?.batch(common.threads(), records, move |solver, record| {
        record.map(|record| solve(solver, &record.setup, &request, analyze))
    })?;
    let mut status = Status::Success;
    for result in results {
        match result {
            Ok(solved) => {
                if !solved.answer.is_finished() {
                    status = status.max(Status::BadData);
                }
                if let Err(error) = output.result(&solved) {
                    return status.cut_short_by(error);
                }
            }
            Err(error) => status = status.max(input::complain(&output, &error)),
        }
        output.advance();
    }
    Ok(status)
}

fn solve(solver: &mut Solver, setup: &Setup, request: &Request, analyze: bool) -> Solved {
    let (start, nodes_before) = (Instant::now(), solver.nodes());
    let answer = if analyze {
        let columns = request.analyze(solver, &setup.position);
        let is_unfinished = columns.iter().flatten().any(|&it| request.proven(it).is_none());
        Answer::Columns {
            scores: columns.iter().map(|&column| request.proven(column?)).collect(),
            bounds: is_unfinished.then_some(columns),
        }
    } else {
        let bounds = request.solve(solver, &setup.position);
        let score = request.proven(bounds);
        Answer::Position { score, bounds: score.is_none().then_some(bounds) }
    };
    let (nodes, seconds) = (solver.nodes() - nodes_before, start.elapsed().as_secs_f64());
    Solved { position: setup.written(request.notation), answer, nodes, seconds }
}
