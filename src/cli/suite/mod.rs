//! `fourfold suite`: checks the solver, or grades a player, against files of solved positions.

mod check;
mod grade;
mod program;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::request::Request;
use super::{Common, FileArgs, LimitArgs, Output, Status, input};
use crate::board::Score;
use crate::formats::{ReadError, ReadFault, Record, ScoreColumn};
use crate::solver::Solver;
use check::check;
use grade::{Grader, PlayerArgs};
use summary::{Counts, Finding, Summary, Trial};

const EXAMPLES: &str = "\
Examples:
  fourfold suite positions/7x6/end-easy.txt positions/8x8/end-easy.txt
  fourfold suite --cold --no-book --json positions/7x6/middle-medium.txt
  fourfold suite --movetime 100 positions/8x8/middle-hard.txt
  fourfold suite --strategy best --depth 8 positions/7x6/middle-medium.txt
  fourfold suite positions/7x6/middle-medium.txt --engine cmd=agent.py proto=kaggle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of positions with their scores; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Clear the table before each position, off the clock
    #[arg(long)]
    cold: bool,
    /// Check only win, draw or loss
    #[arg(long, conflicts_with = "player")]
    weak: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reading: FileArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

type Trials<'a> = Box<dyn Iterator<Item = anyhow::Result<Trial>> + 'a>;

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let solver = common.solver()?;
    let program = args.player.program(args.limits)?;
    let mut grader = args.player.grader(common, args.limits, program.as_ref(), &solver)?;
    let input = input::Input::new(common, &args.reading)?;
    let output = Output::with_progress(common.json, || input.count(&args.files));
    let mut status = Status::Success;
    for path in &args.files {
        let counts = match grader {
            Some(_) => Counts::of_player(common.notation()),
            None => Counts::Solver { wrong: 0, unfinished: args.limits.is_limited().then_some(0) },
        };
        let mut summary = Summary::new(input::name(path), counts);
        // A file's figures should owe nothing to earlier files, or to the first touch of memory.
        solver.table.wipe();
        let trials = trials(&input, path, args, common, solver.share(), grader.as_mut())?;
        let outcome = tally(trials, &mut summary, &output);
        status = status.max(*outcome.as_ref().unwrap_or(&Status::WrongCall));
        if summary.positions > 0
            && let Err(error) = output.result(&summary)
        {
            return status.cut_short_by(error);
        }
        // A player that cannot go on has had its moves so far summed up.
        outcome?;
    }
    Ok(status)
}

fn trials<'a>(
    input: &input::Input,
    path: &Path,
    &Args { cold, weak, limits, .. }: &Args,
    common: &Common,
    mut solver: Solver,
    grader: Option<&'a mut Grader<'_>>,
) -> anyhow::Result<Trials<'a>> {
    let scores = if weak { ScoreColumn::Weak } else { ScoreColumn::Required };
    let records = input.records(path, scores);
    if let Some(grader) = grader {
        grader.start_file();
        let name = input::name(path);
        return Ok(Box::new(records.map(move |record| grader.grade(&name, &record?, cold))));
    }
    // A table cannot be cleared under other searches, so a cold run has its threads within each.
    let batch_threads = if cold { NonZeroUsize::MIN } else { common.threads() };
    solver.set_threads(common.threads());
    let request = Request::new(limits, weak, common.notation());
    Ok(solver.batch(batch_threads, records, move |solver, record| {
        if cold {
            solver.table.wipe();
        }
        Ok(check(solver, &record?, &request))
    })?)
}

fn stated_score(record: &Record) -> Score {
    record.score.expect("suites are read with their scores")
}

/// Complains of each fault as it is found, and adds each trial to `summary`.
fn tally(trials: Trials<'_>, summary: &mut Summary, output: &Output) -> anyhow::Result<Status> {
    let mut status = Status::Success;
    for trial in trials {
        match trial {
            Ok(trial) => {
                if let Finding::Wrong(cause)
                | Finding::Unfinished(cause)
                | Finding::Move { column: Err(cause), .. } = &trial.finding
                {
                    status = status.max(Status::BadData);
                    output.complain(format_args!("{}:{}: {cause}", summary.file, trial.line));
                }
                summary.add(&trial);
            }
            Err(error) => {
                status = status.max(input::complain(output, &error.downcast::<ReadError>()?));
                summary.bad_lines += 1;
            }
        }
        output.advance();
    }
    if summary.positions == 0 && status == Status::Success {
        output.complain(format_args!("{}: {}", summary.file, ReadFault::Empty));
        status = Status::BadData;
    }
    Ok(status)
}
