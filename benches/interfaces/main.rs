//! Times each feature through each interface that users call, and checks that all answer alike.

mod command_line;
mod driver;
mod job;
mod library;
mod pipe;
mod protocol;
mod report;
mod workload;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Parser;

use driver::Driver;
use job::{Interface, Job};
use report::Row;

const AFTER_HELP: &str = "\
The features are solve, scores (of every column), analyze, review, level (level-1 to level-10),
depth, mcts, generate, grade and perft. Most have a small workload and a large one.

Without --python or --package, that interface is skipped if it is not in the default place.
Under `cargo test --bench interfaces`, each workload is cut to one call, which only checks answers.

Examples:
  cargo bench --bench interfaces -- --python target/venv/bin/python
  cargo bench --bench interfaces -- perft level-3 solve-large";

/// Times each feature through Rust, the command line, the protocol, Python and WebAssembly.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench interfaces --", after_help = AFTER_HELP)]
struct Args {
    /// Features, workloads, small or large [default: all]
    names: Vec<String>,
    /// A Python interpreter that has the package [default: python3]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// The npm package, once it is built [default: bindings/web]
    #[arg(long, value_name = "FOLDER")]
    package: Option<PathBuf>,
    /// Run the interfaces in turn this many times, and report the least times
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroUsize,
    /// `cargo bench` passes this, and `cargo test` does not.
    #[arg(long, hide = true)]
    bench: bool,
}

/// A column of the table. An interface that is not there is `None`.
type Column = (&'static str, Option<Box<dyn Interface>>);

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let workloads = workload::named(&args.names)?;
    let mut others: [Column; _] = [
        ("Command line", Some(Box::new(command_line::CommandLine))),
        ("Protocol", Some(Box::new(protocol::Protocol))),
        ("Python", start(args.python, "python3", Driver::python)?),
        ("WebAssembly", start(args.package, "bindings/web", Driver::node)?),
    ];
    let names = others.each_ref().map(|(name, _)| *name);
    report::print_heading(&names);
    let mut rows = Vec::new();
    for workload in workloads {
        let (calls, rounds) = if args.bench { (workload.calls, args.rounds.get()) } else { (1, 1) };
        let row = measure(&workload.name, &workload.job(calls), &mut others, rounds);
        let row = row.context(workload.name)?;
        println!("{row}");
        rows.push(row);
    }
    report::print_perft_nodes(&rows);
    report::print_worst_gaps(&names, &rows);
    Ok(())
}

/// The interface at `place`, which must work, or else the one at `usual` if there is one.
fn start(
    place: Option<PathBuf>,
    usual: &str,
    start: fn(PathBuf) -> anyhow::Result<Driver>,
) -> anyhow::Result<Option<Box<dyn Interface>>> {
    let driver = match place {
        Some(place) => Some(start(place)?),
        None => start(usual.into()).inspect_err(|error| eprintln!("skipped: {error:#}")).ok(),
    };
    Ok(driver.map(|driver| Box::new(driver) as _))
}

fn measure(name: &str, job: &Job, others: &mut [Column], rounds: usize) -> anyhow::Result<Row> {
    let mut row = Row::new(name, job, others.iter().map(|(_, it)| it.is_some()));
    for _ in 0..rounds {
        let expected = library::run(job)?;
        row.note_rust(&expected);
        for (index, (name, interface)) in others.iter_mut().enumerate() {
            let Some(interface) = interface else { continue };
            let Some(run) = interface.run(job).context(*name)? else { continue };
            ensure!(run.answers.len() == expected.answers.len(), "{name} has too few answers");
            for (call, answers) in run.answers.iter().zip(&expected.answers).enumerate() {
                let [found, wanted] = [answers.0, answers.1].map(|it| job.task.essence(it));
                let game = job.games.get(call).map_or(String::new(), |it| format!(" to {it}"));
                ensure!(found == wanted, "answer {call}{game}:\n{name}: {found}\nRust: {wanted}");
            }
            row.note(index, run.seconds);
        }
    }
    Ok(row)
}
