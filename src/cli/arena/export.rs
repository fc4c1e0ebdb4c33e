//! `arena export`: the games of journals, for other programs.

use std::path::{Path, PathBuf};

use super::{Status, console, read_games};
use crate::arena::journal::Journal;
use crate::arena::report::{move_list, pgn};
use crate::arena::tournament::Tally;
use crate::formats::{Conventions, format_line};

const EXAMPLES: &str = "\
Examples:
  arena export run.jsonl > games.pgn
  arena export run.jsonl --format moves | fourfold review";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that `arena run --out` wrote
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
    /// How games are written
    #[arg(long, value_name = "NAME", default_value = "pgn")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Portable Game Notation, with scores, depths and times
    Pgn,
    /// A game on each line, as `fourfold review` and `fourfold solve` read them
    Moves,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    // A bad journal must not leave what looks like a whole export.
    let texts = args.journals.iter().map(|path| export(path, args.format));
    texts.collect::<anyhow::Result<Vec<_>>>()?.iter().flatten().try_for_each(console::print)?;
    Ok(Status::Success)
}

/// The text for one journal, in pieces.
fn export(path: &Path, format: Format) -> anyhow::Result<Vec<String>> {
    let mut journal = Journal::open(path)?;
    let header = journal.header.clone();
    let (mut tally, mut games) = (Tally::new(&header.tournament), Vec::new());
    read_games(&mut journal, |game| {
        let checked = tally.add(game)?;
        let text = match format {
            Format::Pgn => pgn(&checked, header.started),
            Format::Moves => move_list(&checked),
        };
        // The order of the schedule, whatever the order of finishing.
        let [first, second] = checked.players;
        games.push(((game.round, first.min(second), first.max(second), first), text));
        Ok(())
    })?;
    games.sort_unstable();
    let conventions =
        Conventions { swap_rule: header.tournament.swap, ..header.tournament.rules.into() };
    let heading = (format == Format::Moves).then(|| format_line(conventions) + "\n");
    Ok(heading.into_iter().chain(games.into_iter().map(|(_, text)| text)).collect())
}
