//! `fourfold book info`: describes a book, or the work in a journal.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::chosen;
use crate::board::Verdict;
use crate::book::{Book, Entry, Header, Journal, MAX_PLY, Progress, Stored, Work};
use crate::cli::{Common, Output, Status};

const EXAMPLES: &str = "\
Examples:
  fourfold book info
  fourfold book info --json books/7x6.book

A position and its mirror image count as one. Results are for the side to move.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A book, a shard or a journal [default: the embedded book for the board]
    file: Option<PathBuf>,
}

#[derive(Serialize)]
struct Description {
    file: String,
    version: u8,
    rules: String,
    depth: usize,
    shard: bool,
    weak: bool,
    positions: usize,
    bytes: usize,
    plies: Vec<Tally>,
    /// The positions in the book's proof.
    proof: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    journal: Option<Run>,
}

/// How far the last run in a journal has come.
#[derive(Serialize)]
struct Run {
    done: usize,
    /// Format version 1 does not say.
    total: Option<usize>,
}

#[derive(Default, Serialize)]
struct Tally {
    ply: usize,
    positions: usize,
    won: usize,
    drawn: usize,
    lost: usize,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    if let Some(path) = &args.file
        && let Some(work) = Journal::peek(path)?
    {
        Output::new(common.json).result(&Description::of_journal(path, &work))?;
        return Ok(Status::Success);
    }
    describe(&chosen(args.file.as_deref(), common)?, common)
}

pub fn describe(book: &Book, common: &Common) -> anyhow::Result<Status> {
    Output::new(common.json).result(&Description::of(book))?;
    Ok(Status::Success)
}

impl Description {
    fn of(book: &Book) -> Description {
        let Stored { header, version, bytes } = book.stored();
        let Header { rules, depth, is_shard, is_weak } = header;
        let plies = tally(book.results());
        Description {
            file: book.path().display().to_string(),
            version,
            rules: rules.to_string(),
            depth,
            shard: is_shard,
            weak: is_weak,
            positions: plies.iter().map(|tally| tally.positions).sum(),
            bytes,
            plies,
            proof: book.proof_length(),
            journal: None,
        }
    }

    fn of_journal(path: &Path, work: &Work) -> Description {
        let plies = tally(work.entries().map(|(slot, score)| (slot.ply, score)));
        let positions = plies.iter().map(|tally| tally.positions).sum();
        let (depth, run) = match work.progress {
            Some(Progress { depth, done, total }) => (depth, Run { done, total: Some(total) }),
            None => (plies.last().map_or(0, |it| it.ply), Run { done: positions, total: None }),
        };
        Description {
            file: path.display().to_string(),
            version: work.version,
            rules: work.slots.rules().to_string(),
            depth,
            shard: false,
            weak: work.entries().any(|(_, entry)| entry.score().is_none()),
            positions,
            bytes: work.bytes,
            plies,
            proof: 0,
            journal: Some(run),
        }
    }
}

/// The tally of each ply that is among `results`.
fn tally(results: impl Iterator<Item = (usize, Entry)>) -> Vec<Tally> {
    let mut plies: Vec<_> = (0..=MAX_PLY).map(|ply| Tally { ply, ..Tally::default() }).collect();
    results.for_each(|(ply, entry)| {
        let tally = &mut plies[ply];
        tally.positions += 1;
        match entry.bounds().verdict() {
            Some(Verdict::Win) => tally.won += 1,
            Some(Verdict::Draw) => tally.drawn += 1,
            Some(Verdict::Loss) => tally.lost += 1,
            None => {}
        }
    });
    plies.retain(|tally| tally.positions > 0);
    plies
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Run { done, total: Some(total) } => {
                let percent = (100 * done as u128).checked_div(total as u128).unwrap_or(100);
                write!(f, "{done} of {total} solved ({percent}%)")
            }
            Run { done, total: None } => write!(f, "{done} solved"),
        }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { file, version, rules, depth, positions, bytes, plies, proof, .. } = self;
        write!(f, "{file}: {rules}, {}", if self.weak { "weak, " } else { "" })?;
        match &self.journal {
            Some(run) => writeln!(f, "a journal to ply {depth}, {run}")?,
            None if self.shard => writeln!(f, "a shard of ply {depth}")?,
            None if *proof == 0 => writeln!(f, "complete to ply {depth}")?,
            None => writeln!(f, "complete to ply {depth}, and a proof with {proof} positions")?,
        }
        writeln!(f, "{positions} positions in {bytes} bytes, format version {version}")?;
        write!(f, "ply  positions      won    drawn     lost")?;
        plies.iter().try_for_each(|Tally { ply, positions, won, drawn, lost }| {
            write!(f, "\n{ply:>3} {positions:>10} {won:>8} {drawn:>8} {lost:>8}")
        })
    }
}
