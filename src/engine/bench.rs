//! A fixed workload for the search and the solver. Its node count is a fingerprint of both.

use super::{Effort, Engine, Options};
use crate::board::{Position, Rules};
use crate::book::Books;
use crate::engine::limits::{Control, Limits, Proof};
use crate::system::{HashError, HashSize, Instant};

/// Small, because the bench also runs inside an engine that has tables of its own.
const HASH_MIB: usize = 4;

/// The size, whether diagonals win, the moves, and what to do there.
fn workload() -> [(&'static str, bool, &'static str, Limits); 10] {
    [
        ("7x6", true, "", Limits::depth(14)),
        ("7x6", true, "4453", Limits::depth(14)),
        ("8x8", true, "4554", Limits::depth(12)),
        ("9x7", true, "5546", Limits::depth(11)),
        ("7x6", false, "44", Limits::depth(12)),
        ("7x6", true, "444441", Limits::solve(Proof::Strong)),
        ("7x6", true, "43443555", Limits::solve(Proof::Strong)),
        ("6x5", true, "", Limits::solve(Proof::Weak)),
        // The search and the solver taking turns, as in a game.
        ("7x6", true, "3445533", Limits::nodes(500_000)),
        ("8x8", true, "4554455436633663", Limits::nodes(500_000)),
    ]
}

/// Runs the workload on one thread, and gives its nodes and time; `None` if `control` stops it.
pub fn bench(control: &Control) -> Result<Option<Effort>, HashError> {
    let hash = HashSize::from_mib(HASH_MIB)?;
    let mut engine = Engine::new(Options { hash, books: Books::None, ..Options::default() })?;
    engine.wipe_tables();
    let started = Instant::now();
    let mut nodes = 0;
    for (size, diagonals, moves, limits) in workload() {
        let rules = size.parse::<Rules>().expect("the size is supported").with_diagonals(diagonals);
        let position = Position::from_moves(rules, moves).expect("the moves are legal");
        engine.new_game();
        nodes += engine.search(&position, &limits, control, |_| {}).report.effort.nodes;
    }
    let effort = Effort { nodes, elapsed: started.elapsed(), ..Effort::default() };
    Ok((!control.is_stopped()).then_some(effort))
}
