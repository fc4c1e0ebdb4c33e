//! `fourfold book extend`: adds the positions beyond a book that look costliest to solve.

use std::path::PathBuf;

use anyhow::ensure;

use super::work::Work;
use super::{chosen, depth, info, save};
use crate::book::{Book, Books, Key, costliest, encode};
use crate::cli::{Common, Status};

/// Each ply is cheaper than the last, so that later ones rarely have the costliest positions.
const PLIES_BEYOND: usize = 2;

const EXAMPLES: &str = "\
Examples:
  fourfold book extend --count 100 6x5.book
  fourfold book extend --count 20000 --depth 11 --threads 2 --hash 4096 7x6.book

Each run goes on where the last ended. After a kill, the same command resumes from FILE.journal.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book, which is replaced once all the positions are solved
    file: PathBuf,
    /// The number of positions to add
    #[arg(long, value_name = "N")]
    count: usize,
    /// The most discs in an added position [default: 2 more than the book's depth]
    #[arg(long, value_name = "PLIES", value_parser = depth, allow_negative_numbers = true)]
    depth: Option<usize>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let book = chosen(Some(&args.file), common)?.whole()?;
    let header = book.header();
    let depth = args.depth.unwrap_or(Key::MAX_PLY.min(header.depth + PLIES_BEYOND));
    ensure!(depth > header.depth, "the book is complete to ply {} already", header.depth);
    let solver = common.solver()?.with_books(Books::Custom(book.clone()));
    let mut wanted = costliest(&book, depth)?;
    wanted.truncate(args.count);

    let mut work = Work::resume(&args.file, header.rules)?;
    work.solve(wanted, solver, common)?;
    // Scores that a killed run with other flags has left are worth keeping too.
    work.scores.extend(book.entries());
    ensure!(
        Book::open_any(&args.file)? == book,
        "{} has changed meanwhile: the same command extends it as it is now",
        args.file.display()
    );
    let extended = save(&args.file, &encode(header, &work.scores))?;
    work.finish()?;
    info::describe(&extended, common)
}
