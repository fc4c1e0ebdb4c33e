//! `fourfold book build`: solves the deepest ply, and backs the scores up.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::work::Work;
use super::{create, depth, ensure_new, info};
use crate::book::{Books, Header, Key, Scores, Shard, Tree, encode};
use crate::cli::{Common, Status};

const MOST_SHARDS: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  fourfold book build --size 6x5 --depth 4 --output 6x5.book
  fourfold book build --size 6x5 --depth 4 --shard 1/2 --output first.shard
  fourfold book build --depth 8 --threads 2 --hash 4096 --output 7x6.book

Scores are kept in FILE.journal as they are found. After a kill, the same command resumes.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book to write, which must not exist
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The most discs in a position
    #[arg(long, value_name = "PLIES", value_parser = depth, allow_negative_numbers = true)]
    depth: usize,
    /// Solve only part I of N, for `book merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let rules = common.rules();
    let header =
        Header { rules, depth: args.depth.min(rules.cells()), is_shard: args.shard.is_some() };
    ensure_new(&args.output)?;
    let solver = common.solver()?.with_books(Books::None);
    let tree = Tree::new(rules, header.depth)?;
    let leaves = || tree.leaves(args.shard.unwrap_or(Shard::WHOLE));

    let mut work = Work::resume(&args.output, rules)?;
    work.solve(leaves().copied().collect(), solver, common)?;

    // The journal may hold more, from a run with other flags.
    let mut scores: Scores = leaves().map(Key::of).map(|key| (key, work.scores[&key])).collect();
    if !header.is_shard {
        tree.back_up(&mut scores);
    }
    let book = create(&args.output, &encode(header, &scores))?;
    work.finish()?;
    info::describe(&book, common)
}

fn shard(text: &str) -> Result<Shard, String> {
    let number = |text: &str| text.parse::<NonZeroUsize>().ok();
    match text.split_once('/').and_then(|(part, count)| number(part).zip(number(count))) {
        Some((part, count)) if part <= count && count.get() <= MOST_SHARDS => {
            Ok(Shard { index: part.get() - 1, count })
        }
        _ => Err(format!("write I/N, with I from 1 to N, and N at most {MOST_SHARDS}")),
    }
}
