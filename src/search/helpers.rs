//! Threads that search the same root, and help only by filling the shared table (lazy SMP).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::iteration::Iteration;
use super::tree::Stopped;
use super::worker::Worker;
use crate::system;

/// Runs `main` on this thread, with one more thread for each of `helpers`. They add their nodes to
/// `helper_nodes` as they go.
pub fn search_with_helpers(
    main: Iteration<'_>,
    helpers: &mut [Worker],
    helper_nodes: &AtomicU64,
) -> Result<(), Stopped> {
    let Iteration { depth, lines, entries, .. } = main;
    let (moves, is_over) = (&main.moves.clone(), &AtomicBool::new(false));
    let help = move |index: usize, worker: &mut Worker| {
        let (mut moves, mut counted) = (moves.clone(), worker.nodes);
        let must_stop = &mut |nodes: u64| {
            helper_nodes.fetch_add(nodes - counted, Ordering::Relaxed);
            counted = nodes;
            is_over.load(Ordering::Relaxed)
        };
        // Half of the helpers work a ply ahead, which keeps the threads out of step.
        for depth in depth + index % 2..=moves.position.empty_cells() {
            let moves = &mut moves;
            let iteration = Iteration { moves, depth, lines, entries, worker, must_stop };
            if iteration.search().is_err() {
                break;
            }
            moves.rank();
        }
    };
    system::scope(|scope| {
        for (index, worker) in helpers.iter_mut().enumerate() {
            // Starting many threads takes long enough to miss a deadline.
            if (main.must_stop)(main.worker.nodes) {
                break;
            }
            // If the system has no thread to give, the search is only slower.
            let _ = system::spawn_in(scope, "search", move || help(index, worker));
        }
        let result = main.search();
        is_over.store(true, Ordering::Relaxed);
        result
    })
}
