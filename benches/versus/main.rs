//! Times `fourfold` and the `connect-four-ai` crate on the same positions, in one run.
//!
//! `fourfold` is a plain release build. The peer is built for this very CPU, which is its best case.
//! Each has one thread, keeps its table between positions, and times only its own solving.

#[path = "../../tests/common/mod.rs"]
mod common;
mod workload;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use clap::{CommandFactory, Parser, ValueEnum};

use workload::Workload;

/// Times fourfold against the connect-four-ai crate.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench versus --")]
#[command(after_help = "Example:\n  cargo bench --bench versus -- middle-medium begin-easy")]
struct Args {
    /// The workloads to run
    workloads: Vec<Workload>,
    /// The folder of 7x6 suites, such as Pascal Pons's under the same file names
    #[arg(long, value_name = "FOLDER", default_value = "positions/7x6")]
    suites: PathBuf,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The part of a `fourfold suite --json` summary that the peer prints too.
#[derive(serde::Deserialize)]
struct Summary {
    positions: usize,
    wrong: usize,
    seconds: f64,
    worst_seconds: f64,
    nodes: u64,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    if args.workloads.is_empty() {
        return Ok(Args::command().print_long_help()?);
    }
    let inputs = args.workloads.iter().map(|workload| workload.lines(&args.suites));
    let inputs = inputs.collect::<anyhow::Result<Vec<_>>>()?;
    let fourfold = build(&["--bin", "fourfold"], None)?;
    let peer_folder = concat!("--target-dir=", env!("CARGO_TARGET_TMPDIR"), "/native");
    let peer = build(&["--example", "peer", peer_folder], Some("-Ctarget-cpu=native"))?;

    print_row(["workload", "solver", "seconds", "mean ms", "worst ms", "nodes"].map(String::from));
    for (&workload, lines) in args.workloads.iter().zip(&inputs) {
        let name = workload.to_possible_value().context("a workload has a name")?;
        let name = name.get_name();
        let ours = measure(&fourfold, &["suite", "--hash", "256", "--json", "-"], workload, lines)?;
        print_summary(name, "fourfold", &ours);
        let theirs = measure(&peer, &[], workload, lines)?;
        print_summary(name, "connect-four-ai", &theirs);
        print_ratios(name, &ours, &theirs);
    }
    Ok(())
}

/// Builds one release program with exactly these compiler flags, and gives its path.
fn build(target: &[&str], rustflags: Option<&str>) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]).args(target);
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.envs(rustflags.map(|flags| ("RUSTFLAGS", flags)));
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cannot build {target:?}");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let executable = |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
    messages.flatten().filter_map(executable).last().context("cargo named no program")
}

/// Runs a solver, which must find every score in `lines`.
fn measure(
    program: &Path,
    args: &[&str],
    workload: Workload,
    lines: &[String],
) -> anyhow::Result<Summary> {
    let mut command = Command::new(program);
    command.args(args).args((!workload.uses_books()).then_some("--no-book"));
    let finished = common::run(command, lines.join("\n"));
    ensure!(finished.code == Some(0), "{} failed: {}", program.display(), finished.stderr);
    let summary: Summary = serde_json::from_str(&finished.stdout)?;
    let right = summary.positions - summary.wrong;
    ensure!(right == lines.len(), "{} got {right} of {} right", program.display(), lines.len());
    Ok(summary)
}

fn print_summary(workload: &str, solver: &str, summary: &Summary) {
    print_row([
        workload.to_owned(),
        solver.to_owned(),
        format!("{:.3}", summary.seconds),
        format!("{:.3}", 1e3 * summary.seconds / summary.positions as f64),
        format!("{:.3}", 1e3 * summary.worst_seconds),
        summary.nodes.to_string(),
    ]);
}

fn print_ratios(workload: &str, ours: &Summary, theirs: &Summary) {
    let ratio = |figure: fn(&Summary) -> f64| match figure(ours) {
        0.0 => "-".to_owned(),
        _ => format!("{:.2}x", figure(theirs) / figure(ours)),
    };
    print_row([
        workload.to_owned(),
        "ratio".to_owned(),
        ratio(|summary| summary.seconds),
        ratio(|summary| summary.seconds),
        ratio(|summary| summary.worst_seconds),
        ratio(|summary| summary.nodes as f64),
    ]);
}

fn print_row([workload, solver, seconds, mean, worst, nodes]: [String; 6]) {
    println!("{workload:<16} {solver:<16} {seconds:>9} {mean:>11} {worst:>11} {nodes:>12}");
}
