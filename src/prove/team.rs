//! Works on a graph with threads that share their tables.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use super::answer::{Answer, Effort};
use super::attempt::{Prediction, Prover};
use super::graph::{Graph, NodeId, Standing};
use super::plan::{Guess, open_leaves};
use super::problem::{Problem, Target};
use crate::board::{Position, Rules};
use crate::network::Networks;
use crate::search::Table;
use crate::solver::{Hint, NodeType, ProofTable, Solver};
use crate::system::{self, HashError, HashSize};

/// The heuristic search's share of the memory, in eighths.
const RANKING_EIGHTHS: usize = 1;
const NO_PANIC: &str = "no thread of the team panics";

/// Keeps its tables from one graph to the next.
pub struct Team {
    solvers: Vec<Solver>,
    table: Table,
    /// The rules of what is in `table`.
    rules: Option<Rules>,
    networks: Networks,
    leaf_nodes: u64,
}

/// Gets each answer before the graph does, and may end the run.
type Keep<'a, T> = &'a mut (dyn FnMut(&Graph, &Answer) -> ControlFlow<T> + Send);

struct Shared<'a, T> {
    graph: &'a mut Graph,
    keep: Keep<'a, T>,
    /// The leaves that threads are working on.
    taken: Vec<NodeId>,
    ending: Option<T>,
}

struct Run<'a, T> {
    shared: Mutex<Shared<'a, T>>,
    changed: Condvar,
    is_over: AtomicBool,
}

impl Team {
    /// A team that splits each problem that takes more than `leaf_nodes`.
    pub fn new(
        hash: HashSize,
        threads: NonZeroUsize,
        networks: Networks,
        leaf_nodes: u64,
    ) -> Result<Team, HashError> {
        let proofs = Arc::new(ProofTable::new(hash, 8 - RANKING_EIGHTHS)?);
        let solver = Solver::with_table(proofs).with_networks(networks.clone());
        let solvers = solver.share_among(threads).collect();
        let table = Table::new(hash, RANKING_EIGHTHS)?;
        Ok(Team { solvers, table, rules: None, networks, leaf_nodes })
    }

    /// Answers leaves until `graph` has none or contradicts itself, `must_stop` says so, or `keep` breaks.
    pub fn run<T: Send>(
        &mut self,
        graph: &mut Graph,
        must_stop: &(dyn Fn() -> bool + Sync),
        keep: Keep<'_, T>,
    ) -> Option<T> {
        let rules = graph.game().position.rules();
        if self.rules.replace(rules) != Some(rules) {
            self.table.forget();
        }
        let shared = Mutex::new(Shared { graph, keep, taken: Vec::new(), ending: None });
        let run = Run { shared, changed: Condvar::new(), is_over: AtomicBool::new(false) };
        let must_stop = &|| run.is_over.load(Relaxed) || must_stop();
        let (table, networks, leaf_nodes) = (&self.table, &self.networks, self.leaf_nodes);
        let mut provers = self.solvers.iter_mut().map(|solver| Prover {
            solver,
            table,
            networks,
            leaf_nodes,
            must_stop,
            uncounted: Effort::default(),
        });
        system::scope(|scope| {
            let own = provers.next();
            for prover in provers {
                // If the system refuses a thread, the others do its share.
                let _ = system::spawn_in(scope, "prove", || run.serve(prover));
            }
            own.into_iter().for_each(|prover| run.serve(prover));
        });
        run.shared.into_inner().expect(NO_PANIC).ending
    }
}

impl<'a, T> Run<'a, T> {
    fn serve(&self, mut prover: Prover) {
        while !(prover.must_stop)()
            && let Some((leaf, problem, prediction)) = self.take()
            && let Some(answer) = prover.attempt(problem, prediction)
        {
            for (position, target, hint) in self.hand_in(leaf, &answer) {
                if !prover.recall(&position, target, hint) {
                    break;
                }
            }
        }
        let _shared = self.lock();
        self.is_over.store(true, Relaxed);
        self.changed.notify_all();
    }

    /// The first leaf that no thread has. If all are taken, it waits for their answers.
    fn take(&self) -> Option<(Guess, Problem, Prediction)> {
        let mut shared = self.lock();
        while !self.is_over.load(Relaxed) && shared.graph.ensure_consistent().is_ok() {
            let free = open_leaves(shared.graph).find(|(leaf, _)| !shared.taken.contains(&leaf.id));
            if let Some((leaf, problem)) = free {
                shared.taken.push(leaf.id);
                let prediction = prediction(shared.graph, leaf, &problem);
                return Some((leaf, problem, prediction));
            }
            if shared.taken.is_empty() {
                break;
            }
            shared = self.changed.wait(shared).expect(NO_PANIC);
        }
        None
    }

    /// Gives the problems above `leaf` that `answer` has settled, from the bottom up.
    fn hand_in(&self, leaf: Guess, answer: &Answer) -> Vec<(Position, Target, Hint)> {
        let Shared { graph, keep, taken, ending } = &mut *self.lock();
        taken.retain(|&id| id != leaf.id);
        self.changed.notify_all();
        if ending.is_none() {
            *ending = keep(graph, answer).break_value();
        }
        if ending.is_some() {
            self.is_over.store(true, Relaxed);
            return Vec::new();
        }
        graph.add(answer);
        let above = graph.path_to(&answer.problem).into_iter().rev();
        above
            .map_while(|(position, id, _)| {
                let node = &graph[id];
                let Standing::Settled(is_hopeful) = node.standing else { return None };
                let expected = NodeType::cut_if(is_hopeful);
                Some((position, node.target, Hint { expected, spent: node.spent() }))
            })
            .collect()
    }

    fn lock(&self) -> MutexGuard<'_, Shared<'a, T>> {
        self.shared.lock().expect(NO_PANIC)
    }
}

/// A leaf's own estimate says more than the guess at the root does.
fn prediction(graph: &Graph, leaf: Guess, problem: &Problem) -> Prediction {
    let needed = graph.needed(problem.game.position.side_to_move(), problem.target);
    let estimate = graph.standing_at(leaf.id).estimate();
    let is_hopeful = estimate.map_or(leaf.is_hopeful, |it| it > needed);
    Prediction { expected: NodeType::cut_if(is_hopeful), needed }
}
