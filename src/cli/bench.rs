//! `fourfold bench`: a fixed workload, whose node count identifies the behaviour of a build.

use anyhow::Context;
use serde::Serialize;

use super::{Common, Output, Status};
use crate::engine::{Control, bench};

pub const EXAMPLES: &str = "\
Examples:
  fourfold bench
  fourfold bench --json

The workload has its own boards, table and one thread, so of the common options only --json applies.";

#[derive(Serialize, derive_more::Display)]
#[display("{nodes} nodes {nodes_per_second} nps")]
struct Measured {
    nodes: u64,
    seconds: f64,
    nodes_per_second: u64,
}

pub fn run(common: &Common) -> anyhow::Result<Status> {
    let output = Output::with_spinner(common.json);
    let effort = bench(&Control::new())?.context("the bench was stopped")?;
    let (seconds, nodes_per_second) = (effort.elapsed.as_secs_f64(), effort.nodes_per_second());
    output.result(&Measured { nodes: effort.nodes, seconds, nodes_per_second })?;
    Ok(Status::Success)
}
