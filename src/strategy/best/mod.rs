//! The default strategy.

use super::{Strategy, Task};
use crate::board::Column;
use crate::eval::evaluate_position;

/// Plays the move with the best static evaluation.
pub struct Best;

impl Strategy for Best {
    fn choose(&self, task: Task<'_>) -> Column {
        let children = task.position.children().filter(|(c, _)| task.candidates.contains(c));
        let best = children.min_by_key(|(_, c)| (c.outcome().is_none(), evaluate_position(c)));
        best.map_or(task.candidates[0], |(column, _)| column)
    }
}
