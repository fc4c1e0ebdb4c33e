//! `fourfold book merge`: joins shards, whole books and proofs.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{chosen, create, ensure_new, fitting, info};
use crate::book::{Book, Books, merge};
use crate::cli::{Common, Status};
use crate::prove::ProofTree;

const EXAMPLES: &str = "\
Examples:
  fourfold book merge --output 6x5.book first.shard second.shard
  fourfold book merge --output 9x5.book 9x5-weak.book proofs/9x5.proof";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Shards, books, or proofs whose names end in .proof, for the same rules and in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The book to write, which must not exist
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    ensure_new(&args.output)?;
    let books = args.files.iter().map(|file| open(file, common));
    let books = books.collect::<anyhow::Result<Vec<_>>>()?;
    let (first, others) = books.split_first().context("there is nothing to merge")?;
    info::describe(&create(&args.output, &merge(first, others)?)?, common)
}

fn open(file: &Path, common: &Common) -> anyhow::Result<Book> {
    if file.extension().is_none_or(|it| it != "proof") {
        return chosen(Some(file), common);
    }
    fitting(ProofTree::open(file)?.book(&Books::None), common)
}
