//! The workloads. A small one is many tiny calls on 7x6, and shows the cost of a call. A large one has
//! a larger board, with harder positions or wider limits.

use std::ops::RangeInclusive;

use anyhow::ensure;
use fourfold::engine::generate::Walks;

use crate::job::{Job, Task};

const SEED: u64 = 2718;
/// The calls in the small and the large workload of each level. Higher levels take longer for each.
const LEVEL_CALLS: [(usize, usize); 10] = [
    (500, 500),
    (500, 500),
    (500, 500),
    (500, 400),
    (500, 200),
    (500, 100),
    (500, 40),
    (300, 6),
    (200, 3),
    (300, 4),
];

pub struct Workload {
    pub name: String,
    pub calls: usize,
    task: Task,
    size: &'static str,
    /// The discs in its positions.
    plies: RangeInclusive<usize>,
}

fn all() -> Vec<Workload> {
    let play = |strategy, level, depth, nodes| Task::Move { strategy, level, depth, nodes };
    let level = |level, nodes| play("best", level, None, Some(nodes));
    let depth = |depth| play("best", 10, Some(depth), None);
    let mcts = |nodes| play("mcts", 10, None, Some(nodes));
    let new = |name: &str, task, size, plies, calls| Workload {
        name: name.to_owned(),
        calls,
        task,
        size,
        plies,
    };
    let mut all = vec![
        new("solve-small", Task::Solve, "7x6", 26..=34, 2000),
        new("solve-large", Task::Solve, "8x7", 18..=22, 20),
        new("scores-small", Task::Scores, "7x6", 26..=34, 1000),
        new("scores-large", Task::Scores, "8x7", 22..=26, 10),
        new("analyze-small", Task::Analyze { nodes: 1000 }, "7x6", 26..=34, 500),
        new("analyze-large", Task::Analyze { nodes: 100_000 }, "9x7", 4..=10, 4),
        new("review-small", Task::Review { nodes: 100 }, "7x6", 4..=4, 100),
        new("review-large", Task::Review { nodes: 10_000 }, "9x7", 20..=20, 2),
    ];
    for (number, (small, large)) in (1..).zip(LEVEL_CALLS) {
        let name = |size| format!("level-{number}-{size}");
        all.push(new(&name("small"), level(number, 1000), "7x6", 26..=34, small));
        all.push(new(&name("large"), level(number, 100_000), "9x7", 4..=10, large));
    }
    all.extend([
        new("depth-small", depth(2), "7x6", 8..=20, 1000),
        new("depth-large", depth(11), "9x7", 4..=10, 4),
        new("mcts-small", mcts(20), "7x6", 8..=20, 1000),
        new("mcts-large", mcts(20_000), "9x7", 4..=10, 4),
        new("generate-small", Task::Suite, "7x6", 0..=0, 1000),
        new("generate-large", Task::Openings, "9x7", 0..=0, 50),
        new("generate-data", Task::DataSet, "7x6", 0..=0, 300),
        new("grade-small", Task::Grade, "7x6", 0..=0, 300),
        new("perft-small", Task::Perft { depth: 3 }, "7x6", 8..=20, 100),
        new("perft-large-7x6", Task::Perft { depth: 10 }, "7x6", 2..=4, 4),
        new("perft-large-10x7", Task::Perft { depth: 8 }, "10x7", 2..=4, 10),
    ]);
    all
}

/// The workloads that have any of `names` as whole words of theirs, or with no names all of them.
pub fn named(names: &[String]) -> anyhow::Result<Vec<Workload>> {
    let fits = |it: &Workload, name| format!("-{}-", it.name).contains(&format!("-{name}-"));
    let mut workloads = all();
    for name in names {
        ensure!(workloads.iter().any(|it| fits(it, name)), "no workload is named {name}");
    }
    workloads.retain(|it| names.is_empty() || names.iter().any(|name| fits(it, name)));
    Ok(workloads)
}

impl Workload {
    pub fn job(&self, calls: usize) -> Job {
        let rules = self.size.parse().expect("the size is valid");
        let games = match self.task {
            Task::Suite | Task::Openings | Task::DataSet | Task::Grade => Vec::new(),
            _ => Walks::new(rules, self.plies.clone(), SEED).take(1 + calls).collect(),
        };
        Job { task: self.task, rules, seed: SEED, calls, games }
    }
}
