//! Probes of questions and of bad input.

use super::{Failure, Subject, require};
use crate::engine::{Trouble, quote};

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

pub fn name(subject: &mut Subject) -> Result<(), Failure> {
    let name = subject.engine.identity().name.as_deref();
    require(name.is_some_and(|name| !name.is_empty()), || "no id name in the handshake".to_owned())
}

pub fn bad_commands(subject: &mut Subject) -> Result<(), Failure> {
    BAD_COMMANDS
        .iter()
        .try_for_each(|command| survive(subject, command.as_bytes(), &quote(command)))
}

pub fn bad_bytes(subject: &mut Subject) -> Result<(), Failure> {
    survive(subject, b"\xff\xfe\xc3(", "invalid UTF-8")?;
    survive(subject, &vec![b'x'; LONG_LINE_BYTES], &format!("a line of {LONG_LINE_BYTES} bytes"))
}

/// Sends `line`, after which the engine must still play.
fn survive(subject: &mut Subject, line: &[u8], description: &str) -> Result<(), Failure> {
    let sent = subject.engine.send(line).map_err(Failure::from);
    match sent.and_then(|()| subject.shallow_search()) {
        Err(Failure::Trouble(Trouble::Fault(fault))) => {
            Err(Failure::Breach(format!("after {description}: {fault}")))
        }
        other => other.map(drop),
    }
}

pub fn query(subject: &mut Subject) -> Result<(), Failure> {
    ask(subject, &[("p1turn", "true"), ("gameover", "false"), ("result", "none")])?;
    subject.finish_game()?;
    ask(subject, &[("gameover", "true"), ("result", "p1win")])
}

fn ask(subject: &mut Subject, questions: &[(&str, &str)]) -> Result<(), Failure> {
    for &(question, truth) in questions {
        subject.in_position(&format!("query {question}"))?;
        let response = subject.engine.expect("response", |_| ())?;
        require(response.after("response") == Some(truth), || {
            format!("query {question} got {}, not {truth}", quote(&response.text))
        })?;
    }
    Ok(())
}
