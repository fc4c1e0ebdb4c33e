//! `fourfold prove status`: says how far a proof is.

use std::fmt;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};
use serde::Serialize;

use super::Begun;
use crate::board::Outcome;
use crate::cli::{Common, Output, Status};
use crate::prove::{Claim, Graph, current_claim, nodes_left, open_leaves, result_word};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourfold prove status proofs/12x5.proof")]
pub struct Args {
    #[command(flatten)]
    begun: Begun,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    Output::new(common.json).result(&Summary::of(&args.begun.peek(common)?))?;
    Ok(Status::Success)
}

#[derive(Serialize)]
pub struct Summary {
    rules: String,
    position: String,
    /// `first`, `second` or `draw`, once proven.
    result: Option<&'static str>,
    /// What is proven, or else what the work at hand is expected to show.
    claim: Option<String>,
    answers: u64,
    open_jobs: usize,
    nodes: u64,
    core_seconds: f64,
    nodes_left: Option<f64>,
    core_seconds_left: Option<f64>,
}

impl Summary {
    pub fn of(graph: &Graph) -> Summary {
        let (effort, nodes_left) = (graph.effort(), nodes_left(graph).map(f64::round));
        let core_seconds = effort.time.as_millis() as f64 / 1000.0;
        let in_seconds = |nodes: f64| (nodes / effort.nodes.max(1) as f64 * core_seconds).round();
        Summary {
            rules: graph.game().position.rules().to_string(),
            position: graph.game().to_string(),
            result: graph.result().map(result_word),
            claim: graph.result().map(in_words).or(current_claim(graph).map(|it| it.to_string())),
            answers: graph.answers(),
            open_jobs: open_leaves(graph).count(),
            nodes: effort.nodes,
            core_seconds,
            nodes_left,
            core_seconds_left: nodes_left.map(in_seconds),
        }
    }
}

pub fn in_words(result: Outcome) -> String {
    match Claim::all_for(result)[..] {
        [claim] => claim.to_string(),
        _ => "the game is a draw".to_owned(),
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { rules, position, answers, open_jobs, .. } = self;
        let time = |seconds| Duration::try_from_secs_f64(seconds).map(HumanDuration).ok();
        write!(f, "{rules} {position}: ")?;
        match (self.result, &self.claim) {
            (Some(_), Some(claim)) => write!(f, "proven that {claim}")?,
            (_, Some(claim)) => write!(f, "unfinished, trying to show that {claim}")?,
            (_, None) => write!(f, "unfinished")?,
        }
        write!(f, "; {answers} answers, {} nodes", HumanCount(self.nodes))?;
        time(self.core_seconds).map_or(Ok(()), |time| write!(f, ", {time} of one core"))?;
        match self.core_seconds_left.and_then(time) {
            _ if self.result.is_some() => Ok(()),
            Some(left) => write!(f, "; {open_jobs} jobs open, very roughly {left} to go"),
            None => write!(f, "; {open_jobs} jobs open, no estimate yet"),
        }
    }
}
