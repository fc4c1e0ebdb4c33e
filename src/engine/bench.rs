//! A fixed workload for the search and the solver. Its node count is a fingerprint of both.

use super::{Effort, Engine, Options};
use crate::board::{Position, Rules};
use crate::book::Books;
use crate::engine::limits::{Control, Limits, Proof};
use crate::system::{HashError, HashSize, Instant};

/// Small, because the bench also runs inside an engine that has tables of its own.
const HASH_MIB: usize = 4;

#[derive(Clone, Copy)]
enum Work {
    Depth(usize),
    Solve(Proof),
    /// The search and the solver taking turns, as in a game.
    Play(u64),
}

/// The size, whether diagonals win, the moves, and what to do there.
const WORKLOAD: [(&str, bool, &str, Work); 10] = [
    ("7x6", true, "", Work::Depth(14)),
    ("7x6", true, "4453", Work::Depth(14)),
    ("8x8", true, "4554", Work::Depth(12)),
    ("9x7", true, "5546", Work::Depth(11)),
    ("7x6", false, "44", Work::Depth(12)),
    ("7x6", true, "444441", Work::Solve(Proof::Strong)),
    ("7x6", true, "43443555", Work::Solve(Proof::Strong)),
    ("6x5", true, "", Work::Solve(Proof::Weak)),
    ("7x6", true, "3445533", Work::Play(500_000)),
    ("8x8", true, "4554455436633663", Work::Play(500_000)),
];

/// Runs the workload on one thread, and gives its nodes and time; `None` if `control` stops it.
pub fn bench(control: &Control) -> Result<Option<Effort>, HashError> {
    let hash = HashSize::from_mib(HASH_MIB)?;
    let mut engine = Engine::new(Options { hash, books: Books::None, ..Options::default() })?;
    engine.wipe_tables();
    let started = Instant::now();
    let mut nodes = 0;
    for (size, diagonals, moves, work) in WORKLOAD {
        let rules = size.parse::<Rules>().expect("the size is supported").with_diagonals(diagonals);
        let position = Position::from_moves(rules, moves).expect("the moves are legal");
        let limits = match work {
            Work::Depth(plies) => Limits::depth(plies),
            Work::Solve(proof) => Limits::solve(proof),
            Work::Play(nodes) => Limits::nodes(nodes),
        };
        engine.new_game();
        nodes += engine.search(&position, &limits, control, |_| {}).report.effort.nodes;
    }
    let effort = Effort { nodes, elapsed: started.elapsed(), ..Effort::default() };
    Ok((!control.is_stopped()).then_some(effort))
}
