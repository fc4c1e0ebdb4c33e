//! The reader, on a thread of its own or in turns with the session.

use std::io::BufRead;

use super::command::Command;
use super::error::BadLine;
use super::inbox::{Content, Inbox};
use crate::engine::Wait;
use crate::system::text::{LONGEST_LINE, LineReader};

/// Feeds `inbox` the lines of `input` up to `quit`. More input may follow.
pub fn feed(input: impl BufRead, inbox: &Inbox) {
    let mut lines = read_lines(input);
    while inbox.is_open()
        && let Some(content) = lines.next()
    {
        deliver(content, inbox);
    }
}

/// Feeds `inbox` the lines that have come, as far as it has room.
pub fn poll_commands(receive: impl Fn(Wait) -> Option<Vec<u8>>, inbox: &Inbox, mut wait: Wait) {
    while inbox.is_receptive() {
        match receive(wait) {
            Some(line) => deliver(content(&line, true), inbox),
            None if wait == Wait::ForInput => inbox.close(),
            None => break,
        }
        wait = Wait::No;
    }
}

/// The lines of `input` that are not empty. As in UCI, they may end in CR too. Input that cannot be
/// read has ended.
pub fn read_lines(input: impl BufRead) -> impl Iterator<Item = Content> {
    let bytes = input.bytes().map(|byte| byte.map(|it| if it == b'\r' { b'\n' } else { it }));
    let mut reader = LineReader::new(bytes, LONGEST_LINE);
    let lines = std::iter::from_fn(move || reader.read().ok()?);
    lines.filter(|(bytes, _)| !bytes.is_empty()).map(|(bytes, is_whole)| content(&bytes, is_whole))
}

fn content(line: &[u8], is_whole: bool) -> Content {
    match line.strip_suffix(b"\r").unwrap_or(line) {
        line if !is_whole || line.len() > LONGEST_LINE => Err(BadLine::TooLong),
        line => str::from_utf8(line).map(Box::from).map_err(|_| BadLine::NotUtf8),
    }
}

fn deliver(content: Content, inbox: &Inbox) {
    match content.as_deref().map(Command::parse) {
        Ok(Ok((Command::Nothing, None))) => {}
        Ok(Ok((Command::Signal(signal), excess))) => {
            if let Some(fault) = excess {
                inbox.say(&fault.warning());
            }
            inbox.signal(signal);
        }
        _ => inbox.push(content),
    }
}
