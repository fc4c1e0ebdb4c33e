//! Where results, errors and progress go.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};

use super::progress_style;

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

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
        Output::with_bar(json, total, template)
    }

    /// Output with a sign of life for work that cannot be counted.
    pub fn with_spinner(json: bool) -> Output {
        Output::with_bar(json, None, "{spinner} {elapsed}")
    }

    /// Output with a line that says how the work stands.
    pub fn with_status(json: bool) -> Output {
        Output::with_bar(json, None, "{spinner} {wide_msg}")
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

    fn with_bar(json: bool, total: Option<u64>, template: &str) -> Output {
        let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(progress_style(template, 0)).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(REDRAW_INTERVAL);
        }
        Output { bar, json }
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
