//! The command line: one file for each subcommand.

pub mod arena;
mod bench;
mod book;
mod commentary;
mod completions;
mod explain;
mod flags;
mod generate;
mod input;
mod output;
mod perft;
mod play;
mod progress;
mod prove;
mod request;
mod review;
mod solve;
mod standings;
mod suite;
mod why;

use std::ffi::OsString;
use std::io;

use clap::Parser;

use crate::engine::Engine;
use crate::protocol;
pub use flags::RulesArgs;
use flags::{BoardArgs, Common, FileArgs, LimitArgs};
use output::Output;

const EXAMPLES: &str = "\
Examples:
  fourfold play
  printf 'position moves 4453\\ngo depth 10\\n' | fourfold
  echo 4453 | fourfold solve --analyze
  fourfold review 4453622
  fourfold suite positions/7x6/middle-medium.txt
  fourfold perft --size 8x8 7

Exit codes: 0 success, 1 a wrong score, a bad line or an unfinished position, 2 a wrong call.";

/// An exact Connect Four solver and engine.
///
/// With no subcommand, it speaks a UCI-style protocol on stdin and stdout; type `help` there.
#[derive(Parser)]
#[command(name = "fourfold", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a game in the terminal, against a friend or the computer
    Play(play::Args),
    /// Print the exact score of each position in files or on stdin
    Solve(solve::Args),
    /// Grade each move of a game, or of the games in files
    Review(review::Args),
    /// Say why a position is won, lost or drawn
    Explain(explain::Args),
    /// Check the solver, or grade a player, against files of solved positions
    Suite(suite::Args),
    /// Make a solved suite, or balanced openings
    Generate(generate::Args),
    /// Make, check and describe opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Prove who wins a whole board, in steps that can be resumed, shared out and checked
    Prove(prove::Args),
    /// Count move sequences or distinct positions
    Perft(perft::Args),
    /// Run a fixed workload, and print its nodes and speed
    #[command(after_help = bench::EXAMPLES)]
    Bench,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// How a command ended, and its exit code. A command that returns an error was a wrong call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// A score was wrong, a line was bad or a position was unfinished. The other lines were done.
    BadData = 1,
    WrongCall = 2,
}

impl Status {
    /// The end of a command that had earned this status when it met `error`. A closed stdout is no
    /// failure, but it excuses none either.
    fn cut_short_by(self, error: anyhow::Error) -> anyhow::Result<Status> {
        let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if cause == Some(io::ErrorKind::BrokenPipe) { Ok(self) } else { Err(error) }
    }

    /// The end of a command that had earned this status, and has `printed` its last result.
    fn after(self, printed: anyhow::Result<()>) -> anyhow::Result<Status> {
        printed.map_or_else(|error| self.cut_short_by(error), |()| Ok(self))
    }
}

/// Runs the command that `args` give, after the program's name. Gives the exit code.
pub fn main(args: Vec<OsString>) -> u8 {
    // Describing every subcommand to clap would be a tenth of a plain engine's time to `readyok`.
    let is_plain = args.len() <= 1;
    let cli = if is_plain {
        Cli { command: None, common: Common::parse_from(args) }
    } else {
        Cli::parse_from(args)
    };
    let outcome = run(cli).or_else(|error| Status::Success.cut_short_by(error));
    let status = outcome.unwrap_or_else(|error| {
        Output::new(false).complain(format_args!("error: {error:#}"));
        Status::WrongCall
    });
    status as u8
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<Status> {
    // The others have rules of their own, or no use for a book.
    if let None | Some(Command::Solve(_) | Command::Suite(_) | Command::Generate(_)) = command {
        common.engine_options().ensure_rules(common.rules()?)?;
    }
    match command {
        None => {
            let engine = Engine::new(common.engine_options())?;
            protocol::serve(engine, common.conventions()?, io::stdin(), output::print_line)?;
            Ok(Status::Success)
        }
        Some(Command::Solve(args)) => solve::run(args, &common),
        Some(Command::Review(args)) => review::run(args, &common),
        Some(Command::Explain(args)) => explain::run(args, &common),
        Some(Command::Suite(args)) => suite::run(&args, &common),
        Some(Command::Generate(args)) => generate::run(&args, &common),
        Some(Command::Play(args)) => play::run(&args, &common),
        Some(Command::Book(command)) => book::run(&command, &common.for_a_long_job()),
        Some(Command::Prove(args)) => prove::run(&args, &common),
        Some(Command::Perft(args)) => perft::run(&args, &common),
        Some(Command::Bench) => bench::run(&common),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}
