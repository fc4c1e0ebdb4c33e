//! `fourfold book deepen`: adds moves to a book's proof, wherever the solver would be slow to find them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::{chosen, info, replace};
use crate::book::{Books, Deepening, Journal};
use crate::cli::{Common, Output, Status};
use crate::solver::Solver;
use crate::system::HashSize;

/// The longest that an added move waits to be saved.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  fourfold book deepen --hash 4096 8x7.book

The book is saved each minute. After a kill, the same command resumes from FILE.journal.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A book with a proof, from `book merge`
    file: PathBuf,
    /// Add each move that takes more nodes than this to find from an empty table
    #[arg(long, value_name = "N", default_value = "50000")]
    nodes: u64,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let (mut book, file) = (chosen(Some(&args.file), common)?.whole()?, args.file.display());
    ensure!(book.proof_length() > 0, "{file} has no proof: add one with `fourfold book merge`");
    let mut finder = common.solver()?.with_books(Books::None);
    finder.set_threads(common.threads());
    // This one is as an engine would be, on leaving the book.
    let mut player = Solver::new(HashSize::default())?.with_networks(common.networks());

    let journal = Journal::beside(&args.file, book.rules())?;
    let mut deepening = Deepening::resume(&book, args.nodes, journal)?;
    let (open, mut saved) = (deepening.open_duties(), Instant::now());
    let output = Output::with_progress(common.json, || Some(open.len() as u64));
    for &first in &open {
        let mut duties = vec![first];
        while let Some(duty @ (position, target)) = duties.pop() {
            let measure = || {
                player.forget();
                player.prove_move(&position, target, args.nodes).map(|(_, nodes)| nodes)
            };
            if deepening.is_dear(duty, measure)? {
                let found = finder.prove_move(&position, target, u64::MAX);
                let fails = || format!("{file}: its proof fails at {}", position.fen());
                duties.extend(deepening.answer(duty, found.with_context(fails)?.0));
            }
            if saved.elapsed() > SAVE_INTERVAL {
                (book, saved) = (replace(&book, &deepening.to_bytes())?, Instant::now());
            }
        }
        output.advance();
    }
    drop(output);
    let book = replace(&book, &deepening.to_bytes())?;
    deepening.finish()?;
    info::describe(&book, common)
}
