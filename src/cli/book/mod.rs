//! `fourfold book`: makes, checks and describes opening books.

mod build;
mod deepen;
mod extend;
mod info;
mod merge;
mod verify;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};

use super::{Common, Status};
use crate::board::Position;
use crate::book::{Book, Entry, MAX_PLY};
use crate::solver::Solver;
use crate::system::files::{Asset, Choice, write_atomically};

const EXAMPLES: &str = "\
Examples:
  fourfold book info
  fourfold book build --size 6x5 --depth 4 --output 6x5.book
  fourfold book verify 6x5.book
  echo 33 | fourfold solve --size 6x5 --book 6x5.book";

#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    /// Solve every position to a depth, or one shard of them
    Build(build::Args),
    /// Join shards, whole books and proofs into one book
    Merge(merge::Args),
    /// Add the positions beyond a book's depth that cost most to solve
    Extend(extend::Args),
    /// Add to a book's proof the moves that the solver would be slow to find
    Deepen(deepen::Args),
    /// Check that a book is whole and agrees with itself, and solve a sample again
    Verify(verify::Args),
    /// Describe a book, or the progress in a journal
    Info(info::Args),
}

pub fn run(command: &Command, common: &Common) -> anyhow::Result<Status> {
    match command {
        Command::Build(args) => build::run(args, common),
        Command::Merge(args) => merge::run(args, common),
        Command::Extend(args) => extend::run(args, common),
        Command::Deepen(args) => deepen::run(args, common),
        Command::Verify(args) => verify::run(args, common),
        Command::Info(args) => info::run(args, common),
    }
}

/// The book in `file`, or else the one that the common flags choose.
fn chosen(file: Option<&Path>, common: &Common) -> anyhow::Result<Book> {
    let Some(book) = file.map(Book::open_any).transpose()?.or(common.book.clone()) else {
        let (books, rules) = (common.books(), common.rules()?);
        let book = books.for_rules(rules).cloned();
        return book.with_context(|| format!("there is no book for {rules}: name a file"));
    };
    fitting(book, common)
}

/// A book names its own rules, so the flags need not; but they must not name others.
fn fitting(book: Book, common: &Common) -> anyhow::Result<Book> {
    book.ensure_rules(common.rules.over(book.rules())?)?;
    Ok(book)
}

/// A book may stand for days of work, so none is replaced.
fn ensure_new(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.exists(), "{} exists already: remove it, or choose another name", path.display());
    Ok(())
}

/// Writes a new book. The name is checked again, since the first check may be days old.
fn create(path: &Path, bytes: &[u8]) -> anyhow::Result<Book> {
    ensure_new(path)?;
    save(path, bytes)
}

/// Writes `bytes` in the place of `book`, unless its file has changed since it was read.
fn replace(book: &Book, bytes: &[u8]) -> anyhow::Result<Book> {
    let path = book.path();
    ensure!(
        Book::open_any(path)? == *book,
        "{} has changed meanwhile: the same command goes on with it as it is now",
        path.display()
    );
    save(path, bytes)
}

/// Writes a book and reads it back, so that its journal outlives any failure of either.
fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<Book> {
    let written = write_atomically(path, |file| file.write_all(bytes));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Book::open_any(path)?)
}

/// The score of `position`, or if that `is_weak` only who wins it.
fn solve(solver: &mut Solver, position: &Position, is_weak: bool) -> Entry {
    if is_weak { solver.solve_weak(position).into() } else { solver.solve(position).into() }
}

fn depth(text: &str) -> Result<usize, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_PLY);
    depth.ok_or_else(|| format!("give 0 to {MAX_PLY} plies"))
}
