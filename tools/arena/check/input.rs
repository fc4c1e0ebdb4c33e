//! Probes of questions and of bad input.

use anyhow::{Context, Result, ensure};

use super::Subject;
use crate::arena::engine::quote;

const BAD_COMMANDS: [&str; 8] = [
    "",
    "no-such-command 1 2 3",
    "setoption",
    "setoption name NoSuchOption value 1",
    "position",
    "position fen not/a/board",
    "position startpos moves 0 99 zz",
    "position startpos moves a a a a a a a a a a a a a",
];
const LONG_LINE_BYTES: usize = 200_000;

pub fn name(subject: &mut Subject) -> Result<()> {
    let name = subject.engine.identity.name.as_deref();
    ensure!(name.is_some_and(|name| !name.is_empty()), "no id name in the handshake");
    Ok(())
}

pub fn bad_commands(subject: &mut Subject) -> Result<()> {
    BAD_COMMANDS
        .iter()
        .try_for_each(|command| survive(subject, command.as_bytes(), &quote(command)))
}

pub fn bad_bytes(subject: &mut Subject) -> Result<()> {
    survive(subject, b"\xff\xfe\xc3(", "invalid UTF-8")?;
    survive(subject, &vec![b'x'; LONG_LINE_BYTES], &format!("a line of {LONG_LINE_BYTES} bytes"))
}

/// Sends `line`, after which the engine must still play.
fn survive(subject: &mut Subject, line: &[u8], description: &str) -> Result<()> {
    let context = || format!("after {description}");
    subject.engine.send(line).with_context(context)?;
    subject.shallow_search().map(drop).with_context(context)
}

pub fn query(subject: &mut Subject) -> Result<()> {
    ask(subject, &[("p1turn", "true"), ("gameover", "false"), ("result", "none")])?;
    subject.finish_game()?;
    ask(subject, &[("gameover", "true"), ("result", "p1win")])
}

fn ask(subject: &mut Subject, questions: &[(&str, &str)]) -> Result<()> {
    for &(question, truth) in questions {
        subject.in_position(&format!("query {question}"))?;
        let response = subject.engine.expect("response", |_| ())?;
        let is_true = response.after("response") == Some(truth);
        ensure!(is_true, "query {question} got {}, not {truth}", quote(&response.text));
    }
    Ok(())
}
