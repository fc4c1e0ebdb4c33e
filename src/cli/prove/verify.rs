//! `fourfold prove verify`: checks a proof's structure, and solves its leaves again.

use std::fmt;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::ensure_flags_fit;
use super::status::in_words;
use crate::book::Books;
use crate::cli::{Common, Output, Status};
use crate::prove::{Leaf, Lines, ProofTree, result_word};
use crate::system::Shard;

const EXAMPLES: &str = "\
Examples:
  fourfold prove verify proofs/9x5.proof
  fourfold prove verify --threads 2 --hash 4096 proofs/8x7.proof
  fourfold prove verify --shard 3/40 proofs/8x7.proof
  fourfold prove verify --sample 20 proofs/12x5.proof

The exit code is 1 if the proof is damaged, a reply is missing or a claim is false.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A finished proof
    file: PathBuf,
    /// Solve only this many leaves, chosen at random
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    sample: Option<usize>,
    /// The seed that chooses them
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    seed: u64,
    /// Solve every leaf again, which is the default
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    all: bool,
    /// Solve only part I of N of the leaves
    #[arg(long, value_name = "I/N", conflicts_with = "sample")]
    shard: Option<Shard>,
}

#[derive(Serialize)]
struct Verified {
    file: String,
    rules: String,
    position: String,
    result: &'static str,
    claim: String,
    moves: usize,
    leaves: usize,
    solved: usize,
    /// Whether every leaf was solved again.
    complete: bool,
    nodes: u64,
    faults: usize,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verified { file, rules, position, claim, moves, leaves, solved, faults, .. } = self;
        write!(f, "{file}: {rules} {position}, claims that {claim}; {moves} moves, ")?;
        write!(f, "{solved} of {leaves} leaves solved again, {faults} faults")?;
        if self.complete { Ok(()) } else { f.write_str("; this is not a full check") }
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let proof = match Lines::open(&args.file).and_then(ProofTree::read) {
        Err(error) if !error.fault.is_failure_to_read() => {
            Output::new(common.json).complain(error);
            return Ok(Status::BadData);
        }
        proof => proof?,
    };
    ensure_flags_fit(proof.game(), &args.file, common)?;
    let (leaves, flaws) = proof.check();
    let chosen = choose(&leaves, args);
    let mut verified = Verified {
        file: args.file.display().to_string(),
        rules: proof.rules().to_string(),
        position: proof.game().to_string(),
        result: result_word(proof.result()),
        claim: in_words(proof.result()),
        moves: proof.steps().len(),
        leaves: leaves.len(),
        solved: chosen.len(),
        complete: chosen.len() == leaves.len(),
        nodes: 0,
        faults: 0,
    };

    let output = Output::with_progress(common.json, || Some(chosen.len() as u64));
    let solver = common.solver()?.with_books(Books::None);
    let checks = solver.batch(common.threads(), chosen.into_iter(), |solver, leaf| {
        let before = solver.nodes();
        (leaf.check(solver), solver.nodes() - before)
    })?;
    let false_leaves = checks.filter_map(|(flaw, nodes)| {
        output.advance();
        verified.nodes += nodes;
        flaw
    });
    for flaw in flaws.into_iter().chain(false_leaves) {
        output.complain(format_args!("{}: {flaw}", verified.file));
        verified.faults += 1;
    }
    let status = if verified.faults == 0 { Status::Success } else { Status::BadData };
    status.after(output.result(&verified))
}

/// The leaves to solve again, in the proof's order. Neighbours share most of their work, so a shard
/// is one run of them.
fn choose(leaves: &[Leaf], args: &Args) -> Vec<Leaf> {
    let Some(sample) = args.sample else {
        return leaves[args.shard.unwrap_or(Shard::WHOLE).run_of(leaves.len())].to_vec();
    };
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let mut places = index::sample(&mut rng, leaves.len(), sample.min(leaves.len())).into_vec();
    places.sort_unstable();
    places.into_iter().map(|place| leaves[place].clone()).collect()
}
