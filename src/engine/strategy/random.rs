//! Plays any move, each as likely as the next.

use rand::seq::IndexedRandom;

use super::{Evaluation, Line, Strategy, Task};
use crate::board::Column;
use crate::network::Estimate;

/// The weakest strategy.
pub struct Random;

impl Strategy for Random {
    fn choose(&self, task: Task<'_>) -> Column {
        let candidates = task.candidates;
        choose_among(task, candidates)
    }
}

/// Picks one of `choices`, which must not be empty, and reports it with no opinion of its value.
pub fn choose_among(mut task: Task<'_>, choices: &[Column]) -> Column {
    let column = choices.choose(task.rng).copied().unwrap_or(task.candidates[0]);
    let evaluation = Evaluation::Estimate(Estimate::default());
    task.reporter
        .report(vec![Line { depth: 1, selective_depth: 1, evaluation, moves: vec![column] }], 1);
    column
}
