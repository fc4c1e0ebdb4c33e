//! Estimates the nodes that the guessed proof still takes, from the replies that it has finished.
//!
//! Later replies cost less than the first, since they reuse its proofs. So a random sample of leaves,
//! each solved afresh, would be far too dear. The finished nodes show how the cost falls instead.

use ahash::AHashMap;

use super::graph::{Graph, Node, NodeId, Standing};
use super::plan::{Guess, current_root, open_edges};
use crate::board::Rules;

/// There is no estimate until this many nodes have had all their replies refuted.
const FEWEST_SAMPLES: usize = 8;

/// A rough count of the nodes left, if no guess fails. `None` while too little is finished.
pub fn nodes_left(graph: &Graph) -> Option<f64> {
    let is_refuted = |node: &&Node| node.standing == Standing::Settled(false);
    let samples = graph.nodes.iter().filter(is_refuted).map(costs_in_order);
    let samples: Vec<_> = samples.filter(|costs| costs.len() > 1).collect();
    let growth = std::array::from_fn(|last| growth_after(last, &samples));
    let leaf = graph.effort().nodes as f64 / graph.answers() as f64;
    let mut forecast = Forecast { graph, growth, leaf, known: AHashMap::new() };
    current_root(graph).filter(|_| samples.len() >= FEWEST_SAMPLES).map(|root| forecast.left(root))
}

/// The usual ratio of the cost of all replies to that of the replies up to `last`.
///
/// At any moment, work is more likely to be under way in a dear reply than in a cheap one, and less
/// follows a dear one. So a sample counts in proportion to the cost of that reply.
fn growth_after(last: usize, samples: &[Vec<f64>]) -> f64 {
    let (mut logarithms, mut weights) = (0.0, 0.0);
    for costs in samples.iter().filter(|costs| last + 1 < costs.len()) {
        let growth = costs.iter().sum::<f64>() / costs[..=last].iter().sum::<f64>();
        logarithms += costs[last] * growth.ln();
        weights += costs[last];
    }
    (logarithms / f64::max(weights, 1.0)).exp()
}

/// What each move of `node` has cost, in the order in which they were begun.
fn costs_in_order(node: &Node) -> Vec<f64> {
    let mut begun: Vec<_> = node.edges.iter().filter_map(|edge| edge.work).collect();
    begun.sort_by_key(|work| work.began);
    begun.iter().map(|work| work.nodes.max(1) as f64).collect()
}

struct Forecast<'a> {
    graph: &'a Graph,
    /// [`growth_after`] the first reply, the second, and so on.
    growth: [f64; Rules::MAX_SIDE],
    /// The mean cost of an answer.
    leaf: f64,
    known: AHashMap<NodeId, f64>,
}

impl Forecast<'_> {
    fn left(&mut self, node: Guess) -> f64 {
        if let Some(&left) = self.known.get(&node.id) {
            return left;
        }
        let open = open_edges(self.graph, node);
        let (begun, fresh): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|edge| node.is_hopeful || edge.work.is_some());
        let under_way: f64 = begun.iter().map(|edge| self.left(node.after(edge))).sum();
        let costs = costs_in_order(&self.graph[node.id]);
        let left = if begun.is_empty() && costs.is_empty() {
            self.leaf * fresh.len().max(1) as f64
        } else if fresh.is_empty() {
            under_way
        } else {
            let spent: f64 = costs.iter().sum();
            (spent + under_way) * self.growth[costs.len().max(1) - 1] - spent
        };
        self.known.insert(node.id, left);
        left
    }
}
