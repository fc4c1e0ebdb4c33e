//! Splits a row into its cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::BufRead;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::error::MOST_LINES_IN_ROW;
use super::source::Source;
use super::words::{DELIMITERS, find_unquoted, unquoted};
use super::{ReadFault, Result};
use crate::system::text::LONGEST_LINE;

thread_local! {
    /// A reader for each delimiter. Making one takes longer than reading a row.
    static READERS: RefCell<BTreeMap<char, Reader>> = RefCell::default();
}

/// What sets the cells of `line` apart: a space, if nothing else does.
pub fn delimiter(line: &str) -> char {
    DELIMITERS.into_iter().find(|&it| find_unquoted(line, it).is_some()).unwrap_or(' ')
}

pub struct Row {
    delimiter: char,
    text: String,
    ends: Vec<usize>,
}

impl Row {
    /// Gives `None` if a quote is still open at the end of `line`, or if that is empty.
    pub fn split(line: &str, delimiter: char) -> Option<Row> {
        // People type a space before a quote, where CSV allows none.
        let parts =
            line.split('"').map(|it| if delimiter == ' ' { it } else { it.trim_end_matches(' ') });
        let input = (parts.collect::<Vec<_>>().join("\"") + "\n").into_bytes();
        let (mut text, mut ends) = (vec![0; input.len()], vec![0; input.len()]);
        let (result, _, length, count) = READERS.with_borrow_mut(|readers| {
            let build = || ReaderBuilder::new().delimiter(delimiter as u8).build();
            let reader = readers.entry(delimiter).or_insert_with(build);
            reader.reset();
            reader.read_record(&input, &mut text, &mut ends)
        });
        text.truncate(length);
        ends.truncate(count);
        let text = String::from_utf8(text).ok().filter(|_| result == ReadRecordResult::Record)?;
        Some(Row { delimiter, text, ends })
    }

    /// The row that starts on `line`. If a quote stays open, no other line is taken.
    pub fn read(line: &str, delimiter: char, source: &mut Source<impl BufRead>) -> Result<Row> {
        let mut text = Cow::from(line);
        for taken in 0..MOST_LINES_IN_ROW {
            if let Some(row) = Row::split(&text, delimiter) {
                source.skip(taken);
                return Ok(row);
            }
            let next = source.peek(taken).filter(|it| text.len() + it.len() < LONGEST_LINE);
            text.to_mut().extend(["\n", next.ok_or(ReadFault::OpenQuote)?]);
        }
        Err(ReadFault::OpenQuote)
    }

    /// The cells, trimmed and unquoted. A run of spaces is one delimiter.
    pub fn cells(&self) -> Vec<&str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let cells = starts.zip(&self.ends).map(|(at, &end)| unquoted(self.text[at..end].trim()));
        cells.filter(|cell| self.delimiter != ' ' || !cell.is_empty()).collect()
    }
}
