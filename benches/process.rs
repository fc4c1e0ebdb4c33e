//! What a front end sees of the real binary: `cargo bench --bench process`.
//!
//! Prints each figure beside its target, and fails if a target is missed.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "support/memory.rs"]
mod memory;

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use common::Dialogue;

const SAMPLES: usize = 100;
const START_UP_TARGET: Duration = Duration::from_millis(20);
const STOP_TARGET: Duration = Duration::from_millis(5);
/// Over half of it is the program and its network, which processes share.
const MEMORY_ALLOWANCE_MIB: u64 = 24;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, on a build that the targets are not meant for.
    if !std::env::args().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut met = report_times("start-up to readyok", START_UP_TARGET, start_up);
    met &= report_times("stop during the first search", STOP_TARGET, first_stop);
    for go in ["go infinite", "go solve", "go depth 64", "perft 20"] {
        let mut engine = engine_on_hard_board(64, 1);
        met &= report_times(&format!("stop during {go}"), STOP_TARGET, || stop(&mut engine, go));
    }
    for (hash, threads) in [(1, 1), (64, 1), (256, 1), (256, 2)] {
        met &= report_memory(hash, threads);
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// An engine on the empty 8x8 board, where no search ends by itself.
fn engine_on_hard_board(hash: u64, threads: usize) -> Dialogue {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("setoption name Hash value {hash}"));
    engine.send(&format!("setoption name Threads value {threads}"));
    engine.send("setoption name Size value 8x8\nisready");
    assert_eq!(engine.line(), "readyok");
    engine
}

fn start_up() -> Duration {
    let start = Instant::now();
    let mut engine = Dialogue::start(&[]);
    engine.send("isready");
    engine.lines_until("readyok");
    start.elapsed()
}

/// With `Hash` never set, the tables get their memory during this search.
fn first_stop() -> Duration {
    let mut engine = Dialogue::start(&[]);
    engine.send("setoption name Size value 8x8\nisready");
    engine.lines_until("readyok");
    stop(&mut engine, "go solve")
}

fn stop(engine: &mut Dialogue, go: &str) -> Duration {
    engine.send(go);
    thread::sleep(Duration::from_millis(30));
    let start = Instant::now();
    engine.send("stop");
    // A stopped perft has no move to give, so the next command's answer marks its end.
    let is_search = go.starts_with("go");
    if !is_search {
        engine.send("query gameover");
    }
    engine.lines_until(if is_search { "bestmove" } else { "response" });
    start.elapsed()
}

/// The 95th percentile is held to the target, since the worst case is the scheduler's doing.
fn report_times(name: &str, target: Duration, measure: impl FnMut() -> Duration) -> bool {
    let mut times: Vec<Duration> = std::iter::repeat_with(measure).take(SAMPLES).collect();
    times.sort();
    let [median, high, worst] = [SAMPLES / 2, SAMPLES * 95 / 100, SAMPLES - 1].map(|at| times[at]);
    let figures = format!("median {median:.2?}, 95% {high:.2?}, worst {worst:.2?}");
    verdict(name, &figures, &format!("{target:?}"), high <= target)
}

fn report_memory(hash: u64, threads: usize) -> bool {
    let name = format!("peak memory, Hash {hash}, Threads {threads}");
    let mut engine = engine_on_hard_board(hash, threads);
    for go in ["go movetime 2000", "go solve movetime 2000"] {
        engine.send(go);
        engine.lines_until("bestmove");
    }
    let Some(peak) = memory::peak_mib(engine.id()) else {
        println!("{name}: not measured, as this system has no /proc");
        return true;
    };
    let target = hash + MEMORY_ALLOWANCE_MIB;
    let figures = format!("{peak:.1} MiB");
    verdict(&name, &figures, &format!("{target} MiB"), peak <= target as f64)
}

fn verdict(name: &str, figures: &str, target: &str, met: bool) -> bool {
    println!("{name}: {figures} (target {target}: {})", if met { "met" } else { "MISSED" });
    met
}
