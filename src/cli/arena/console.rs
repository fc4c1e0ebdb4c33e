//! Results go to stdout. Notes go to stderr, and so does progress if that is a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use indicatif::ProgressBar;

use crate::arena::report::Summary;
use crate::cli::progress;

pub fn print(text: impl Display) -> anyhow::Result<()> {
    let written = io::stdout().write_all(text.to_string().as_bytes());
    written.or_else(excuse_closed_pipe).context("cannot write the results")
}

/// A closed stdout is no failure, but it excuses none either: the command still earns its status.
pub fn excuse_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

pub fn print_summary(summary: &Summary, json: bool) -> anyhow::Result<()> {
    if json { print(serde_json::to_string(summary)? + "\n") } else { print(summary) }
}

pub fn note(text: impl Display) {
    // One write keeps it apart from the notes of other shards. A run is worth finishing even if
    // nobody reads them.
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// A bar that counts `things` from `done` to `total`, with a line for a message below it.
pub fn progress_bar(things: &str, done: u64, total: u64) -> ProgressBar {
    let template =
        format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{elapsed}}, {{time_left}}\n{{wide_msg}}");
    progress::bar(&template, done, Some(total))
}
