//! `arena resume`: plays the games that a journal lacks, and extends it by more rounds.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::ensure;

use super::director::{Director, OutputArgs, parse_concurrency};
use super::openings::OpeningArgs;
use super::{Status, console};
use crate::arena::config::Tournament;
use crate::arena::journal::{Journal, Writer};
use crate::arena::tournament::{Tally, try_engines};
use crate::system::files::Create;

const EXAMPLES: &str = "\
Examples:
  arena resume run.jsonl --concurrency 4
  arena resume run.jsonl --rounds 500";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("openings", |openings| openings.requires("rounds").help(
    "A file of positions for the new rounds [default: as in the first run]"
)))]
pub struct Args {
    /// The file that `arena run --out` wrote
    journal: PathBuf,
    /// Extend the run to this many rounds in all
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Games to play at the same time [default: as in the first run]
    #[arg(long, value_name = "N", value_parser = parse_concurrency)]
    concurrency: Option<NonZeroUsize>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut journal = Journal::open(&args.journal)?;
    let writer = Writer::lock(&args.journal, Create::Never)?;
    let (mut header, mut text) = (journal.header.clone(), journal.header_line.clone());
    let had = header.tournament.rounds;
    let rounds = args.rounds.unwrap_or(had);
    ensure!(rounds >= had, "the run has {had} rounds already, and --rounds is its new total");

    // On another machine, the engines are looked for from here.
    let directory = if header.directory.is_dir() { header.directory.clone() } else { ".".into() };
    let Tournament { rules, swap, ref engines, .. } = header.tournament;
    let env = args.output.logging.environment((rules, swap), directory, engines, None)?;
    if rounds > had {
        header = args.openings.extend(header, rounds, &env)?;
        header.tournament.validate_openings()?;
        text = header.to_line()?;
    }

    let mut tally = Tally::new(&header.tournament);
    let torn = journal.read_games(|game, line| {
        text.extend([line, "\n"]);
        tally.add(game).map(drop)
    })?;
    // Windows cannot replace an open file.
    drop(journal);
    if let Some(place) = torn {
        console::warn(format_args!("{place}: the last line is torn, so its game is played again"));
    }

    let mut director = Director { header: &header, env: &env, tally, writer: None };
    if !director.is_over() {
        let builds = try_engines(&header.tournament.engines, &env, console::warn)?;
        for name in header.changed_engines(&builds) {
            console::warn(format_args!("{name} is not the build that played the earlier games"));
        }
    }
    let is_futile = rounds > had && director.is_decided();
    ensure!(!is_futile, "the SPRT has decided, so it would play no more rounds");
    director.writer = Some(writer.repair(&text)?);
    drop(text);
    director.play(args.concurrency.unwrap_or(header.concurrency), &args.output)
}
