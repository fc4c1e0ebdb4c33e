//! The command line of `arena`: one file for each subcommand.

mod check;
mod commentary;
mod console;
mod director;
mod event;
mod export;
mod foreign;
mod logging;
mod openings;
mod players;
mod rate;
mod report;
mod resume;
mod run;

use std::ffi::OsString;

use anyhow::anyhow;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::arena::engine::EngineError;
use crate::arena::game::GameRecord;
use crate::arena::journal::Journal;
use crate::cli::RulesArgs;

const EXAMPLES: &str = "\
Examples:
  arena run random naive minimax:depth=4 alphabeta:depth=8 mcts:nodes=5000 best
  arena run --engine cmd=./new --engine cmd=./old --each tc=2+0.02 --sprt elo0=0 elo1=5 --out run.jsonl
  arena rate agent.py proto=kaggle
  arena resume run.jsonl
  arena report run.jsonl --html report.html
  arena export run.jsonl > games.pgn
  arena check ./new

Exit codes: 0 success, 1 a failed check or a test still running, 2 an error, 130 interrupted.";

/// Plays Connect Four engines against each other, and says which is stronger and by how much.
#[derive(Parser)]
#[command(name = "arena", version, after_help = EXAMPLES)]
enum Command {
    /// Play a match or a tournament
    Run(run::Args),
    /// Rate a program against the levels of fourfold, on a fixed scale
    Rate(rate::Args),
    /// Play the games that a journal still lacks, or more rounds
    Resume(resume::Args),
    /// Show the results in a journal, in its shards, or in a pool of runs
    Report(report::Args),
    /// Print the games in journals as PGN, or as lists of moves
    Export(export::Args),
    /// Find where an engine breaks the protocol
    Check(check::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(arena completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// How a command ended, and its exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// A check failed, or a test has not ended.
    Unmet = 1,
    Error = 2,
    Interrupted = 130,
}

/// Runs the command that `args` give, after the program's name. Gives the exit code.
pub fn main(args: Vec<OsString>) -> u8 {
    let outcome = parse(&args).and_then(|command| match command {
        Command::Run(args) => run::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Resume(args) => resume::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Completions { shell } => completions(shell),
    });
    outcome.unwrap_or_else(|error| explain(&error)) as u8
}

fn parse(args: &[OsString]) -> anyhow::Result<Command> {
    Command::try_parse_from(args).map_err(|error| {
        let arena = Command::command();
        let advice = args.iter().find_map(|word| foreign::advice(word.to_str()?, &arena));
        match advice.filter(|_| error.kind() == ErrorKind::UnknownArgument) {
            Some(advice) => anyhow!(advice),
            None => error.exit(),
        }
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it never gets stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "arena", &mut script);
    console::print(String::from_utf8_lossy(&script))?;
    Ok(Status::Success)
}

/// Passes each whole game of `journal` to `accept`, for a command that only reads.
fn read_games(
    journal: &mut Journal,
    mut accept: impl FnMut(&GameRecord) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if let Some(place) = journal.read_games(|game, _| accept(game))? {
        console::warn(format_args!("{place}: the last line is torn, and is left out"));
    }
    Ok(())
}

fn explain(error: &anyhow::Error) -> Status {
    if let Some(EngineError::Halted) = error.downcast_ref() {
        console::note("interrupted");
        return Status::Interrupted;
    }
    console::note(format_args!("error: {error:#}"));
    Status::Error
}
