//! `fourfold prove`: proves who wins, on this machine or on many, and checks the proof.

mod certify;
mod import;
mod jobs;
mod local;
mod status;
mod verify;
mod work;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Common, Output, Status};
use crate::board::Game;
use crate::prove::{Graph, Journal, JournalContents, Lines, ProofTreeError, Team};
use crate::system::files::{Choice, FileFault};

const EXAMPLES: &str = "\
Examples:
  fourfold prove --size 9x5 --hash 1024 --output 9x5.proof
  fourfold prove --size 12x5 --hash 16384 --time 8h --output 12x5.proof
  fourfold prove verify 9x5.proof
  fourfold prove jobs 12x5.proof | fourfold prove work | fourfold prove import 12x5.proof

Answers are kept in FILE.journal as they are found. After a kill, the same command resumes.
The exit code is 1 if the time ran out first.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    local: local::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say how far a proof is, and estimate the rest
    Status(status::Args),
    /// Print open jobs for `work`, neighbours together
    Jobs(jobs::Args),
    /// Answer the jobs on stdin
    Work(work::Args),
    /// Add answers to the journal, and write the proof once they suffice
    Import(import::Args),
    /// Check a proof's structure, and solve its leaves again
    Verify(verify::Args),
    /// Write a certificate, with which `fourfold-check` checks a proof without the solver
    Certify(certify::Args),
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    match &args.command {
        None => local::run(&args.local, &common.for_a_long_job()),
        Some(Command::Status(args)) => status::run(args, common),
        Some(Command::Jobs(args)) => jobs::run(args, common),
        // A scheduler starts a worker for each core.
        Some(Command::Work(args)) => work::run(args, common),
        Some(Command::Import(args)) => import::run(args, common),
        Some(Command::Certify(args)) => certify::run(args, common),
        Some(Command::Verify(args)) => verify::run(args, &common.for_a_long_job()),
    }
}

/// How small the pieces of a proof are.
#[derive(clap::Args)]
struct LeafArgs {
    /// Split a position that takes more nodes than this. More makes a smaller proof
    #[arg(long, value_name = "N", default_value = "1000000", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    leaf_nodes: u64,
}

impl LeafArgs {
    fn team(&self, common: &Common) -> anyhow::Result<Team> {
        Ok(Team::new(common.hash, common.threads(), common.networks(), self.leaf_nodes)?)
    }
}

/// A proof that has been begun.
#[derive(clap::Args)]
struct Begun {
    /// The proof as `--output` named it, or its journal
    file: PathBuf,
}

impl Begun {
    fn proof(&self) -> PathBuf {
        Journal::proof_of(&self.file)
    }

    fn journal(&self) -> anyhow::Result<PathBuf> {
        let journal = Journal::beside(&self.proof());
        let advice = if self.proof().exists() {
            "a finished proof needs none for `fourfold prove verify`"
        } else {
            "begin it with `fourfold prove --size WxH --time 0 --output FILE`"
        };
        ensure!(journal.exists(), "there is no {}: {advice}", journal.display());
        Ok(journal)
    }

    /// What the journal says. A run may be adding to it.
    fn peek(&self, common: &Common) -> anyhow::Result<Graph> {
        let path = self.journal()?;
        let contents = JournalContents::read(Lines::open(&path)?, &mut name_damage)?;
        ensure_flags_fit(contents.graph.game(), &path, common)?;
        Ok(contents.graph)
    }
}

fn name_damage(line: ProofTreeError) {
    Output::new(false).complain(format_args!("{line}; the line is left out"));
}

/// A file names its own rules, so the flags need not; but they must not name others.
fn ensure_flags_fit(game: &Game, path: &Path, common: &Common) -> anyhow::Result<()> {
    let rules = game.position.rules();
    FileFault::ensure_rules(rules, common.rules.over(rules)?).map_err(|fault| fault.at(path))?;
    Ok(common.networks().ensure_rules(rules)?)
}

/// The lines of the file at `path`, or of stdin for `-`.
fn lines_of(path: &Path) -> Result<Lines<'static>, ProofTreeError> {
    match path.to_str() {
        Some("-") => Ok(Lines::new("stdin".as_ref(), io::stdin().lock())),
        _ => Lines::open(path),
    }
}
