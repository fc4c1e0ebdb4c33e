//! `fourfold book extend`: adds the positions beyond a book that cost most to solve.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;

use super::{chosen, depth, info, replace, solve};
use crate::board::Position;
use crate::book::{Book, Books, Cost, Extension, Journal, MOST_CANDIDATES, Tree};
use crate::cli::{Common, Output, Status};
use crate::solver::Solver;
use crate::system::{self, HashError, HashSize};

/// The positions that are measured for each one that is added, unless a flag says otherwise.
const SHORTLIST_FACTOR: usize = 4;
/// Each ply is cheaper than the last, so that later ones rarely have the costliest positions.
const PLIES_BEYOND: usize = 2;

const EXAMPLES: &str = "\
Examples:
  fourfold book extend --count 100 6x5.book
  fourfold book extend --count 20000 --shortlist 200000 --depth 11 --threads 2 7x6.book

Each run goes on where the last ended. After a kill, the same command resumes from FILE.journal.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The book, which is replaced once all the positions are solved
    file: PathBuf,
    /// The number of positions to add
    #[arg(long, value_name = "N")]
    count: usize,
    /// The number of positions to measure, of which the costliest are added [default: 4 times the count]
    #[arg(long, value_name = "N", value_parser = shortlist)]
    shortlist: Option<usize>,
    /// The most discs in an added position [default: 2 more than the book's depth]
    #[arg(long, value_name = "PLIES", value_parser = depth, allow_negative_numbers = true)]
    depth: Option<usize>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let book = chosen(Some(&args.file), common)?.whole()?;
    let (complete, slots) = (book.header().depth, book.slots());
    let usual_depth = (complete + PLIES_BEYOND).min(Tree::most_depth(slots)).max(complete + 1);
    let depth = args.depth.unwrap_or(usual_depth);
    ensure!(depth > complete, "the book is complete to ply {complete} already");
    let solvers = separate_solvers(&book, common)?;
    let (tree, journal) = (Tree::new(slots, depth)?, Journal::beside(&args.file, book.rules())?);
    let shortlist = args.shortlist.unwrap_or(args.count.saturating_mul(SHORTLIST_FACTOR));
    let extension = Arc::new(Extension::resume(&book, tree, args.count, shortlist, journal)?);
    measure_all(&extension, book.header().is_weak, solvers, common)?;
    let extended = replace(&book, &extension.to_bytes())?;
    extension.finish()?;
    info::describe(&extended, common)
}

/// A solver for each thread. They share no table, or one's proofs would hide another's costs.
fn separate_solvers(book: &Book, common: &Common) -> Result<Vec<Solver>, HashError> {
    common.hash.ensure_room()?;
    let hash = HashSize::from_mib((common.hash.mib() / common.threads()).max(1))?;
    let books = Books::Custom(book.clone());
    let solver =
        |_| Ok(Solver::new(hash)?.with_books(books.clone()).with_networks(common.networks()));
    (0..common.threads().get()).map(solver).collect()
}

fn measure_all(
    extension: &Arc<Extension>,
    is_weak: bool,
    solvers: Vec<Solver>,
    common: &Common,
) -> anyhow::Result<()> {
    let (candidates, extension) = (extension.candidates().to_vec(), Arc::clone(extension));
    let output = Output::with_progress(common.json, || Some(candidates.len() as u64));
    let measure = move |solver: &mut Solver, candidate, _| {
        extension.measure(candidate, |it| cost(solver, it, is_weak))
    };
    for measured in system::parallel_map(solvers.into_iter(), candidates.into_iter(), measure)? {
        measured?;
        output.advance();
    }
    Ok(())
}

fn cost(solver: &mut Solver, position: &Position, is_weak: bool) -> Cost {
    solver.forget();
    let before = solver.nodes();
    let score = solve(solver, position, is_weak);
    Cost { score, nodes: solver.nodes() - before }
}

fn shortlist(text: &str) -> Result<usize, String> {
    let length = text.parse().ok().filter(|&length| length <= MOST_CANDIDATES);
    length.ok_or_else(|| format!("give 0 to {MOST_CANDIDATES} positions"))
}
