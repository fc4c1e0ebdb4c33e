//! A process to exchange lines with, through no further thread that would add to each call.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;

use anyhow::Context;

/// The process is killed when this is dropped.
pub struct Pipe {
    child: Child,
    stdin: ChildStdin,
    lines: Lines<BufReader<ChildStdout>>,
}

/// The program that Cargo has built along with this benchmark.
pub fn fourfold() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fourfold"))
}

impl Pipe {
    pub fn start(command: &mut Command) -> anyhow::Result<Pipe> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Pipe { child, stdin, lines: BufReader::new(stdout).lines() })
    }

    /// Sends `text` and a line end.
    pub fn send(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(self.stdin.write_all(format!("{text}\n").as_bytes())?)
    }

    pub fn line(&mut self) -> anyhow::Result<String> {
        Ok(self.lines.next().context("the process has ended")??)
    }

    /// Sends all of `lines` without waiting, and gives a line in reply to each.
    pub fn stream(&mut self, lines: &[String]) -> anyhow::Result<Vec<String>> {
        thread::scope(|scope| {
            // If the process ends early, its missing replies tell.
            scope.spawn(|| self.stdin.write_all((lines.join("\n") + "\n").as_bytes()));
            Ok(self.lines.by_ref().take(lines.len()).collect::<Result<_, _>>()?)
        })
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
