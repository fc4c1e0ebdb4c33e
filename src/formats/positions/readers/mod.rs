//! The formats of position files, each in a file of its own, and the choice among them.

mod cells;
mod grids;
mod header;
pub mod json;
mod line;
mod pgn;
mod table;

use std::io::BufRead;

use super::entry::{Context, Entry};
use super::heading::{holds_no_position, is_prose, stated_conventions};
use super::source::Source;
use super::words::{is_blank, is_json, plain, without_comment};
use super::{Layout, ReadFault, Record, Result};
use header::Header;

/// The most lines between a title and the header under it.
const MOST_TITLE_LINES: usize = 20;

/// How a file sets out its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A position on each line, or a table with a header
    Lines,
    /// Boards as they are printed, with a blank line after each
    Grid,
    /// JSON objects, one on each line or in an array
    Json,
    /// A board's cells on each line, row by row from the top
    Cells,
    /// A board's cells on each line, column by column from a1, as in John Tromp's data set
    Tromp,
    /// Games in Portable Game Notation
    Pgn,
}

/// Reads the records of one file, in the format that its start shows.
pub struct Parser<R> {
    pub source: Source<R>,
    pub context: Context,
    pub format: Option<Format>,
    /// The line on which the last record began.
    pub line: u64,
    pub has_ended: bool,
    has_begun: bool,
    header: Option<Header>,
    /// Whether the lines to come are the rest of a grid that is too tall.
    is_spoilt: bool,
    objects: json::Objects,
}

impl<R: BufRead> Parser<R> {
    pub fn new(input: R, context: Context) -> Parser<R> {
        let (format, line, has_ended, has_begun, header, is_spoilt, objects) = Default::default();
        let source = Source::new(input);
        Parser { source, context, format, line, has_ended, has_begun, header, is_spoilt, objects }
    }

    /// Reads the next record, or gives `None` at the end of the file.
    pub fn read(&mut self) -> Result<Option<Record>> {
        while !self.has_ended {
            if let Some(record) = self.objects.next(&self.context, self.line) {
                return record.map(Some);
            }
            self.line = self.source.number() + 1;
            let Some(raw) = self.source.take()? else { break };
            let (line, context) = (plain(&raw), &mut self.context);
            if let Some(stated) = stated_conventions(&line).transpose()? {
                context.conventions.rules = context.check_rules(stated.rules)?;
                context.conventions.zero_based = stated.zero_based;
                if !stated.swap_rule.is_none() {
                    context.conventions.swap_rule = stated.swap_rule;
                }
                context.has_format_line = true;
            } else if (self.has_begun || self.begin(&line)?)
                && let Some(entry) = self.entry(&raw, &line).transpose()
            {
                let record = entry.and_then(|entry| entry.validate(&self.context, self.line));
                // Files that were joined have a header wherever each began.
                if record.is_ok() || !self.take_header(&line) {
                    return record.map(Some);
                }
            }
        }
        self.has_ended = true;
        Ok(None)
    }

    /// Takes apart the record that starts on a line, which is given as it came and made plain.
    fn entry(&mut self, raw: &str, line: &str) -> Result<Option<Entry>> {
        let Parser { source, context, .. } = self;
        let by_column = (self.format == Some(Format::Tromp)).then_some(Layout::ColumnsFirst);
        context.conventions.layout = context.conventions.layout.or(by_column);
        match (self.format.unwrap_or(Format::Lines), &self.header) {
            (format, Some(header)) => table::read(context, format, header, raw, source),
            (Format::Grid, _) => grids::read(context, line, source, &mut self.is_spoilt),
            _ if is_blank(line) => Ok(None),
            (Format::Lines, _) => line::read(context, without_comment(line)).map(Some),
            (Format::Pgn, _) if line.starts_with('%') => Ok(None),
            (Format::Pgn, _) => pgn::read(line, source).map(Some),
            (Format::Json, _) => self.objects.read(raw, source).map(|()| None),
            (format, _) => Ok(Some(cells::read(context, format, without_comment(line)))),
        }
    }

    /// Whether `line` starts the first record. A comment, a title or a header does not.
    fn begin(&mut self, line: &str) -> Result<bool> {
        let text = without_comment(line).trim();
        let is_note = ["%", "//", "sep=", "\"sep="].iter().any(|start| text.starts_with(start));
        if is_note || self.take_header(line) {
            let checked = self.header.as_ref().map_or(Ok(()), Header::check);
            self.has_ended = checked.is_err();
            return checked.map(|()| false);
        }
        let Parser { source, context, .. } = self;
        let opens_array = text == "[" && source.peek(0).is_some_and(is_json);
        let shown = match text {
            _ if text.to_lowercase().starts_with("@relation") => return Err(ReadFault::Arff),
            _ if is_json(text) || opens_array => Format::Json,
            _ if !pgn::tags(line).is_empty() => Format::Pgn,
            _ if self.format.is_none() && grids::start(context, text, source)? => Format::Grid,
            _ if self.format != Some(Format::Grid) && is_blank(line) => return Ok(false),
            _ if is_title(context, text, source) => return Ok(false),
            _ => cells::format(&context.conventions, text).unwrap_or(Format::Lines),
        };
        (self.format, self.has_begun) = (self.format.or(Some(shown)), true);
        Ok(true)
    }

    /// Whether `line` is a header. After the start, a bad row must not pass for one.
    fn take_header(&mut self, line: &str) -> bool {
        let is_table = !matches!(self.format, Some(Format::Grid | Format::Json | Format::Pgn));
        let is_repeat = |new: &Header| self.header.as_ref().is_some_and(|it| it.names == new.names);
        let header = Header::parse(self.context.conventions.rules, line).filter(|_| is_table);
        let header = header.filter(|new| !self.has_begun || new.is_certain || is_repeat(new));
        let Some(header) = header else { return false };
        (self.header, self.has_begun) = (Some(header), true);
        true
    }
}

/// Prose that may hold a position is a title only above a header, where no position belongs.
fn is_title(context: &Context, line: &str, source: &mut Source<impl BufRead>) -> bool {
    let rules = context.conventions.rules;
    let next = |index| {
        let line = plain(source.has_arrived(index).then(|| source.peek(index))??);
        let is_header = Header::parse(rules, &line).is_some();
        (is_header || is_blank(&line) || is_prose(&line)).then_some(is_header)
    };
    let mut are_headers = (0..MOST_TITLE_LINES).map_while(next);
    is_prose(line) && (holds_no_position(rules, line) || are_headers.any(|is_header| is_header))
}
