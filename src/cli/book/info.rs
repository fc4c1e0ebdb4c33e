//! `fourfold book info`: describes a book.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::chosen;
use crate::board::Verdict;
use crate::book::{Book, Header, VERSION};
use crate::cli::{Common, Output, Status};

const EXAMPLES: &str = "\
Examples:
  fourfold book info
  fourfold book info --json books/7x6.book

A position and its mirror image count as one. Results are for the side to move.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A book or a shard [default: the embedded book for the board]
    file: Option<PathBuf>,
}

#[derive(Serialize)]
struct Description {
    file: String,
    version: u8,
    rules: String,
    depth: usize,
    shard: bool,
    positions: usize,
    bytes: usize,
    plies: Vec<Tally>,
}

#[derive(Serialize)]
struct Tally {
    ply: usize,
    positions: usize,
    won: usize,
    drawn: usize,
    lost: usize,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    describe(&chosen(args.file.as_deref(), common)?, common)
}

pub fn describe(book: &Book, common: &Common) -> anyhow::Result<Status> {
    Output::new(common.json).result(&Description::of(book))?;
    Ok(Status::Success)
}

impl Description {
    fn of(book: &Book) -> Description {
        let Header { rules, depth, is_shard } = book.header();
        let plies = (0..book.plies()).map(|ply| Tally::of(book, ply));
        Description {
            file: book.path().display().to_string(),
            version: VERSION,
            rules: rules.to_string(),
            depth,
            shard: is_shard,
            positions: book.entries().count(),
            bytes: book.bytes().len(),
            plies: plies.filter(|tally| tally.positions > 0).collect(),
        }
    }
}

impl Tally {
    fn of(book: &Book, ply: usize) -> Tally {
        let [won, drawn, lost] = [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| {
            book.entries_at(ply).filter(|(_, score)| score.verdict() == verdict).count()
        });
        Tally { ply, positions: won + drawn + lost, won, drawn, lost }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { file, version, rules, depth, shard, positions, bytes, plies } = self;
        let extent = if *shard { "a shard of" } else { "complete to" };
        writeln!(f, "{file}: {rules}, {extent} ply {depth}")?;
        writeln!(f, "{positions} positions in {bytes} bytes, format version {version}")?;
        write!(f, "ply  positions      won    drawn     lost")?;
        plies.iter().try_for_each(|Tally { ply, positions, won, drawn, lost }| {
            write!(f, "\n{ply:>3} {positions:>10} {won:>8} {drawn:>8} {lost:>8}")
        })
    }
}
