//! `fourfold prove certify`: writes what `fourfold-check` needs to check a proof without the solver.

use std::io::{self, BufWriter, IsTerminal};
use std::path::PathBuf;

use anyhow::ensure;

use super::ensure_flags_fit;
use crate::book::Books;
use crate::cli::{Common, Output, Status};
use crate::prove::{Certificate, CertifyError, Extent, Lines, ProofTree};
use crate::system::Shard;

const EXAMPLES: &str = "\
Examples:
  fourfold prove certify proofs/7x7.proof | fourfold-check
  fourfold prove certify --hash 4096 --shard 3/40 proofs/10x7.proof | fourfold-check >> leaves.txt
  fourfold prove certify --top proofs/10x7.proof | fourfold-check --given leaves.txt

This takes one thread, and about twice --hash. The check takes about --hash.
The exit code is 1 if a claim is false, or the checker refuses the solver's proof of it.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A finished proof
    file: PathBuf,
    /// Prove only part I of N of the leaves
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Prove only that the result follows from the leaves
    #[arg(long, conflicts_with = "shard")]
    top: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    ensure!(!io::stdout().is_terminal(), "a certificate is binary: send it to a file or a pipe");
    let proof = ProofTree::read(Lines::open(&args.file)?)?;
    ensure_flags_fit(proof.game(), &args.file, common)?;
    let extent =
        if args.top { Extent::Top } else { args.shard.map_or(Extent::Whole, Extent::Leaves) };
    let mut solver = common.solver()?.with_books(Books::None);
    let written = Certificate::new(&proof, extent, common.hash).and_then(|certificate| {
        let output = Output::with_progress(false, || Some(certificate.leaves() as u64));
        certificate.write(&mut solver, &mut BufWriter::new(io::stdout()), || output.advance())
    });
    if let Err(refusal @ CertifyError::Refused(_)) = written {
        Output::new(false).complain(format_args!("{}: {refusal}", args.file.display()));
        return Ok(Status::BadData);
    }
    Ok(written.map(|()| Status::Success)?)
}
