//! The lines of a file, with a look at those to come.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::LONGEST_JSON;
use super::words::is_json;
use super::{ReadFault, Result};
use crate::system::text::{LONGEST_LINE, TextFault, TextReader};

pub struct Source<R> {
    text: TextReader<R>,
    /// What has been looked at but not taken. Only the last can be a fault, or the end.
    ahead: VecDeque<Result<Option<String>>>,
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source { text: TextReader::new(input, LONGEST_JSON), ahead: VecDeque::new() }
    }

    /// The number of the line last taken, from 1.
    pub fn number(&self) -> u64 {
        self.text.number() - self.ahead.len() as u64
    }

    /// Takes the next line.
    pub fn take(&mut self) -> Result<Option<String>> {
        self.ahead.pop_front().unwrap_or_else(|| self.read())
    }

    /// Takes `count` lines that have been looked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// The line that `index` others precede, unless a fault or the end comes first.
    pub fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index && matches!(self.ahead.back(), None | Some(Ok(Some(_)))) {
            let line = self.read();
            self.ahead.push_back(line);
        }
        self.ahead.get(index)?.as_ref().ok()?.as_deref()
    }

    /// Whether that line has arrived. A live pipe may send it only once it has an answer.
    pub fn has_arrived(&self, index: usize) -> bool {
        index < self.ahead.len() || self.text.has_more()
    }

    fn read(&mut self) -> Result<Option<String>> {
        match self.text.read() {
            Err(TextFault::LongLine) => Err(ReadFault::LongJson),
            Ok(Some(it)) if it.len() > LONGEST_LINE && !is_json(&it) => Err(ReadFault::LongLine),
            line => Ok(line?),
        }
    }
}
