//! The work that every interface is given, and what it gives back.

use std::time::Instant;

use fourfold::{Game, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What is asked about each game. No limit is a time, so that the work is the same everywhere.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "feature", rename_all = "lowercase")]
pub enum Task {
    /// The exact score.
    Solve,
    /// The exact score of each column.
    Scores,
    Analyze {
        nodes: u64,
    },
    /// Each game starts with empty tables, as it does on the command line.
    Review {
        nodes: u64,
    },
    Move {
        strategy: &'static str,
        level: usize,
        depth: Option<usize>,
        nodes: Option<u64>,
    },
    Perft {
        depth: usize,
    },
    /// Makes easy positions from the middle of a game, with their scores.
    Suite,
    Openings,
    /// Makes a balanced data set. Each answer is the scores of a board.
    DataSet,
    /// Sets an exam, and grades the leftmost move. Each answer is a phase's hits of both kinds.
    Grade,
}

pub struct Job {
    pub task: Task,
    pub rules: Rules,
    pub seed: u64,
    /// The calls that are timed, or the positions to generate.
    pub calls: usize,
    /// One for each call, after a first that is off the clock and pays for all that is loaded on
    /// first use. There are none if the task is to generate them.
    pub games: Vec<Game>,
}

#[derive(Deserialize)]
pub struct Run {
    /// In the form of the library's JSON.
    pub answers: Vec<Value>,
    pub seconds: f64,
}

pub trait Interface {
    /// Does `job` with a new solver or engine, unless this interface lacks the feature.
    fn run(&mut self, job: &Job) -> anyhow::Result<Option<Run>>;
}

impl Task {
    /// The part of `answer` that every interface has. Nodes and estimates show that the work was equal.
    pub fn essence(self, answer: &Value) -> Value {
        let worth = |it: &Value| json!([it["score"], it["estimate"], it["line"]]);
        let graded = |it: &Value| json!([it["grade"], worth(&it["played"]), worth(&it["better"])]);
        match self {
            Task::Analyze { .. } => {
                json!([answer["best_move"], answer["nodes"], each(&answer["columns"], worth)])
            }
            Task::Review { .. } => each(&answer["moves"], graded),
            _ => answer.clone(),
        }
    }
}

/// The array of what `part` takes from each item of `array`.
pub fn each(array: &Value, part: impl Fn(&Value) -> Value) -> Value {
    array.as_array().into_iter().flatten().map(part).collect()
}

/// Times `call` on all of `inputs` but the first. `read` then makes answers of the results.
pub fn time_calls<I, R>(
    inputs: &[I],
    mut call: impl FnMut(&I) -> anyhow::Result<R>,
    read: impl Fn(R) -> anyhow::Result<Value>,
) -> anyhow::Result<Run> {
    let mut results = Vec::with_capacity(inputs.len());
    results.push(call(&inputs[0])?);
    let start = Instant::now();
    for input in &inputs[1..] {
        results.push(call(input)?);
    }
    let seconds = start.elapsed().as_secs_f64();
    Ok(Run { answers: results.into_iter().map(read).collect::<anyhow::Result<_>>()?, seconds })
}
