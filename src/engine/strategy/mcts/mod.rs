//! Monte Carlo tree search: UCT, with proven results backed up as bounds on the score.
//!
//! A node, for limits and reports, is one playout. A depth limit ends the search when the tree
//! first reaches that depth, or fills its memory. Otherwise a full tree only stops growing.

mod grow;
mod tree;

use std::iter::successors;

use grow::{Grower, ROOT};
use tree::{Node, Tree};

use super::Task;
use crate::board::{
    Board, Column, Geometry, GeometryJob, Position, ScoreBounds, Verdict, with_dynamic_geometry,
};
use crate::engine::assessment::points_of;
use crate::engine::report::{Evaluation, Line};
use crate::network::Estimate;
use crate::search::finished_line;

/// The playouts between looks at the clock.
const POLL_INTERVAL: u64 = 32;
/// The playouts before the first report. Another comes each time that they double.
const FIRST_REPORT: u64 = 1024;
/// How far a mean from one playout is marked down when the move is chosen.
const CAUTION: f64 = 1.0;
/// The estimate that stands for odds of e to 1.
const HUNDREDTHS_PER_LOGIT: f64 = 200.0;

/// Needs no evaluation: it judges moves by random games.
pub fn choose(task: Task<'_>) -> Column {
    with_dynamic_geometry(task.position.rules(), Search(task))
}

struct Search<'a>(Task<'a>);

impl GeometryJob for Search<'_> {
    type Output = Column;

    fn run<G: Geometry>(self, geometry: G) -> Column {
        let Search(mut task) = self;
        let budget = task.reporter.budget;
        let (grid, limits) = (geometry.grid(), budget.limits);
        let (tree, board) = (Tree::new(task.table), Board::new(grid, &task.position));
        let mut grower = Grower::new(tree, grid, board, task.candidates, task.rng);
        let mut playouts = 0;
        loop {
            let is_done = grower.tree.get(ROOT).bounds.verdict().is_some()
                || limits.nodes.is_some_and(|most| playouts >= most)
                || limits.depth.is_some_and(|most| grower.depth >= most || grower.is_full())
                || (playouts.is_multiple_of(POLL_INTERVAL)
                    && (task.reporter.must_stop(playouts) || budget.is_nearly_spent()));
            if is_done || (playouts >= FIRST_REPORT && playouts.is_power_of_two()) {
                let lines = lines(&grower.tree, &task.position, grower.depth, task.multi_pv.get());
                let choice = lines[0].moves[0];
                budget.count(playouts);
                task.reporter.report(lines);
                if is_done {
                    return choice;
                }
            }
            grower.grow();
            playouts += 1;
        }
    }
}

/// The lines of the `wanted` best moves.
fn lines(tree: &Tree, position: &Position, tree_depth: usize, wanted: usize) -> Vec<Line> {
    let root = tree.get(ROOT);
    let line = |(place, node): (usize, Node)| {
        let moves = principal_moves(tree, *position, node);
        // The first line speaks for the position, where another move might win sooner.
        let upper = if place == 0 { -root.bounds.lower } else { node.bounds.upper };
        let evaluation = evaluation(&node, ScoreBounds { upper, ..node.bounds });
        let depth = moves.len().min(tree_depth.max(1));
        Line { depth, selective_depth: tree_depth.max(moves.len()), evaluation, moves }
    };
    best_first(tree, &root).into_iter().take(wanted).enumerate().map(line).collect()
}

/// `first` and the best replies, as far as playouts have gone or else to the proven end.
fn principal_moves(tree: &Tree, position: Position, first: Node) -> Vec<Column> {
    let is_known = |reply: &Node| reply.visits > 0 || reply.bounds.verdict().is_some();
    let best_reply = |node: &Node| best_first(tree, node).first().copied().filter(is_known);
    let moves = successors(Some(first), best_reply).map(|node| node.column).collect();
    finished_line(&position.play(first.column).expect("the tree's moves are legal"), moves)
}

fn evaluation(node: &Node, bounds: ScoreBounds) -> Evaluation {
    if bounds.verdict().is_some() {
        return Evaluation::Proven(bounds);
    }
    let logit = (node.mean() / (1.0 - node.mean())).ln();
    Evaluation::Estimate(Estimate::new((HUNDREDTHS_PER_LOGIT * logit) as i32))
}

/// The children of `node` in the order that they deserve to be played: proven wins first, proven
/// losses last, and between them by the mean result that their playouts make fairly sure.
fn best_first(tree: &Tree, node: &Node) -> Vec<Node> {
    let merit = |child: &Node| {
        let ScoreBounds { lower, upper } = child.bounds;
        let [least, most] = [lower, upper].map(|score| points_of(score.verdict()));
        let cautious = child.mean() - CAUTION / (f64::from(child.visits) + 1.0).sqrt();
        let sure_mean = cautious.clamp(least, most);
        (lower.verdict() == Verdict::Win, upper.verdict() != Verdict::Loss, sure_mean, lower, upper)
    };
    let mut children: Vec<Node> = tree.children(node).map(|(_, child)| child).collect();
    children.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
    children
}
