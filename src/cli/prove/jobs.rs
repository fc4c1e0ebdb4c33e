//! `fourfold prove jobs`: prints the open leaves of a proof.

use super::Begun;
use crate::cli::output::print_line;
use crate::cli::{Common, Status};
use crate::prove::{Job, open_leaves};

const EXAMPLES: &str = "\
Example:
  fourfold prove jobs --count 400 --nodes 1000000000 12x5.proof > jobs.txt

It prints nothing once the proof is finished.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    begun: Begun,
    /// The most jobs to print [default: all that are open]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: Option<usize>,
    /// After the leaf that passes this many nodes, a worker gives a job back, split into smaller ones
    #[arg(long, value_name = "N", default_value = "100000000", allow_negative_numbers = true)]
    nodes: u64,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let graph = args.begun.peek(common)?;
    for (_, problem) in open_leaves(&graph).take(args.count.unwrap_or(usize::MAX)) {
        print_line(&Job { problem, nodes: args.nodes }.to_string())?;
    }
    Ok(Status::Success)
}
