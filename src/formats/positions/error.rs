//! What can be wrong with a position file.

use std::io;

use super::Layout;
use crate::board::{
    CellsError, FenError, LONGEST_QUOTE, MoveError, Rules, RulesError, Score, excerpt,
};
use crate::system::text::{LONGEST_LINE, TextFault};

/// A file that starts with this many bad records is given up, with one message.
pub const MOST_BAD_AT_START: usize = 50;
/// The most lines that the quoted cells of one row can span.
pub const MOST_LINES_IN_ROW: usize = 256;
/// The most bytes in a line of JSON, and in a document that spans lines.
pub const LONGEST_JSON: usize = 8 << 20;

pub type Result<T, E = ReadFault> = std::result::Result<T, E>;

/// A fault and its place, written as `file:line: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {fault}", line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    /// The file's name.
    pub file: String,
    /// The line, from 1, unless the fault is with the file as a whole.
    pub line: Option<u64>,
    /// What is wrong.
    pub fault: ReadFault,
}

impl ReadError {
    pub(crate) fn at(file: &str, line: u64, fault: ReadFault) -> ReadError {
        ReadError { file: file.to_owned(), line: Some(line), fault }
    }
}

/// Why a line or a file cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum ReadFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is binary data: unpack it, or save it as plain text or CSV in UTF-8")]
    NotText,
    #[error("'{0}' names a format or a board that this version does not know")]
    UnknownFormat(String),
    #[error("this is for {found}, not {wanted}")]
    OtherRules { found: Rules, wanted: Rules },
    #[error("the file has no positions")]
    Empty,
    #[error(
        "{0}. The file starts with {MOST_BAD_AT_START} bad records, so it may be in a format that \
         fourfold does not read, and the rest is left out: name a --format to try every line"
    )]
    BadStart(Box<ReadFault>),
    #[error(
        "the file reads two ways, as one grid or as a game on each line: \
         give --format grid or --format lines"
    )]
    GridOrGames,
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    LongLine,
    #[error("the line is longer than {LONGEST_JSON} bytes: write JSON with one object a line")]
    LongJson,
    #[error("the document is longer than {LONGEST_JSON} bytes: write one object a line")]
    LongDocument,
    #[error("this is Weka's ARFF: save it as CSV, with the attributes' names as its header")]
    Arff,
    #[error("the line is not valid UTF-8 or UTF-16")]
    Undecodable,
    #[error(transparent)]
    Moves(#[from] MoveError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Cells(#[from] CellsError),
    #[error("the board's size: {0}")]
    Size(RulesError),
    /// A fault, and how it may be put right.
    #[error("{0}: {1}")]
    Advised(Box<ReadFault>, &'static str),
    /// A fault in one of the objects of an array, counted from 1.
    #[error("object {0}: {1}")]
    InObject(usize, Box<ReadFault>),
    /// A fault in one of the rows of a grid, counted from 1.
    #[error("row {0} from the top: {1}")]
    InRow(usize, Box<ReadFault>),
    #[error("--{option} {value} is not known: give {wanted}")]
    BadOption { option: &'static str, value: String, wanted: &'static str },
    #[error("'{0}' is not a cell: name the marks with --marks EMPTY,FIRST,SECOND")]
    NotACell(String),
    #[error(
        "both '{0}' and '{1}' stand for one thing: name the marks with --marks EMPTY,FIRST,SECOND"
    )]
    TwoMarks(String, String),
    #[error("{0}: the board reads with --layout {1}")]
    OtherLayout(Box<ReadFault>, Layout),
    #[error("{0}: if '{1}' is an empty cell, name the marks with --marks EMPTY,FIRST,SECOND")]
    OtherBlank(Box<ReadFault>, String),
    #[error(
        "no game reaches this board unless the other mark began: name that with --first MARK, \
         or give --first mover or --first either"
    )]
    Unreachable,
    #[error("either mark may have begun: name one with --first MARK, or leave the board out")]
    EitherBegan,
    #[error("'{0}' is not a row of a grid: start a remark with #, and keep other formats apart")]
    NotARow(String),
    #[error("row {row} from the top has {cells} cells, but the top row has {width}")]
    RaggedGrid { row: usize, cells: usize, width: usize },
    #[error("a grid has at most {} rows: put a blank line after each", Rules::MAX_SIDE)]
    TallGrid,
    #[error("not a JSON object: {0}")]
    Json(String),
    #[error("the object has no board, position, moves or fen")]
    NoPositionKey,
    #[error("no column of the header holds positions: call that one position, moves, fen or board")]
    NoPositionColumn,
    #[error("'{0}' and '{1}' may each be the {2}: rename or remove one")]
    TwoNames(String, String, &'static str),
    #[error("'{0}' may lead to the board or follow it: leave it out, or write FEN moves MOVES")]
    BeforeOrAfter(String),
    #[error("\"{key}\" is {value}, which does not fit the board")]
    UnlikeBoard { key: String, value: String },
    #[error("step {0} of the episode does not add the mover's disc to the board before it")]
    BadStep(usize),
    #[error("the game does not end in 1-0, 0-1, 1/2-1/2 or *, so moves may be missing")]
    NoResult,
    #[error("a quote is not closed within {MOST_LINES_IN_ROW} lines and {LONGEST_LINE} bytes")]
    OpenQuote,
    #[error(
        "'{0}' is spreadsheet damage, and the moves are lost: \
         import the original again with the column as text"
    )]
    SpreadsheetDamage(String),
    #[error(
        "the line reads two ways, as '{last}' may be a move or a score: \
         pack the moves ({moves}), or put a tab before the score"
    )]
    Ambiguous { moves: String, last: String },
    #[error("the row has more than a position and a score: add a header that names the columns")]
    UnnamedColumns,
    #[error("the row does not have the header's {columns} cells: quote a cell that holds a comma")]
    UnlikeHeader { columns: usize },
    #[error("this looks like a row of totals or units: delete it, or start it with #")]
    TotalsOrUnits,
    #[error("the position is missing: write startpos for the empty board")]
    NoPosition,
    #[error("the score is missing: write POSITION SCORE, or call its column score")]
    NoScore,
    #[error("'{text}' is not a score: give a whole number from -{most} to {most}")]
    NotAScore { text: String, most: Score },
    #[error("'{0}' is not a result: give win, draw or loss")]
    NotAVerdict(String),
    #[error("there are {scores} scores for {width} columns")]
    ColumnScores { scores: usize, width: usize },
    #[error("the game is over, so there is no move to make")]
    Finished,
    /// The line is sound, but its reader cannot use it for this reason.
    #[error("{0}")]
    Unusable(String),
}

// As for `FenError`, the message has the cause, so it is not the source too.
impl From<RulesError> for ReadFault {
    fn from(error: RulesError) -> ReadFault {
        ReadFault::Size(error)
    }
}

impl ReadFault {
    /// The message for a caller that has keyword arguments: `first=mover` for `--first mover`.
    pub fn with_keywords(&self) -> String {
        let keyword = |text: String, it| text.replace(&format!("--{it} "), &format!("{it}="));
        ["marks", "layout", "first"].into_iter().fold(self.to_string(), keyword)
    }

    /// The fault without its advice or its place.
    pub(super) fn cause(&self) -> &ReadFault {
        match self {
            ReadFault::Advised(fault, _)
            | ReadFault::InObject(_, fault)
            | ReadFault::InRow(_, fault) => fault.cause(),
            fault => fault,
        }
    }

    /// Whether nothing after this fault can be read, or trusted.
    pub(super) fn ends_file(&self) -> bool {
        use ReadFault::*;
        matches!(self.cause(), Io(_) | NotText | Arff | LongDocument | UnknownFormat(_))
            || matches!(self.cause(), OtherRules { .. } | GridOrGames | Unreachable)
    }

    pub(super) fn advising(self, advice: &'static str) -> ReadFault {
        ReadFault::Advised(Box::new(self), advice)
    }

    pub(super) fn two_names(one: &str, other: &str, what: &'static str) -> ReadFault {
        ReadFault::TwoNames(quote(one), quote(other), what)
    }

    pub(super) fn unlike_board(key: &str, value: &str) -> ReadFault {
        ReadFault::UnlikeBoard { key: quote(key), value: quote(value) }
    }
}

/// As much of a user's `text` as a fault repeats.
pub fn quote(text: &str) -> String {
    excerpt(text, LONGEST_QUOTE)
}

impl From<TextFault> for ReadFault {
    fn from(fault: TextFault) -> ReadFault {
        match fault {
            TextFault::Io(error) => ReadFault::Io(error),
            TextFault::NotText => ReadFault::NotText,
            TextFault::LongLine => ReadFault::LongLine,
        }
    }
}
