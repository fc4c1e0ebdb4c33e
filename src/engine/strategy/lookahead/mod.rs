//! What `minimax`, `alphabeta` and the lower levels share: a search of fixed depth, repeated one
//! ply deeper for as long as the limits allow.

mod walk;

use std::marker::PhantomData;

use rand::seq::SliceRandom;

pub use walk::{Lookahead, Walk};

use super::Task;
use crate::board::{Board, Column, Geometry, Moves, Position, Rules, Score, ScoreBounds};
use crate::engine::report::{Evaluation, Line};
use crate::search::{Stopped, Value, Window};
use crate::system::cpu::{self, Cpu, Job};

/// How a player sees the position. A weaker player sees it wrongly.
pub struct Sight {
    /// The position to search. Under other rules than the task's, nothing found is a proof.
    pub position: Position,
    /// The most plies to look ahead, whatever the limits allow.
    pub depth: usize,
    /// The most nodes to visit, whatever the limits allow.
    pub nodes: u64,
    /// For each column, an error added to its value, in the evaluation's hundredths.
    pub bias: [i16; Rules::MAX_SIDE],
}

impl Sight {
    /// Sees `position` as it is, and as far as the limits allow.
    pub fn clear(position: Position) -> Sight {
        Sight { position, depth: usize::MAX, nodes: u64::MAX, bias: [0; Rules::MAX_SIDE] }
    }
}

/// Twice the distance of `column` from the middle of the board.
#[inline(always)]
pub fn off_centre(rules: Rules, column: Column) -> usize {
    column.index().abs_diff(rules.mirror(column).index())
}

/// The best move of the deepest search that finishes. Of equal moves it takes the most central,
/// and of two such a random one.
pub fn deepen<L: Lookahead>(task: Task<'_>, sight: Sight) -> Column {
    cpu::dispatch_dynamic(
        sight.position.rules(),
        Deepen::<L> { task, sight, lookahead: PhantomData },
    )
}

struct Deepen<'a, L> {
    task: Task<'a>,
    sight: Sight,
    lookahead: PhantomData<L>,
}

/// A move at the root, as one iteration found it.
struct Finding {
    value: Value,
    bias: i32,
    moves: Moves,
}

impl Finding {
    /// The value with its error, which is what the move is ranked by.
    fn as_felt(&self) -> Value {
        if self.value.is_decisive() { self.value } else { self.value.shifted(self.bias) }
    }

    /// The greatest value with which a move that has this `bias` does not feel better.
    fn to_beat(&self, bias: i32) -> Value {
        let tie = if self.value.is_decisive() {
            self.value
        } else {
            self.value.shifted(self.bias - bias)
        };
        if felt(tie, bias) > felt(self.value, self.bias) { tie.previous() } else { tie }
    }
}

/// What moves are ranked by. No bias outweighs a difference in score.
fn felt(value: Value, bias: i32) -> (Score, i32) {
    (value.score(), value.estimate().hundredths() + bias)
}

impl<L: Lookahead> Job for Deepen<'_, L> {
    type Output = Column;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Column {
        let Deepen { task, sight, .. } = self;
        let mut order = Moves::from_slice(task.candidates);
        order.shuffle(task.rng);
        order.sort_by_key(|&column| off_centre(task.position.rules(), column));

        let budget = task.reporter.budget;
        let limits = budget.limits;
        let empty = task.position.empty_cells();
        let deepest = limits.depth.unwrap_or(empty).min(sight.depth).min(empty);
        let most_nodes = limits.nodes.unwrap_or(u64::MAX).min(sight.nodes);
        let mut walk = Walk::new(geometry, cpu, task.reporter, most_nodes);
        let mut choice = order[0];
        for depth in 1..=deepest {
            let findings = rank::<L, G, C>(&mut walk, &sight, &order, depth, task.multi_pv.get());
            let Ok(findings) = findings else { break };
            choice = findings[0].moves[0];
            let is_decided = |finding: &Finding| finding.value.is_decisive() || depth == empty;
            let line = |finding: &Finding| {
                let evaluation = if is_decided(finding) && sight.position == task.position {
                    Evaluation::Proven(ScoreBounds::exactly(finding.value.score()))
                } else {
                    Evaluation::Estimate(finding.as_felt().estimate())
                };
                let moves = until_the_end(task.position, &finding.moves);
                Line { depth, selective_depth: depth, evaluation, moves }
            };
            walk.report(findings.iter().map(line).collect());
            if findings.iter().all(is_decided) || budget.is_nearly_spent() {
                break;
            }
        }
        choice
    }
}

/// The start of `moves` that is legal from `position`. A player who overlooks a line plans past it.
fn until_the_end(position: Position, moves: &[Column]) -> Vec<Column> {
    let play = |position: &mut Position, &column: &Column| {
        *position = position.play(column).ok()?;
        Some(column)
    };
    moves.iter().scan(position, play).collect()
}

/// The best `wanted` of the moves in `order`, best first. Of equals, the earlier is better.
fn rank<L: Lookahead, G: Geometry, C: Cpu>(
    walk: &mut Walk<'_, G, C>,
    sight: &Sight,
    order: &[Column],
    depth: usize,
    wanted: usize,
) -> Result<Vec<Finding>, Stopped> {
    let grid = walk.grid();
    let board = Board::new(grid, &sight.position);
    let mut findings: Vec<Finding> = Vec::new();
    for &column in order {
        let cell = board.playable(grid) & grid.column(column);
        let bias = i32::from(sight.bias[column.index()]);
        let alpha = findings.get(wanted - 1).map_or(-Value::INFINITE, |last| last.to_beat(bias));
        let value = walk.value_of_move::<L>(board, cell, depth, Window { alpha, ..Window::ALL })?;
        if value > alpha {
            let place = findings.partition_point(|it| value <= it.to_beat(bias));
            findings
                .insert(place, Finding { value, bias, moves: walk.keep_line(cell, depth).into() });
            findings.truncate(wanted);
        }
    }
    Ok(findings)
}
