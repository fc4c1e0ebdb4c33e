//! One round of the search: go down the tree, add to it, play a game out, and back up the result.

use rand_chacha::ChaCha8Rng;

use super::tree::{Node, NodeId, Tree};
use crate::board::{Bits, Board, Column, Grid, Score, ScoreBounds};
use crate::engine::strategy::playout::{WIN, half_points, play_out};

/// The weight of doubt against the mean result in UCT.
const EXPLORATION: f64 = 0.8;
/// The playouts that a leaf gets before it is worth the memory for its replies.
const VISITS_TO_EXPAND: u32 = 2;

/// The root stands for the opponent's last move, so its figures are from the opponent's view.
pub const ROOT: NodeId = 0;

/// A tree, with all that it needs to grow.
pub struct Grower<'a, B> {
    pub tree: Tree<'a>,
    /// The plies from the root to the deepest node that has been visited.
    pub depth: usize,
    grid: Grid<B>,
    board: Board<B>,
    rng: &'a mut ChaCha8Rng,
}

impl<'a, B: Bits> Grower<'a, B> {
    /// Fills an empty tree with the root and one child for each of `candidates`.
    pub fn new(
        tree: Tree<'a>,
        grid: Grid<B>,
        board: Board<B>,
        candidates: &[Column],
        rng: &'a mut ChaCha8Rng,
    ) -> Grower<'a, B> {
        let mut grower = Grower { tree, depth: 0, grid, board, rng };
        let mut root = Node::new(candidates[0], ScoreBounds::exactly(Score::DRAW));
        grower.tree.extend([root].into_iter());
        let columns =
            candidates.iter().fold(B::EMPTY, |cells, &column| cells | grid.column(column));
        grower.expand(&mut root, board, columns & board.playable(grid));
        grower.tree.set(ROOT, root);
        grower
    }

    pub fn is_full(&self) -> bool {
        !self.tree.has_room_for(self.grid.rules.width())
    }

    /// Adds one playout. The root's result must not be proven yet.
    pub fn grow(&mut self) {
        self.visit(ROOT, self.board, 0);
    }

    /// Sends a playout through a node, whose move led to `board`, and gives its half points.
    fn visit(&mut self, id: NodeId, board: Board<B>, depth: usize) -> u32 {
        self.depth = self.depth.max(depth);
        let mut node = self.tree.get(id);
        if node.child_count == 0 && node.visits >= VISITS_TO_EXPAND && !self.is_full() {
            self.expand(&mut node, board, board.safe_moves(self.grid));
        }
        let result = match self.select(&node) {
            Some((child_id, child)) => {
                let cell = board.playable(self.grid) & self.grid.column(child.column);
                let reply = self.visit(child_id, board.play(self.grid, cell), depth + 1);
                if self.tree.get(child_id).bounds != child.bounds {
                    node.bounds = self.bounds_from_replies(&node);
                }
                WIN - reply
            }
            None => WIN - play_out(self.grid, board, self.rng),
        };
        // A playout must not count for more, or less, than is proven possible.
        let ScoreBounds { lower, upper } = node.bounds;
        let result = result.clamp(half_points(lower.verdict()), half_points(upper.verdict()));
        node.record(result);
        self.tree.set(id, node);
        result
    }

    /// Gives `node` a child for each of `moves`, which must hold a best one.
    fn expand(&mut self, node: &mut Node, board: Board<B>, moves: B) {
        let grid = self.grid;
        let child = |cell| Node::new(grid.cell(cell).column, bounds_at_sight(grid, board, cell));
        let children = self.tree.extend(moves.singles().map(child));
        (node.first_child, node.child_count) = (children.start, children.len() as u8);
        node.bounds = self.bounds_from_replies(node);
    }

    /// The opponent takes the best reply, so the best of each bound is a bound.
    fn bounds_from_replies(&self, node: &Node) -> ScoreBounds {
        let replies = self.tree.children(node).map(|(_, child)| child.bounds);
        replies.reduce(ScoreBounds::best).map_or(node.bounds, |best| -best)
    }

    /// The child with the highest UCT value, among those that could beat what the replier is sure
    /// of. None of these has a proven result, so no playout is spent on a known one.
    fn select(&self, node: &Node) -> Option<(NodeId, Node)> {
        let assured = (-node.bounds.upper).verdict();
        let log_visits = f64::from(node.visits.max(1)).ln();
        let promise = |child: &Node| match child.visits {
            0 => f64::INFINITY,
            visits => child.mean() + EXPLORATION * (log_visits / f64::from(visits)).sqrt(),
        };
        (self.tree.children(node))
            .filter(|(_, child)| child.bounds.upper.verdict() > assured)
            .map(|(id, child)| (promise(&child), id, child))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id, child)| (id, child))
    }
}

/// What the threats on the board prove about dropping a disc on `cell`, for the mover.
fn bounds_at_sight<B: Bits>(grid: Grid<B>, board: Board<B>, cell: B) -> ScoreBounds {
    let win_in = |plies| Score::win_with_disc(grid.rules, board.ply() + plies);
    let child = board.play(grid, cell);
    if (cell & board.mover_threats).any() {
        ScoreBounds::exactly(win_in(1))
    } else if child.winning_moves(grid).any() {
        ScoreBounds::exactly(-win_in(2))
    } else if !child.safe_moves(grid).any() {
        // A full board lands here too, and there the score of a later win is a draw.
        ScoreBounds::exactly(win_in(3))
    } else {
        ScoreBounds { lower: -win_in(4), upper: win_in(5) }
    }
}
