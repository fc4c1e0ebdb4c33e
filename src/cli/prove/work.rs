//! `fourfold prove work`: a filter from jobs to answers.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use super::{LeafArgs, ensure_flags_fit, lines_of};
use crate::cli::output::print_line;
use crate::cli::{Common, Output, Status};
use crate::prove::{Graph, Job, Team};

const EXAMPLES: &str = "\
Example:
  fourfold prove work --hash 4096 < jobs.txt > answers.txt

A job gives many answers, each as soon as it is found. The tables are kept from job to job.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    leaves: LeafArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let (mut team, mut status) = (args.leaves.team(common)?, Status::Success);
    let mut lines = lines_of("-".as_ref())?;
    while let Some(line) = lines.next_record() {
        let job = line.and_then(|line| line.parse::<Job>()).map_err(|fault| lines.blame(fault));
        let fitting =
            |job: Job| ensure_flags_fit(&job.problem.game, "a job".as_ref(), common).map(|()| job);
        match job.map_err(anyhow::Error::from).and_then(fitting) {
            Ok(job) => {
                if let Err(error) = answer(job, &mut team) {
                    return status.cut_short_by(error.into());
                }
            }
            Err(error) => {
                Output::new(false).complain(error);
                status = Status::BadData;
            }
        }
    }
    Ok(status)
}

fn answer(job: Job, team: &mut Team) -> io::Result<()> {
    let ending = team.run(&mut Graph::for_job(job.problem), &|| false, &mut |graph, answer| {
        let printed = print_line(&answer.to_string());
        let is_spent = graph.effort().nodes + answer.effort.nodes >= job.nodes;
        if printed.is_err() || is_spent { Break(printed) } else { Continue(()) }
    });
    ending.unwrap_or(Ok(()))
}
