//! Where results, errors and progress go.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use indicatif::ProgressBar;

use super::progress;

/// Results on stdout, and errors and a progress bar on stderr, kept from overwriting each other.
pub struct Output {
    bar: ProgressBar,
    json: bool,
}

impl Output {
    /// Output with no progress bar.
    pub fn new(json: bool) -> Output {
        Output { bar: ProgressBar::hidden(), json }
    }

    /// Output with a bar that counts positions, drawn only if stderr is a terminal.
    pub fn with_progress(json: bool, total: impl FnOnce() -> Option<u64>) -> Output {
        if !io::stderr().is_terminal() {
            return Output::new(json);
        }
        let total = total();
        let template = match total {
            Some(_) => "{wide_bar} {pos}/{len} positions, {elapsed}, {time_left}",
            None => "{spinner} {pos} positions, {elapsed}",
        };
        Output { bar: progress::bar(template, 0, total), json }
    }

    /// Output with a sign of life for work that cannot be counted.
    pub fn with_spinner(json: bool) -> Output {
        Output { bar: progress::bar("{spinner} {elapsed}", 0, None), json }
    }

    /// Output with a line that says how the work stands.
    pub fn with_status(json: bool) -> Output {
        Output { bar: progress::bar("{spinner} {wide_msg}", 0, None), json }
    }

    /// Whether there is a terminal to show progress on.
    pub fn is_live(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// Replaces the status line, or with no terminal adds a line to stderr.
    pub fn show_status(&self, status: impl Display) {
        if self.is_live() {
            self.bar.set_message(status.to_string())
        } else {
            self.complain(status)
        }
    }

    /// Counts one position as done.
    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Prints a result in the form that was asked for.
    pub fn result(&self, result: &(impl Display + serde::Serialize)) -> anyhow::Result<()> {
        self.line(if self.json { serde_json::to_string(result)? } else { result.to_string() })
    }

    /// Prints a line that JSON output does without.
    pub fn heading(&self, text: impl Display) -> anyhow::Result<()> {
        if self.json { Ok(()) } else { self.line(text.to_string()) }
    }

    /// Prints an error that does not end the command.
    pub fn complain(&self, error: impl Display) {
        // With stderr closed, the exit code still tells.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{error}"));
    }

    fn line(&self, text: String) -> anyhow::Result<()> {
        self.bar.suspend(|| print_line(&text)).context("cannot write the results")
    }
}

/// Writes `text` and a line break to stdout at once, so that threads cannot interleave them.
pub fn print_line(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(format!("{text}\n").as_bytes())?;
    stdout.flush()
}
