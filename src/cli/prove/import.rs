//! `fourfold prove import`: takes workers' answers into the journal.

use std::path::PathBuf;

use super::status::Summary;
use super::{Begun, ensure_flags_fit, lines_of, name_damage};
use crate::cli::{Common, Output, Status};
use crate::prove::Journal;

const EXAMPLES: &str = "\
Examples:
  fourfold prove import 12x5.proof answers/*.txt
  fourfold prove import 12x5.proof elsewhere/12x5.proof.journal

Repeated, late and missing answers do no harm. The exit code is 1 if a line was left out.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    begun: Begun,
    /// Files of answers, or other journals; - is stdin
    #[arg(default_value = "-")]
    answers: Vec<PathBuf>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let path = args.begun.journal()?;
    let (mut journal, mut contents) = Journal::open(&args.begun.proof(), None, &mut name_damage)?;
    ensure_flags_fit(contents.graph.game(), &path, common)?;
    let mut status = Status::Success;
    let mut leave_out = |error| {
        Output::new(false).complain(error);
        status = Status::BadData;
    };
    for file in &args.answers {
        let Ok(mut lines) = lines_of(file).map_err(&mut leave_out) else { continue };
        while let Some(line) = lines.next() {
            match line.and_then(|line| contents.take(&line)) {
                Ok(Some(answer)) => journal.append(&answer)?,
                Ok(None) => {}
                Err(fault) => leave_out(lines.blame(fault)),
            }
        }
    }
    journal.conclude(&contents.graph)?;
    status.after(Output::new(common.json).result(&Summary::of(&contents.graph)))
}
