//! The thread that reads.

use std::io::BufRead;

use super::command::Command;
use super::inbox::Inbox;
use super::line::read_line;

/// Feeds `inbox` until `quit` or the end of input. Input that cannot be read has ended.
pub fn read_commands(mut input: impl BufRead, inbox: &Inbox) {
    while inbox.is_open()
        && let Ok(Some(content)) = read_line(&mut input)
    {
        match content.text().and_then(Command::parse) {
            Ok(Command::Nothing) => {}
            Ok(Command::Signal(signal)) => inbox.signal(signal),
            _ => inbox.push(content),
        }
    }
    inbox.close();
}
