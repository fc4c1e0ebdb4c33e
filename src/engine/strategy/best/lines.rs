//! Turns what is known of the root moves into lines to report.

use crate::board::{Score, ScoreBounds};
use crate::engine::strategy::{Evaluation, Line, Purpose, Task};
use crate::search::{RootMove, Search};

/// The lines that `task` asks for, best first.
pub fn lines(task: &Task<'_>, search: &Search<'_>) -> Vec<Line> {
    let moves = search.moves();
    let is_solving = task.budget.limits().solve.is_some();
    let scores_only = task.budget.limits().scores_only;
    let line = |(rank, root_move): (usize, &RootMove)| Line {
        depth: search.depth(),
        selective_depth: search.selective_depth(),
        evaluation: match task.purpose {
            Purpose::Play => evaluation(&moves[rank..], is_solving),
            _ => own_evaluation(root_move),
        },
        moves: [&[root_move.column][..], if scores_only { &[] } else { &root_move.pv }].concat(),
    };
    moves.iter().enumerate().take(task.multi_pv.get()).map(line).collect()
}

/// All that is known of one move. It keeps its estimate until the result is proven.
fn own_evaluation(root_move: &RootMove) -> Evaluation {
    let bounds = root_move.bounds;
    match bounds.verdict() {
        Some(_) => Evaluation::Proven(bounds),
        None => Evaluation::Open { estimate: root_move.estimate(), bounds },
    }
}

/// The value of having `moves` to choose from. It is exact only once none can beat the first.
fn evaluation(moves: &[RootMove], is_solving: bool) -> Evaluation {
    let leader = &moves[0];
    let upper = moves.iter().map(|it| it.bounds.upper).fold(leader.bounds.upper, Score::max);
    let bounds = ScoreBounds { upper, ..leader.bounds };
    let rules_out_a_result = bounds.lower >= Score::DRAW || bounds.upper <= Score::DRAW;
    if bounds.verdict().is_some() || (is_solving && rules_out_a_result) {
        Evaluation::Proven(bounds)
    } else if is_solving {
        Evaluation::Open { estimate: leader.estimate(), bounds }
    } else {
        Evaluation::Estimate(leader.estimate())
    }
}
