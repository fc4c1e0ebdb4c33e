//! `fourfold book build`: solves the deepest ply, and backs the scores up.

use std::path::PathBuf;
use std::sync::Arc;

use super::{create, depth, ensure_new, info, solve};
use crate::book::{Books, Build, Journal, Slots, Tree};
use crate::cli::{Common, Output, Status};
use crate::solver::Solver;
use crate::system::Shard;

const MOST_SHARDS: u32 = 10_000;

const EXAMPLES: &str = "\
Examples:
  fourfold book build --size 6x5 --depth 4 --output 6x5.book
  fourfold book build --size 6x5 --depth 4 --shard 1/2 --output first.shard
  fourfold book build --size 7x7 --weak --depth 8 --hash 4096 --output 7x7.book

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
    /// Keep only who wins each position, which is far quicker to find than its score
    #[arg(long)]
    weak: bool,
    /// Solve only part I of N, for `book merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let rules = common.rules()?;
    ensure_new(&args.output)?;
    // Only weak solves share enough of their proofs to repay a table far beyond the cache.
    let solver = common.solver()?.with_books(Books::None).keeping_old_work(args.weak);
    let tree = Tree::new(&Slots::new(rules), args.depth.min(rules.cells()))?;
    let journal = Journal::beside(&args.output, rules)?;
    let build = Arc::new(Build::resume(tree, args.shard, args.weak, journal)?);
    solve_groups(&build, args.weak, solver, common)?;
    let book = create(&args.output, &build.to_bytes())?;
    build.finish()?;
    info::describe(&book, common)
}

fn solve_groups(
    build: &Arc<Build>,
    is_weak: bool,
    solver: Solver,
    common: &Common,
) -> anyhow::Result<()> {
    let output = Output::with_progress(common.json, || Some(build.positions() as u64));
    let (groups, build) = (build.groups().into_iter(), Arc::clone(build));
    // Results come back in order, after the slowest before them. So each thread records its own.
    let counts = solver.batch(common.threads(), groups, move |solver, group| {
        build.solve(group, |position| solve(solver, position, is_weak))
    })?;
    for count in counts {
        (0..count?).for_each(|_| output.advance());
    }
    Ok(())
}

fn shard(text: &str) -> Result<Shard, String> {
    let shard = text.parse::<Shard>().ok().filter(|shard| shard.count() <= MOST_SHARDS);
    shard.ok_or_else(|| format!("write I/N, with I from 1 to N, and N at most {MOST_SHARDS}"))
}
