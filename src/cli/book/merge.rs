//! `fourfold book merge`: joins shards, or whole books.

use std::path::PathBuf;

use anyhow::Context;

use super::{chosen, create, ensure_new, info};
use crate::book::merge;
use crate::cli::{Common, Status};

const EXAMPLES: &str = "\
Examples:
  fourfold book merge --output 6x5.book first.shard second.shard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Shards or books for the same rules, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The book to write, which must not exist
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    ensure_new(&args.output)?;
    let books = args.files.iter().map(|file| chosen(Some(file), common));
    let books = books.collect::<anyhow::Result<Vec<_>>>()?;
    let (first, others) = books.split_first().context("there is nothing to merge")?;
    info::describe(&create(&args.output, &merge(first, others)?)?, common)
}
