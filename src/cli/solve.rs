//! `fourfold solve`: prints the score of each position.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::{Common, Output, Status, batch, input};
use crate::board::Position;
use crate::positions::{Scores, Setup};
use crate::solver::Solver;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | fourfold solve
  echo 226744515337 | fourfold solve --analyze
  fourfold solve --weak --threads 2 positions/7x6/middle-medium.txt
  echo '7/7/7/7/3y3/2yrr2 r' | fourfold solve --json

A score is for the side to move: 0 is a draw, and a quicker win scores more.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files with moves, a FEN or startpos on each line; - is stdin
    #[arg(value_name = "FILE", default_value = input::STDIN)]
    files: Vec<PathBuf>,
    /// Find only win, draw or loss: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Score each column, with - for one that cannot be played
    #[arg(long)]
    analyze: bool,
}

#[derive(Serialize)]
struct Solved {
    position: String,
    #[serde(flatten)]
    answer: Answer,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Score(i8),
    Scores(Vec<Option<i8>>),
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position)?;
        match &self.answer {
            Answer::Score(score) => write!(f, " {score}"),
            Answer::Scores(scores) => scores.iter().try_for_each(|score| match score {
                Some(score) => write!(f, " {score}"),
                None => f.write_str(" -"),
            }),
        }
    }
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { files, weak, analyze } = args;
    let (rules, books) = (common.rules(), common.books());
    // A bar would overwrite what is being typed.
    let typed = io::stdin().is_terminal() && files.iter().any(|file| file == input::STDIN);
    let output = if typed {
        Output::new(common.json)
    } else {
        Output::with_progress(common.json, || input::count(&files, rules))
    };
    let records = files.into_iter().flat_map(move |file| {
        input::records_to_solve(&file, rules, Scores::Ignored, books.clone())
    });
    let results = batch::map(common.solver()?, common.threads, records, move |solver, record| {
        record.map(|record| solve(solver, &record.setup, weak, analyze))
    })?;
    let mut status = Status::Success;
    for result in results {
        match result {
            Ok(solved) => {
                if let Err(error) = output.result(&solved) {
                    return status.cut_short_by(error);
                }
            }
            Err(error) => {
                status = status.max(input::status_after(&error));
                output.complain(error);
            }
        }
        output.advance();
    }
    Ok(status)
}

fn solve(solver: &mut Solver, setup: &Setup, weak: bool, analyze: bool) -> Solved {
    let (start, nodes_before) = (Instant::now(), solver.nodes());
    let position = &setup.position;
    let answer = if analyze {
        let children = position.rules().columns().map(|column| position.play(column).ok());
        Answer::Scores(children.map(|child| Some(-value(solver, &child?, weak))).collect())
    } else {
        Answer::Score(value(solver, position, weak))
    };
    let (nodes, seconds) = (solver.nodes() - nodes_before, start.elapsed().as_secs_f64());
    Solved { position: setup.to_string(), answer, nodes, seconds }
}

/// The number that is printed for `position`.
pub fn value(solver: &mut Solver, position: &Position, weak: bool) -> i8 {
    if weak { solver.solve_weak(position) as i8 } else { solver.solve(position).value() }
}
