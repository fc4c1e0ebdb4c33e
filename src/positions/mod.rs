//! Reads files of positions as people save them. `docs/position-files.md` gives the forms.

mod error;
mod fields;
mod heading;
mod lines;
mod record;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

pub use error::{Fault, FileError};
pub use fields::is_fen;
pub use heading::format_line;
pub use lines::Lines;
pub use record::{Scores, Setup};

use crate::board::{Rules, Score};
use heading::Header;
use record::Layout;

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its line, from 1.
    pub line: u64,
    /// The position.
    pub setup: Setup,
    /// Its score: present exactly when scores are [`Scores::Required`].
    pub score: Option<Score>,
}

/// Streams the records of a file. After a bad line, it goes on with the next.
pub struct PositionReader<R> {
    name: String,
    lines: Lines<R>,
    /// The caller's rules. A file may state others only if these are the standard ones.
    wanted: Rules,
    layout: Layout,
    saw_title: bool,
    saw_data: bool,
    ended: bool,
}

impl PositionReader<BufReader<File>> {
    /// Opens the file at `path`.
    pub fn open(path: &Path, rules: Rules, scores: Scores) -> Result<Self, FileError> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(PositionReader::new(name, BufReader::new(file), rules, scores)),
            Err(cause) => Err(FileError { file: name, line: None, fault: cause.into() }),
        }
    }
}

impl<R: BufRead> PositionReader<R> {
    /// Reads `input`, which errors call `name`.
    pub fn new(name: String, input: R, rules: Rules, scores: Scores) -> Self {
        PositionReader {
            name,
            lines: Lines::new(input),
            wanted: rules,
            layout: Layout { rules, scores, header: None },
            saw_title: false,
            saw_data: false,
            ended: false,
        }
    }

    fn read_record(&mut self) -> Result<Option<Record>, Fault> {
        while let Some(line) = self.lines.read()? {
            let line = fields::plain(&line);
            if let Some(stated) = heading::stated_rules(&line) {
                self.adopt(stated?)?;
                continue;
            }
            let line = fields::without_comment(&line);
            let (cells, _) = fields::cells(line);
            let mut filled = cells.into_iter().map(fields::unquoted).filter(|c| !c.is_empty());
            // A spreadsheet quotes a comment that holds its delimiter.
            if filled.next().is_none_or(|first| first.starts_with("# ")) {
                continue;
            }
            if let Some(header) = Header::parse(line) {
                self.layout.header = Some(header);
                continue;
            }
            let parsed = self.layout.parse(line);
            let above_table = !self.saw_data && self.layout.header.is_none();
            if parsed.is_err() && above_table && heading::is_title(line) {
                self.saw_title = true;
                continue;
            }
            self.saw_data = true;
            return parsed
                .map(|(setup, score)| Some(Record { line: self.lines.number(), setup, score }));
        }
        self.ended = true;
        if self.saw_title && !self.saw_data { Err(Fault::Empty) } else { Ok(None) }
    }

    fn adopt(&mut self, found: Rules) -> Result<(), Fault> {
        if self.wanted != Rules::STANDARD && self.wanted != found {
            return Err(Fault::OtherRules { found, wanted: self.wanted });
        }
        self.layout.rules = found;
        Ok(())
    }
}

impl<R: BufRead> Iterator for PositionReader<R> {
    type Item = Result<Record, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let record = self.read_record().map_err(|fault| {
            self.ended |= fault.ends_file();
            let whole_file = matches!(fault, Fault::Io(_) | Fault::NotText(_) | Fault::Empty);
            let line = (!whole_file).then(|| self.lines.number());
            FileError { file: self.name.clone(), line, fault }
        });
        record.transpose()
    }
}

/// Reads a whole file of openings: one at least, all of them unfinished games under `rules`.
pub fn read_openings(path: &Path, rules: Rules) -> Result<Vec<Setup>, FileError> {
    let error = |line, fault| FileError { file: path.display().to_string(), line, fault };
    let mut openings = Vec::new();
    for record in PositionReader::open(path, rules, Scores::Ignored)? {
        let Record { line, setup, .. } = record?;
        let found = setup.position.rules();
        if found != rules {
            return Err(error(Some(line), Fault::OtherRules { found, wanted: rules }));
        }
        if setup.position.outcome().is_some() {
            return Err(error(Some(line), Fault::Finished));
        }
        openings.push(setup);
    }
    if openings.is_empty() { Err(error(None, Fault::Empty)) } else { Ok(openings) }
}
