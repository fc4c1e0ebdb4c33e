//! The arena's own cost: games a second between two `random` players, and its peak memory.
//!
//! `cargo bench --bench arena [-- GAMES...]`

#[path = "support/memory.rs"]
mod memory;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::ensure;

use memory::peak_mib;

const DEFAULT_GAMES: [u32; 2] = [10_000, 100_000];
/// Enough to show that the benchmark works, when `cargo test` runs it.
const TRIAL_GAMES: u32 = 20;
const CONCURRENCY: &str = "2";
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

fn main() -> anyhow::Result<()> {
    let mut sizes: Vec<u32> = env::args().filter_map(|word| word.parse().ok()).collect();
    if !env::args().any(|word| word == "--bench") {
        sizes = vec![TRIAL_GAMES];
    } else if sizes.is_empty() {
        sizes = DEFAULT_GAMES.to_vec();
    }
    println!("random against random on 7x6, concurrency {CONCURRENCY}, with a journal");
    println!("{:>8} {:>9} {:>9} {:>9}", "games", "seconds", "games/s", "peak MiB");
    sizes.into_iter().try_for_each(measure)
}

fn measure(games: u32) -> anyhow::Result<()> {
    let directory = tempfile::tempdir()?;
    let rounds = games.div_ceil(2);
    let start = Instant::now();
    let mut arena = Command::new(env!("CARGO_BIN_EXE_arena"))
        .args([
            "run",
            "random",
            "random",
            "--concurrency",
            CONCURRENCY,
            "--rounds",
            &rounds.to_string(),
        ])
        .args(["--openings", concat!(env!("CARGO_MANIFEST_DIR"), "/positions/7x6/openings.txt")])
        .args(["--out", "run.jsonl"])
        .current_dir(directory.path())
        .stdout(Stdio::null())
        .spawn()?;
    let mut peak = None;
    while arena.try_wait()?.is_none() {
        peak = peak_mib(arena.id()).or(peak);
        thread::sleep(SAMPLE_INTERVAL);
    }
    let seconds = start.elapsed().as_secs_f64();
    ensure!(arena.wait()?.success(), "the arena failed");

    let games = 2 * rounds;
    let peak = peak.map_or("unknown".to_owned(), |peak| format!("{peak:.1}"));
    println!("{games:>8} {seconds:>9.1} {:>9.0} {peak:>9}", f64::from(games) / seconds);
    Ok(())
}
