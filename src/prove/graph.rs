//! The top of a proof, as it follows from the answers so far, in whatever order they came.
//!
//! Transpositions and mirror images are one node. A node holds if one of its children fails.

use std::ops::{Index, Neg};

use ahash::AHashMap;

use super::answer::{Answer, Effort, Finding};
use super::calibration::Calibration;
use super::lines::Fault;
use super::problem::{Problem, Ruling, Target, canonical, canonical_column};
use super::verdicts::Verdicts;
use crate::board::{Column, Game, Outcome, Player, Position, safe_columns};
use crate::network::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// How a problem stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Settled(bool),
    /// The estimate of the best line, in hundredths.
    Guessed(i32),
    Unknown,
}

impl Standing {
    pub fn is_settled(self) -> bool {
        matches!(self, Standing::Settled(_))
    }

    pub fn estimate(self) -> Option<i32> {
        if let Standing::Guessed(estimate) = self { Some(estimate) } else { None }
    }
}

impl Neg for Standing {
    type Output = Standing;

    fn neg(self) -> Standing {
        match self {
            Standing::Settled(holds) => Standing::Settled(!holds),
            Standing::Guessed(estimate) => Standing::Guessed(-estimate),
            Standing::Unknown => Standing::Unknown,
        }
    }
}

/// A problem. Its columns are those of the [`canonical`] position.
pub struct Node {
    position: Position,
    pub target: Target,
    pub standing: Standing,
    /// The safe moves in the solver's order, once the node is split.
    pub edges: Vec<Edge>,
    /// The move with which the solver found that the node holds.
    pub witness: Option<Column>,
    /// Whether the solver has settled the node by itself.
    pub is_solved: bool,
    parents: Vec<NodeId>,
}

impl Node {
    /// The nodes that have gone into its moves.
    pub fn spent(&self) -> u64 {
        let begun = self.edges.iter().filter_map(|edge| edge.work);
        begun.fold(0, |sum, it| it.nodes.saturating_add(sum))
    }
}

pub struct Edge {
    pub column: Column,
    pub child: NodeId,
    /// What stands for the move while nothing is known of the child.
    guess: Standing,
    /// The work that has gone through this edge, if any has.
    pub work: Option<Work>,
}

#[derive(Clone, Copy)]
pub struct Work {
    pub nodes: u64,
    /// The number of the first answer.
    pub began: u64,
}

pub struct Graph {
    game: Game,
    pub(super) nodes: Vec<Node>,
    ids: AHashMap<(Position, Target), NodeId>,
    /// One for a job, and both for a whole proof.
    pub(super) roots: Vec<NodeId>,
    answers: u64,
    effort: Effort,
    pub(super) verdicts: Verdicts,
    calibration: Calibration,
}

impl Graph {
    /// A graph that asks for the result of `game`.
    pub fn new(game: Game) -> Graph {
        Graph::asking(game, &[Target::Win, Target::Draw])
    }

    /// A graph for `problem` alone.
    pub fn for_job(problem: Problem) -> Graph {
        Graph::asking(problem.game, &[problem.target])
    }

    fn asking(game: Game, targets: &[Target]) -> Graph {
        let position = game.position;
        let mut graph = Graph {
            game,
            nodes: Vec::new(),
            ids: AHashMap::new(),
            roots: Vec::new(),
            answers: 0,
            effort: Effort::default(),
            verdicts: Verdicts::default(),
            calibration: Calibration::default(),
        };
        graph.roots = targets.iter().map(|&it| graph.node_for(&position, it)).collect();
        graph
    }

    /// The position that is being proven.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn answers(&self) -> u64 {
        self.answers
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub fn find(&self, position: &Position, target: Target) -> Option<NodeId> {
        self.ids.get(&(canonical(position), target)).copied()
    }

    /// How the game ends under perfect play, once that is proven.
    pub fn result(&self) -> Option<Outcome> {
        let standing = |target| Some(self[self.find(&self.game.position, target)?].standing);
        let mover = self.game.position.side_to_move();
        match (standing(Target::Win)?, standing(Target::Draw)?) {
            (Standing::Settled(true), _) => Some(Outcome::Win(mover)),
            (_, Standing::Settled(false)) => Some(Outcome::Win(mover.opponent())),
            (Standing::Settled(false), Standing::Settled(true)) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// How the move along `edge` stands for the side that makes it.
    pub fn standing_of(&self, edge: &Edge) -> Standing {
        match self[edge.child].standing {
            Standing::Unknown => edge.guess,
            known => -known,
        }
    }

    /// How node `id` stands. For a leaf, that is what a parent has guessed.
    pub fn standing_at(&self, id: NodeId) -> Standing {
        let mut edges = self[id].parents.iter().flat_map(|&parent| &self[parent].edges);
        edges.find(|edge| edge.child == id).map_or(self[id].standing, |it| -self.standing_of(it))
    }

    /// The estimate above which `mover` is expected to reach `target`.
    pub fn needed(&self, mover: Player, target: Target) -> i32 {
        self.calibration.needed(mover, target)
    }

    /// Fails if `answer` belongs to another proof.
    pub fn check(&self, answer: &Answer) -> Result<(), Fault> {
        let game = &answer.problem.game;
        let is_ours = game.position.rules() == self.game.position.rules()
            && game.moves.starts_with(&self.game.moves);
        if is_ours { Ok(()) } else { Err(Fault::other_subject(game, &self.game)) }
    }

    /// Fails once some answers cannot all be true. Nothing says which of them is false.
    pub fn ensure_consistent(&self) -> Result<(), Fault> {
        if self.verdicts.is_contradictory() { Err(Fault::Contradiction) } else { Ok(()) }
    }

    /// Takes in an answer that has passed [`Graph::check`].
    pub fn add(&mut self, answer: &Answer) {
        let Problem { game: Game { position, .. }, target } = answer.problem;
        self.book_effort(answer);
        let id = self.node_for(&position, target);
        self.calibrate(id, answer);
        match &answer.finding {
            Finding::Open(moves) => {
                let guess = |it: &(Column, Estimate)| (it.0, Standing::Guessed(it.1.hundredths()));
                self.split(id, &position, moves.iter().map(guess));
            }
            // A proof is made of the prover's moves, so it needs one after each move of the root.
            Finding::No if self.roots.len() > 1 && position == self.game.position => {
                self.verdicts.note(&position, target, false);
                let columns = safe_columns(&position).into_iter();
                self.split(id, &position, columns.map(|it| (it, Standing::Unknown)));
            }
            Finding::No => self.solve(id, None),
            Finding::Yes(column) => {
                let next = position.play(*column).expect("an answer's moves are legal");
                self.verdicts.note(&next, target.opposite(), false);
                self.solve(id, Some(canonical_column(&position, *column)));
            }
        }
    }

    /// The edges that lead from a root to `problem` by its own moves, with the position that each
    /// starts from. An edge whose answer has not arrived is left out.
    pub fn path_to(&self, problem: &Problem) -> Vec<(Position, NodeId, usize)> {
        let moves = &problem.game.moves[self.game.moves.len()..];
        let is_even = moves.len().is_multiple_of(2);
        let mut target = if is_even { problem.target } else { problem.target.opposite() };
        let (mut position, mut path) = (self.game.position, Vec::new());
        for &column in moves {
            let Ok(next) = position.play(column) else { break };
            let child = self.find(&next, target.opposite());
            if let Some(id) = self.find(&position, target)
                && let Some(index) = self[id].edges.iter().position(|it| Some(it.child) == child)
            {
                path.push((position, id, index));
            }
            (position, target) = (next, target.opposite());
        }
        path
    }

    /// Compares an answer that settles node `id` with what was guessed for it.
    fn calibrate(&mut self, id: NodeId, Answer { problem, finding, .. }: &Answer) {
        if !matches!(finding, Finding::Open(_))
            && let Some(estimate) = self.standing_at(id).estimate()
        {
            let mover = problem.game.position.side_to_move();
            self.calibration.add(mover, problem.target, estimate, *finding != Finding::No);
        }
    }

    fn book_effort(&mut self, answer: &Answer) {
        for (_, id, index) in self.path_to(&answer.problem) {
            let work = &mut self.nodes[id.0 as usize].edges[index].work;
            let work = work.get_or_insert(Work { nodes: 0, began: self.answers });
            work.nodes = work.nodes.saturating_add(answer.effort.nodes);
        }
        self.answers += 1;
        self.effort.add(answer.effort);
    }

    /// The node of a problem. A new one knows what the rules say, so a forced move takes no job.
    fn node_for(&mut self, position: &Position, target: Target) -> NodeId {
        if let Some(id) = self.find(position, target) {
            return id;
        }
        let id = NodeId(self.nodes.len() as u32);
        self.ids.insert((canonical(position), target), id);
        self.nodes.push(Node {
            position: *position,
            target,
            standing: Standing::Unknown,
            edges: Vec::new(),
            witness: None,
            is_solved: false,
            parents: Vec::new(),
        });
        match Ruling::of(position, target) {
            Ruling::Settled(holds) => self.update(id, Standing::Settled(holds)),
            Ruling::Open(moves) if moves.len() == 1 => {
                self.split(id, position, [(moves[0], Standing::Unknown)].into_iter());
            }
            Ruling::Open(_) => {}
        }
        id
    }

    fn split(
        &mut self,
        id: NodeId,
        position: &Position,
        moves: impl Iterator<Item = (Column, Standing)>,
    ) {
        if !self[id].edges.is_empty() {
            return;
        }
        let mut edges: Vec<Edge> = Vec::new();
        for (column, guess) in moves {
            let next = position.play(column).expect("an answer's moves are legal");
            let child = self.node_for(&next, self[id].target.opposite());
            if edges.iter().all(|edge| edge.child != child) {
                let column = canonical_column(position, column);
                edges.push(Edge { column, child, guess, work: None });
                self.nodes[child.0 as usize].parents.push(id);
            }
        }
        self.nodes[id.0 as usize].edges = edges;
        self.update(id, self.derive(id));
    }

    fn solve(&mut self, id: NodeId, witness: Option<Column>) {
        let node = &mut self.nodes[id.0 as usize];
        if !node.standing.is_settled() {
            (node.is_solved, node.witness) = (true, witness);
        }
        self.update(id, Standing::Settled(witness.is_some()));
    }

    /// Sets the standing of a node that is not settled, and passes the change up.
    fn update(&mut self, id: NodeId, standing: Standing) {
        let Node { position, target, standing: before, .. } = self[id];
        if before == standing {
            return;
        }
        if let Standing::Settled(holds) = standing {
            self.verdicts.note(&position, target, holds);
        }
        if before.is_settled() {
            return;
        }
        self.nodes[id.0 as usize].standing = standing;
        for parent in self[id].parents.clone() {
            self.update(parent, self.derive(parent));
        }
    }

    /// The standing of the best move of a node that is split.
    fn derive(&self, id: NodeId) -> Standing {
        let moves = self[id].edges.iter().map(|edge| self.standing_of(edge));
        let best = moves.max_by_key(|standing| match *standing {
            Standing::Settled(false) => (0, 0),
            Standing::Unknown => (1, 0),
            Standing::Guessed(estimate) => (2, estimate),
            Standing::Settled(true) => (3, 0),
        });
        best.unwrap_or(Standing::Unknown)
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
