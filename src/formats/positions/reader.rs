//! Reads one position from a string, or streams the records of a file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::entry::{Context, Entry};
use super::error::MOST_BAD_AT_START;
use super::names::Field;
use super::readers::{Format, Parser, json};
use super::words::{plain, unquoted, without_file_marks};
use super::{Conventions, Layout, ReadError, ReadFault, Record, Result, ScoreColumn, Setup};
use crate::board::Game;

impl Game {
    /// Reads a position as [`Setup::parse`] does, and keeps the board that its moves start from.
    pub fn parse(conventions: impl Into<Conventions>, text: &str) -> Result<Game> {
        Ok(parse_one(conventions.into(), text)?.game)
    }
}

impl Setup {
    /// Reads moves, `startpos`, a solver's link, a FEN, a grid, a list of cells or a JSON object.
    ///
    /// ```
    /// use fourfold::{Conventions, Rules, Setup};
    ///
    /// let game = Setup::parse(Rules::STANDARD, "1. d1 d2 2. e1")?;
    /// let mut conventions = Conventions::default();
    /// conventions.zero_based = true;
    /// assert_eq!(Setup::parse(conventions, "[3, 3, 4]")?, game);
    /// let grid = Setup::parse(conventions, "....\n....\n.o..\n.xx.")?;
    /// assert_eq!(grid.to_string(), "4/4/1y2/1rr1 y");
    /// # Ok::<(), fourfold::ReadFault>(())
    /// ```
    pub fn parse(conventions: impl Into<Conventions>, text: &str) -> Result<Setup> {
        Ok(parse_one(conventions.into(), text)?.setup)
    }
}

fn parse_one(conventions: Conventions, text: &str) -> Result<Record> {
    // One position may bring its own size, as a FEN does.
    let mut context = Context::new(conventions, ScoreColumn::Ignored);
    context.names_size = false;
    let entry = match unquoted(plain(text).trim()) {
        "" => Entry::unnamed([(Field::Position, "startpos")]),
        // Made plain, a typographic quote would end the string that it is in.
        it if it.starts_with('{') => {
            json::entry(&context, &json::parse(unquoted(without_file_marks(text).trim()))?)?
        }
        text => Entry::unnamed([(Field::Position, text)]),
    };
    entry.validate(&context, 1)
}

/// Streams the records of a file. After a bad one, it goes on with the next.
///
/// ```
/// use fourfold::{PositionReader, Rules, Score, ScoreColumn};
///
/// let file = "moves,score\n4453,-2\n".as_bytes();
/// let mut records = PositionReader::new("file".into(), file, Rules::STANDARD, ScoreColumn::Required);
/// assert_eq!(records.next().transpose()?.and_then(|it| it.score), Some(Score::new(-2)));
/// # Ok::<(), fourfold::ReadError>(())
/// ```
pub struct PositionReader<R> {
    name: String,
    parser: Parser<R>,
    /// Whether the input is a file. A pipe may close before it has sent anything.
    is_file: bool,
    /// Whether the caller has named the format, so that no bad start casts doubt on it.
    is_trusted: bool,
    has_record: bool,
    has_fault: bool,
    /// What was read up to the first good record, and is still to be given out.
    held: VecDeque<Result<Record, ReadError>>,
}

impl PositionReader<BufReader<File>> {
    /// Opens the file at `path`.
    pub fn open(
        path: &Path,
        conventions: impl Into<Conventions>,
        scores: ScoreColumn,
    ) -> Result<Self, ReadError> {
        let name = path.display().to_string();
        let error = |it| ReadError { file: name.clone(), line: None, fault: ReadFault::Io(it) };
        let file = BufReader::new(File::open(path).map_err(error)?);
        Ok(PositionReader { is_file: true, ..PositionReader::new(name, file, conventions, scores) })
    }
}

impl<R: BufRead> PositionReader<R> {
    /// Reads `input`, which errors call `name`.
    pub fn new(
        name: String,
        input: R,
        conventions: impl Into<Conventions>,
        scores: ScoreColumn,
    ) -> Self {
        let parser = Parser::new(input, Context::new(conventions.into(), scores));
        let (is_file, is_trusted, has_record, has_fault, held) = Default::default();
        PositionReader { name, parser, is_file, is_trusted, has_record, has_fault, held }
    }

    /// The same reader for a file in this `format`. With `None`, the start of the file decides.
    #[must_use]
    pub fn with_format(mut self, format: Option<Format>) -> Self {
        (self.parser.format, self.is_trusted) = (format, format.is_some());
        let layout = &mut self.parser.context.conventions.layout;
        *layout = layout.or((format == Some(Format::Cells)).then_some(Layout::TopFirst));
        self
    }

    /// The same reader, bound even to a standard `size` or `length` of line, if that was named.
    pub(crate) fn with_named_rules(mut self, size: bool, length: bool) -> Self {
        self.parser.context.names_size |= size;
        self.parser.context.names_length |= length;
        self
    }

    fn read_record(&mut self) -> Option<Result<Record, ReadError>> {
        let fault = match self.parser.read() {
            Ok(Some(record)) => {
                self.has_record = true;
                return Some(Ok(record));
            }
            Ok(None) if self.has_record || self.has_fault => return None,
            Ok(None) if self.parser.line == 1 && !self.is_file => return None,
            Ok(None) => ReadFault::Empty,
            Err(fault) if matches!(fault.cause(), ReadFault::Unreachable) && self.has_record => {
                fault.advising("the rest is left out, and the earlier answers are in doubt")
            }
            Err(fault) => fault,
        };
        self.has_fault = true;
        self.parser.has_ended |= fault.ends_file();
        let has_line = !matches!(fault, ReadFault::Io(_) | ReadFault::NotText | ReadFault::Empty);
        let line = has_line.then_some(self.parser.line);
        Some(Err(ReadError { file: self.name.clone(), line, fault }))
    }
}

impl<R: BufRead> Iterator for PositionReader<R> {
    type Item = Result<Record, ReadError>;

    /// The errors at the start are held, so that a file with no good record gets one message. They
    /// never wait for a live pipe, or for the rest of a long line or a grid, which may never end.
    fn next(&mut self) -> Option<Self::Item> {
        let mut reads_on = self.held.is_empty();
        while reads_on && let Some(record) = self.read_record() {
            if self.is_trusted || (self.has_record && self.held.is_empty()) {
                return Some(record);
            }
            let has_rest = self.parser.format == Some(Format::Grid)
                || matches!(record, Err(ReadError { fault: ReadFault::LongJson, .. }));
            reads_on = record.is_err() && !has_rest && self.parser.source.has_arrived(0);
            self.held.push_back(record);
            if self.held.len() == MOST_BAD_AT_START && !self.has_record {
                let first = self.held.drain(..).next()?.err()?;
                self.parser.has_ended = true;
                let fault = ReadFault::BadStart(Box::new(first.fault));
                return Some(Err(ReadError { fault, ..first }));
            }
        }
        self.held.pop_front()
    }
}
