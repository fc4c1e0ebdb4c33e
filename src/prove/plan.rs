//! Guesses the rest of the proof, and says which of its leaves to try first.

use std::cmp::Reverse;

use ahash::AHashSet;

use super::graph::{Edge, Graph, NodeId, Standing};
use super::problem::{Claim, Problem, Target, canonical_column};

/// Estimates above these, for the side that is to win and the one that is to hold, are all good
/// enough. Among such moves the solver's order decides, since it finds the cheaper proof.
const AMPLE_TO_WIN: i32 = 765;
const AMPLE_TO_HOLD: i32 = 235;
/// What each place in the solver's order costs a move.
const PLACE_PENALTY: i32 = 30;
/// How much better another move must look before one that has been begun is left.
const BEGUN_BONUS: i32 = 100;

/// A node of the guessed proof.
#[derive(Clone, Copy)]
pub struct Guess {
    pub id: NodeId,
    /// Whether the side to move is the prover, so that one move will do.
    pub is_hopeful: bool,
}

impl Guess {
    pub fn after(self, edge: &Edge) -> Guess {
        Guess { id: edge.child, is_hopeful: !self.is_hopeful }
    }
}

/// The root to work on, unless there is nothing left to ask.
pub fn current_root(graph: &Graph) -> Option<Guess> {
    let mover = graph.game().position.side_to_move();
    let margin =
        |id: NodeId| Some(graph[id].standing.estimate()? - graph.needed(mover, graph[id].target));
    let open = graph.roots.iter().filter(|&&id| !graph[id].standing.is_settled());
    let mut open = open.map(|&id| Guess { id, is_hopeful: margin(id).is_none_or(|it| it > 0) });
    let (first, second) = (open.next().filter(|_| graph.result().is_none())?, open.next());
    // A win is one proof and a draw is two, so ask about the side that looks nearer to a win.
    let nearness = |root: &Guess| {
        let node = &graph[root.id];
        let is_begun = node.edges.iter().any(|edge| edge.work.is_some());
        let margin = margin(root.id).map(|it| if node.target == Target::Win { it } else { -it });
        margin.unwrap_or(0) + BEGUN_BONUS * i32::from(is_begun)
    };
    Some(second.filter(|second| nearness(second) > nearness(&first)).unwrap_or(first))
}

/// What the work at hand is expected to show.
pub fn current_claim(graph: &Graph) -> Option<Claim> {
    let Guess { id, is_hopeful } = current_root(graph)?;
    let (mover, target) = (graph.game().position.side_to_move(), graph[id].target);
    (graph[id].standing != Standing::Unknown).then_some(if is_hopeful {
        Claim { prover: mover, target }
    } else {
        Claim { prover: mover.opponent(), target: target.opposite() }
    })
}

/// The moves of `node` that the guessed proof needs and has not settled, in the order to take them:
/// the prover's best, or all of the other side's. The most dangerous come first, so that a wrong
/// guess is found before work is spent beneath it.
pub fn open_edges(graph: &Graph, node: Guess) -> Vec<&Edge> {
    let (least, most) = match graph[node.id].target {
        Target::Win => (-AMPLE_TO_HOLD, AMPLE_TO_WIN),
        Target::Draw => (-AMPLE_TO_WIN, AMPLE_TO_HOLD),
    };
    let mut open: Vec<_> = (0..)
        .zip(&graph[node.id].edges)
        .filter(|(_, edge)| !graph[edge.child].standing.is_settled())
        .collect();
    open.sort_by_key(|&(place, edge)| {
        let estimate = graph.standing_of(edge).estimate().unwrap_or(0).clamp(least, most);
        let is_begun = edge.work.is_some();
        Reverse(estimate - PLACE_PENALTY * place + BEGUN_BONUS * i32::from(is_begun))
    });
    let needed = if node.is_hopeful { 1 } else { open.len() };
    open.into_iter().take(needed).map(|(_, edge)| edge).collect()
}

/// The open leaves of the guessed proof. Neighbours come together.
pub fn open_leaves(graph: &Graph) -> impl Iterator<Item = (Guess, Problem)> {
    let ask = |it: Guess| (it, Problem { game: graph.game().clone(), target: graph[it.id].target });
    let (mut waiting, mut seen) = (Vec::from_iter(current_root(graph).map(ask)), AHashSet::new());
    let nodes = std::iter::from_fn(move || {
        let (node, problem) =
            std::iter::from_fn(|| waiting.pop()).find(|it| seen.insert(it.0.id))?;
        for edge in open_edges(graph, node).into_iter().rev() {
            let column = canonical_column(&problem.game.position, edge.column);
            waiting.push((node.after(edge), problem.after(column)));
        }
        Some((node, problem))
    });
    nodes.filter(|(node, _)| graph[node.id].edges.is_empty())
}
