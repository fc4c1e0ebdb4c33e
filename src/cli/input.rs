//! The position files that a command was given.

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::{Common, FileArgs, Output, Status};
use crate::board::Game;
use crate::book::Books;
use crate::formats::{
    Conventions, Format, PositionReader, ReadError, ReadFault, Record, ScoreColumn,
};
use crate::system::files::Choice;

/// The file name that stands for stdin.
pub const STDIN: &str = "-";
/// Larger files are not read twice for the sake of a progress bar.
const LARGEST_COUNTED_FILE: u64 = 4 << 20;

/// What the flags demand of the positions in files.
#[derive(Clone)]
pub struct Input {
    conventions: Conventions,
    format: Option<Format>,
    /// Whether `--size` and `--connect` were given. The standard values would otherwise pass for
    /// defaults, which a file overrules.
    is_named: [bool; 2],
    books: Books,
}

impl Input {
    pub fn new(common: &Common, reading: &FileArgs) -> anyhow::Result<Input> {
        Ok(Input {
            conventions: reading.board.over(common.conventions()?)?,
            format: reading.format,
            is_named: [common.rules.size.is_some(), common.rules.connect.is_some()],
            books: common.engine_options().books_with_proof(),
        })
    }

    /// The records of the file at `path`. A file that cannot be opened gives one error, and a
    /// position for which the named book was not made is a bad line.
    pub fn records(
        &self,
        path: &Path,
        scores: ScoreColumn,
    ) -> impl Iterator<Item = Result<Record, ReadError>> + Send + use<> {
        let (file, books) = (name(path), self.books.clone());
        self.read(path, scores).map(move |record| {
            let record = record?;
            let fit = books.ensure_rules(record.setup.position.rules());
            fit.map_err(|misfit| unusable(&file, &record, misfit))?;
            Ok(record)
        })
    }

    /// Whether `argument` spells out a game, and names no file.
    pub fn is_game(&self, argument: &Path) -> bool {
        argument != STDIN
            && !argument.exists()
            && Game::parse(self.conventions, &argument.to_string_lossy()).is_ok()
    }

    /// The records in all of `paths`, if they are small files that can be read again.
    pub fn count(&self, paths: &[PathBuf]) -> Option<u64> {
        let count = |path: &PathBuf| {
            let file = path.metadata().ok().filter(|file| file.is_file() && path != STDIN)?;
            let small = file.len() <= LARGEST_COUNTED_FILE;
            small.then(|| self.read(path, ScoreColumn::Ignored).count() as u64)
        };
        paths.iter().map(count).sum()
    }

    fn read(
        &self,
        path: &Path,
        scores: ScoreColumn,
    ) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + Send> {
        let Input { conventions, format, is_named: [size, length], .. } = *self;
        if path == STDIN {
            let reader =
                PositionReader::new(name(path), BufReader::new(io::stdin()), conventions, scores);
            return Box::new(reader.with_format(format).with_named_rules(size, length));
        }
        match PositionReader::open(path, conventions, scores) {
            Ok(reader) => Box::new(reader.with_format(format).with_named_rules(size, length)),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    }
}

/// What messages call the file at `path`.
pub fn name(path: &Path) -> String {
    if path == STDIN { "stdin".to_owned() } else { path.display().to_string() }
}

/// The fault of a sound record that the command cannot use.
pub fn unusable(file: &str, record: &Record, cause: impl ToString) -> ReadError {
    ReadError::at(file, record.line, ReadFault::Unusable(cause.to_string()))
}

/// Prints `error`. Naming a file that cannot be read is a wrong call. All else is the file's fault.
pub fn complain(output: &Output, error: &ReadError) -> Status {
    output.complain(error);
    if matches!(error.fault, ReadFault::Io(_)) { Status::WrongCall } else { Status::BadData }
}
