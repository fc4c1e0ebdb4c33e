//! Reads the files and streams of a proof line by line, and says where a fault is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::board::{Game, MoveError, RulesError};
use crate::system::text::{LONGEST_LINE, TextFault, TextReader};

/// The most that a journal or a proof holds.
pub const MOST_BYTES: u64 = 256 << 20;

/// Why a proof, or its journal, cannot be used: a file, perhaps a line, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {fault}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ProofTreeError {
    file: String,
    line: Option<u64>,
    pub(crate) fault: Box<Fault>,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("not a fourfold {0}")]
    Foreign(&'static str),
    #[error("version '{}', which this version of fourfold cannot read", .0.escape_debug())]
    Version(String),
    #[error("a journal or a proof has at most {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the line ends where {0} should follow")]
    Missing(&'static str),
    #[error("'{}' is not {wanted}", word.escape_debug())]
    BadWord { word: String, wanted: &'static str },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Moves(#[from] MoveError),
    #[error("made for {found}, not {wanted}")]
    OtherSubject { found: String, wanted: String },
    #[error(
        "this contradicts an answer about its position or one on the way to it, so a machine or \
         the solver is at fault: delete those answers from the journal"
    )]
    Contradiction,
    #[error("{0}")]
    Unsound(String),
    #[error("{0}")]
    Unusable(&'static str),
}

impl Game {
    pub(crate) fn ensure_unfinished(&self) -> Result<(), Fault> {
        let over = Fault::Unusable("the game is over, so there is nothing to prove");
        self.position.outcome().map_or(Ok(()), |_| Err(over))
    }
}

impl Fault {
    pub fn other_subject(found: &Game, wanted: &Game) -> Fault {
        let name = |game: &Game| format!("{} from {game}", game.position.rules());
        Fault::OtherSubject { found: name(found), wanted: name(wanted) }
    }

    /// This fault, in the file at `path` as a whole.
    pub fn at(self, path: &Path) -> ProofTreeError {
        ProofTreeError { file: path.display().to_string(), line: None, fault: Box::new(self) }
    }

    /// Whether the text may be sound, and only cannot be read here.
    pub fn is_failure_to_read(&self) -> bool {
        matches!(
            self,
            Fault::Io(_) | Fault::Text(TextFault::Io(_)) | Fault::Version(_) | Fault::TooLarge
        )
    }
}

/// The lines of a named stream that are not blank.
pub struct Lines<'a> {
    name: String,
    text: Box<dyn Iterator<Item = Result<String, TextFault>> + 'a>,
    /// That of the line last read, from 1.
    number: u64,
    has_failed: bool,
}

impl<'a> Lines<'a> {
    pub fn new(name: &Path, input: impl BufRead + 'a) -> Lines<'a> {
        let mut text = TextReader::new(input, LONGEST_LINE);
        Lines::of(name, std::iter::from_fn(move || text.read().transpose()))
    }

    /// The lines of UTF-8 text. A decoder for more would add a tenth to the WebAssembly module.
    pub fn of_utf8(name: &Path, bytes: &'a [u8]) -> Lines<'a> {
        Lines::of(name, bytes.lines().map(|line| line.map_err(|_| TextFault::NotText)))
    }

    fn of(name: &Path, text: impl Iterator<Item = Result<String, TextFault>> + 'a) -> Lines<'a> {
        Lines {
            name: name.display().to_string(),
            text: Box::new(text),
            number: 0,
            has_failed: false,
        }
    }

    /// The lines of the file at `path`, which has at most [`MOST_BYTES`].
    pub fn open(path: &Path) -> Result<Lines<'a>, ProofTreeError> {
        let file = File::open(path).map_err(|error| Fault::from(error).at(path))?;
        if file.metadata().is_ok_and(|it| it.len() > MOST_BYTES) {
            return Err(Fault::TooLarge.at(path));
        }
        Ok(Lines::new(path, BufReader::new(file.take(MOST_BYTES))))
    }

    /// `fault`, in the line last read.
    pub fn blame(&self, fault: Fault) -> ProofTreeError {
        let (file, line) = (self.name.clone(), Some(self.number));
        ProofTreeError { file, line, fault: Box::new(fault) }
    }

    /// The next line that is not a comment.
    pub fn next_record(&mut self) -> Option<Result<String, Fault>> {
        self.find(|line| !line.as_deref().is_ok_and(is_comment))
    }

    /// The next record, which is the header of a `kind` of file.
    pub fn header(&mut self, kind: &'static str) -> Result<String, Fault> {
        self.next_record().unwrap_or(Err(Fault::Foreign(kind)))
    }
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// A line that is too long costs only itself. Any other fault ends the lines.
impl Iterator for Lines<'_> {
    type Item = Result<String, Fault>;

    fn next(&mut self) -> Option<Result<String, Fault>> {
        while !self.has_failed {
            self.number += 1;
            match self.text.next()? {
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => return Some(Ok(line)),
                Err(fault) => {
                    self.has_failed = !matches!(fault, TextFault::LongLine);
                    return Some(Err(fault.into()));
                }
            }
        }
        None
    }
}
