//! A leaf of a proof, as it is handed to another process: `job/1 12x5 ffg win 1000000000`.

use std::str::FromStr;

use super::lines::Fault;
use super::problem::Problem;
use super::words::{Prefix, Words};

const KIND: &str = "job";

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{} {} {nodes}", Prefix { kind: KIND, game: &problem.game }, problem.target)]
pub struct Job {
    pub problem: Problem,
    /// After this many nodes the worker gives the job back, split into smaller ones.
    pub nodes: u64,
}

impl FromStr for Job {
    type Err = Fault;

    fn from_str(line: &str) -> Result<Job, Fault> {
        let mut words = Words::new(line);
        let job = Job { problem: words.problem(KIND)?, nodes: words.value("a number of nodes")? };
        words.end(job)
    }
}
