//! `fourfold book verify`: checks a book against itself and against the solver.

use std::fmt;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::{chosen, solve};
use crate::book::{Books, Flaw, check};
use crate::cli::{Common, Output, Status};
use crate::system::files::FileError;

const EXAMPLES: &str = "\
Examples:
  fourfold book verify
  fourfold book verify --sample 1000 --seed 7 --threads 2 books/7x6.book

The exit code is 1 if the book is damaged or has a wrong score.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A book or a shard [default: the embedded book for the board]
    file: Option<PathBuf>,
    /// The number of positions to solve again, of those that nothing else in the book confirms
    #[arg(long, value_name = "N", default_value = "100")]
    sample: usize,
    /// The seed that chooses them
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

#[derive(Default, Serialize)]
struct Verified {
    file: String,
    positions: usize,
    solved: usize,
    /// Whether every score that no children confirm was solved again.
    complete: bool,
    faults: usize,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verified { file, positions, solved, complete, faults } = self;
        write!(f, "{file}: {positions} positions, {solved} solved again, {faults} faults")?;
        if *complete { Ok(()) } else { f.write_str("; this is not a full check") }
    }
}

impl Verified {
    fn report(&mut self, flaw: &Flaw, output: &Output) {
        output.complain(format_args!("{}: {flaw}", self.file));
        self.faults += 1;
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let book = match chosen(args.file.as_deref(), common) {
        Err(error) if error.downcast_ref().is_some_and(FileError::is_damage) => {
            Output::new(common.json).complain(error);
            return Ok(Status::BadData);
        }
        book => book?,
    };
    let mut verified = Verified { file: book.path().display().to_string(), ..Verified::default() };
    let mut checked = check(&book, |flaw| verified.report(&flaw, &Output::new(common.json)))?;
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let sample = checked.leaves.partial_shuffle(&mut rng, args.sample).0.to_vec();
    (verified.positions, verified.solved) = (checked.positions, sample.len());
    verified.complete = sample.len() == checked.leaves.len();

    let output = Output::with_progress(common.json, || Some(sample.len() as u64));
    let solver = common.solver()?.with_books(Books::None);
    let second_opinions =
        solver.batch(common.threads(), sample.into_iter(), move |solver, (slot, stated)| {
            let position = book.slots().discs(slot).position(book.rules());
            let found = solve(solver, &position, stated.weakened() == stated);
            let flaw = Flaw::Wrong { position, stated, judge: "the solver", found };
            (!found.implies(stated)).then_some(flaw)
        })?;
    for flaw in second_opinions.inspect(|_| output.advance()).flatten() {
        verified.report(&flaw, &output);
    }
    let status = if verified.faults == 0 { Status::Success } else { Status::BadData };
    status.after(output.result(&verified))
}
