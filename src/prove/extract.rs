//! Cuts the dead branches from a finished graph, which leaves the proof.

use ahash::AHashSet;

use super::graph::{Graph, NodeId, Standing};
use super::problem::{Claim, canonical_column};
use super::tree::{ProofTree, Step};
use crate::board::Game;

/// The proof, once `graph` has a result.
pub fn extract(graph: &Graph) -> Option<ProofTree> {
    let (game, result) = (graph.game(), graph.result()?);
    let mut extraction = Extraction { graph, seen: AHashSet::new(), steps: Vec::new() };
    for claim in Claim::all_for(result) {
        extraction
            .visit(graph.find(&game.position, claim.target_in(&game.position))?, game.clone());
    }
    Some(ProofTree::new(game.clone(), result, extraction.steps))
}

struct Extraction<'a> {
    graph: &'a Graph,
    seen: AHashSet<NodeId>,
    steps: Vec<Step>,
}

impl Extraction<'_> {
    /// Adds the proof below a settled node, in the order in which it was found. Solving the leaves
    /// again in that order shares as much work as the first time.
    fn visit(&mut self, id: NodeId, game: Game) {
        if !self.seen.insert(id) {
            return;
        }
        let (graph, node) = (self.graph, &self.graph[id]);
        let column_of = |column| canonical_column(&game.position, column);
        let mut edges: Vec<_> = node.edges.iter().collect();
        edges.sort_by_key(|edge| edge.work.map(|work| work.began));
        if node.standing == Standing::Settled(false) {
            for edge in edges {
                self.visit(edge.child, game.after(column_of(edge.column)));
            }
        } else if let Some(column) = node.witness.map(column_of) {
            self.steps.push(Step { game, column, is_leaf: true });
        } else if let Some(edge) =
            edges.into_iter().find(|edge| graph.standing_of(edge) == Standing::Settled(true))
        {
            let (column, is_leaf) = (column_of(edge.column), graph[edge.child].is_solved);
            let next = game.after(column);
            self.steps.push(Step { game, column, is_leaf });
            if !is_leaf {
                self.visit(edge.child, next);
            }
        }
    }
}
