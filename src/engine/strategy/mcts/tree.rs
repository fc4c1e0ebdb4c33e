//! The nodes of the search tree, and the memory that holds them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Column, Score, ScoreBounds};
use crate::solver::ProofTable;

/// A node's place in its tree.
pub type NodeId = u32;

/// A move, and what is known of it. All of that is from the view of the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub column: Column,
    /// What has been proven.
    pub bounds: ScoreBounds,
    /// The playouts through this move.
    pub visits: u32,
    /// Two for each of those that was won, and one for each draw.
    pub half_points: u32,
    /// The replies lie side by side from here.
    pub first_child: NodeId,
    /// Zero until the node is expanded.
    pub child_count: u8,
}

impl Node {
    pub fn new(column: Column, bounds: ScoreBounds) -> Node {
        Node { column, bounds, visits: 0, half_points: 0, first_child: 0, child_count: 0 }
    }

    pub fn children(&self) -> Range<NodeId> {
        self.first_child..self.first_child + NodeId::from(self.child_count)
    }

    /// Counts a playout.
    pub fn record(&mut self, half_points: u32) {
        // In a very long search the counts are halved, which keeps their ratio, before they overflow.
        if self.visits == u32::MAX / 2 {
            self.visits /= 2;
            self.half_points /= 2;
        }
        self.visits += 1;
        self.half_points += half_points;
    }

    /// The mean result from 0 to 1, as if there had also been one draw.
    pub fn mean(&self) -> f64 {
        (f64::from(self.half_points) + 1.0) / (2.0 * (f64::from(self.visits) + 1.0))
    }

    fn pack(self) -> [u64; 2] {
        let [lower, upper] =
            [self.bounds.lower, self.bounds.upper].map(|score| score.value() as u8);
        let small = u32::from_le_bytes([self.column.index() as u8, self.child_count, lower, upper]);
        bytemuck::cast([self.visits, self.half_points, self.first_child, small])
    }

    fn unpack(words: [u64; 2]) -> Node {
        let [visits, half_points, first_child, small]: [u32; 4] = bytemuck::cast(words);
        let [column, child_count, lower, upper] = small.to_le_bytes();
        let bounds = ScoreBounds { lower: Score::new(lower as i8), upper: Score::new(upper as i8) };
        Node { column: Column::new(column), bounds, visits, half_points, first_child, child_count }
    }
}

/// Nodes, kept in the memory of the solver's table so that the two never add up. The table is
/// empty again when the tree is dropped.
pub struct Tree<'a> {
    table: &'a ProofTable,
    nodes: &'a [[AtomicU64; 2]],
    len: NodeId,
    capacity: NodeId,
}

impl<'a> Tree<'a> {
    /// An empty tree. Nothing else may use `table` while it lives.
    pub fn new(table: &'a ProofTable) -> Tree<'a> {
        let nodes = table.lend().as_chunks().0;
        let capacity = NodeId::try_from(nodes.len());
        Tree { table, nodes, len: 0, capacity: capacity.unwrap_or(NodeId::MAX) }
    }

    pub fn has_room_for(&self, nodes: usize) -> bool {
        (self.capacity - self.len) as usize >= nodes
    }

    /// Adds nodes side by side, and gives their places. There must be room.
    pub fn extend(&mut self, nodes: impl Iterator<Item = Node>) -> Range<NodeId> {
        let first = self.len;
        for node in nodes {
            self.set(self.len, node);
            self.len += 1;
        }
        first..self.len
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Node {
        Node::unpack(self.nodes[id as usize].each_ref().map(|word| word.load(Relaxed)))
    }

    #[inline]
    pub fn set(&mut self, id: NodeId, node: Node) {
        for (word, value) in self.nodes[id as usize].iter().zip(node.pack()) {
            word.store(value, Relaxed);
        }
    }

    pub fn children(&self, node: &Node) -> impl Iterator<Item = (NodeId, Node)> {
        node.children().map(|id| (id, self.get(id)))
    }
}

/// The table's owner would take nodes for its own entries.
impl Drop for Tree<'_> {
    fn drop(&mut self) {
        self.table.forget();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::HashSize;

    #[test]
    fn a_tree_fills_its_table_exactly_and_leaves_it_empty() {
        let table = ProofTable::new(HashSize::from_mib(1).unwrap(), 8).unwrap();
        let bounds = ScoreBounds { lower: Score::new(-54), upper: Score::new(3) };
        let node = |visits| Node { visits, ..Node::new(Column::new(11), bounds) };
        let mut tree = Tree::new(&table);
        let places = tree.extend((0..(1 << 20) / 16).map(node));
        assert!(tree.has_room_for(0) && !tree.has_room_for(1));
        assert!(places.into_iter().all(|id| tree.get(id) == node(id)));
        drop(tree);
        assert_eq!(table.permille_full(), 0);
    }
}
