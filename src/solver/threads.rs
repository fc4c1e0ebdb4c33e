//! Answers one question on as many threads as it is worth.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::kernel::{Bound, Kernel, Task};
use super::search::POLL_NODES;
use super::search::team::Marks;
use super::table::Lane;
use crate::system::{self, Stop};

/// The nodes that a question gets on one thread, before others are started for it.
const SOLO_NODES: u64 = 1024;

/// Does `task` unless `stop` ends it, and adds the work to `nodes`.
pub fn ask(
    kernel: &dyn Kernel,
    task: Task,
    threads: NonZeroUsize,
    nodes: &mut u64,
    stop: Stop,
) -> Option<Bound> {
    if !system::HAS_THREADS || threads == NonZeroUsize::MIN {
        return kernel.search(task, nodes, stop);
    }
    let solo_end = *nodes + SOLO_NODES;
    let mut is_stopped = false;
    let bound = kernel.search(task, nodes, &mut |nodes| {
        is_stopped = stop(nodes);
        is_stopped || nodes >= solo_end
    });
    if bound.is_some() || is_stopped { bound } else { ask_team(kernel, task, threads, nodes, stop) }
}

/// Starts every thread on `task`. The first to end, for either reason, ends them all.
fn ask_team(
    kernel: &dyn Kernel,
    task: Task,
    threads: NonZeroUsize,
    nodes: &mut u64,
    stop: Stop,
) -> Option<Bound> {
    let marks = Marks::new();
    let task = Task { marks: Some(&marks), ..task };
    let ending = OnceLock::new();
    let team_nodes = AtomicU64::new(*nodes);
    let work = |index: usize, stop: Stop| {
        let task = Task { lane: Lane::new(index, threads.get()), ..task };
        let mut own_nodes = 0;
        let bound = kernel.search(task, &mut own_nodes, &mut |_| {
            let total = team_nodes.fetch_add(POLL_NODES, Relaxed) + POLL_NODES;
            ending.get().is_some() || stop(total)
        });
        team_nodes.fetch_add(own_nodes % POLL_NODES, Relaxed);
        ending.get_or_init(|| bound);
    };
    let work = &work;
    system::scope(|scope| {
        for index in 1..threads.get() {
            // Starting many threads takes long enough to miss a deadline.
            if ending.get().is_some() || stop(team_nodes.load(Relaxed)) {
                ending.get_or_init(|| None);
                return;
            }
            // If the system refuses a thread, the others do its share.
            let _ = system::spawn_in(scope, "solve", move || work(index, &mut |_| false));
        }
        work(0, stop);
    });
    *nodes = team_nodes.into_inner();
    ending.into_inner().flatten()
}
