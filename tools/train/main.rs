//! Makes a network for all boards, from self-play and the solver's proofs.
//!
//! Each round plays games and solves positions with the latest network. The evaluator then learns
//! from the recent games, and the planner from the solver's recent records.

mod archive;
mod boards;
mod checkpoint;
mod evaluator;
mod game;
mod index;
mod learner;
mod plan;
mod planner;
mod recording;
mod run;
mod sample;
mod self_play;
#[cfg(test)]
mod tests;
mod trainer;
mod units;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Parser;
use fourfold::system::files::write_atomically;
use rayon::ThreadPoolBuilder;

use checkpoint::Checkpoint;
use plan::Plan;
use run::Run;

#[derive(Parser)]
#[command(about = "Trains a network for fourfold's EvalFile option")]
#[command(after_help = "Example:\n  cargo run --release --bin train -- --size 10x6 10x6.net")]
struct Arguments {
    /// The network to write, after every round. FILE.checkpoint and FILE.records let a stopped run resume
    file: PathBuf,
    #[command(flatten)]
    plan: plan::Flags,
    /// Write the mean of the new weights and those of --start, which cancels much of their noise
    #[arg(long, requires = "start")]
    average: bool,
    /// Threads that play and solve. The result does not depend on it
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
}

fn main() -> anyhow::Result<()> {
    train(Arguments::parse())
}

fn train(Arguments { file, plan, average, threads }: Arguments) -> anyhow::Result<()> {
    let (plan, pool) = (Plan::new(plan)?, ThreadPoolBuilder::new().num_threads(threads.get()));
    let [path, records] = ["checkpoint", "records"].map(|it| file.with_added_extension(it));
    let named = |path: &PathBuf| path.display().to_string();
    ensure!(path.exists() || !file.exists(), "{}: the file exists already", named(&file));
    let (mut run, pool) = (Run::new(&plan), pool.build()?);
    if path.exists() {
        run.state = Checkpoint::open(&path, &plan.fingerprint()).with_context(|| named(&path))?;
    }
    if run.state.round < plan.settings.rounds {
        run.state.archive.check(&records)?;
    }
    loop {
        if run.state.round > 0 {
            let bytes = if average { run.averaged() } else { run.parameters() }.encode();
            write_atomically(&file, |out| out.write_all(&bytes)).with_context(|| named(&file))?;
        }
        if run.state.round == plan.settings.rounds {
            run.state.archive.remove(&records);
            return Ok(());
        }
        let summary = pool.install(|| run.play_round(&records))?;
        run.state.save(&path).with_context(|| named(&path))?;
        run.state.archive.tidy(&records);
        eprintln!("round {} of {}: {summary}", run.state.round, plan.settings.rounds);
    }
}
