//! The words that jobs, answers, journals and proofs are written in.

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use super::lines::Fault;
use super::problem::Problem;
use crate::board::{Column, Game, Notation, Position, Rules, shortened};

const VERSION: &str = "1";
const CONNECT: &str = ",connect=";
const NO_DIAGONALS: &str = ",no-diagonals";

/// How a line of some `kind` begins: `answer/1 9x7,connect=5 4453`.
pub struct Prefix<'a> {
    pub kind: &'static str,
    pub game: &'a Game,
}

impl fmt::Display for Prefix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{VERSION} {} {}",
            self.kind,
            rules_word(self.game.position.rules()),
            self.game
        )
    }
}

pub fn rules_word(rules: Rules) -> String {
    let is_usual = rules.line_length() == Rules::STANDARD.line_length();
    let connect =
        if is_usual { String::new() } else { format!("{CONNECT}{}", rules.line_length()) };
    let diagonals = if rules.diagonals() { "" } else { NO_DIAGONALS };
    format!("{}x{}{connect}{diagonals}", rules.width(), rules.height())
}

pub fn column_word(position: &Position, column: Column) -> String {
    Notation::pack(position.rules(), &[column])
}

/// The words of a line that are yet to be read.
pub struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Words<'a> {
        Words(line.split_whitespace())
    }

    /// Reads a [`Prefix`].
    pub fn prefix(&mut self, kind: &'static str) -> Result<Game, Fault> {
        match self.0.next().and_then(|word| word.strip_prefix(kind)?.strip_prefix('/')) {
            Some(VERSION) => {}
            Some(other) => return Err(Fault::Version(shortened(other))),
            None => return Err(Fault::Foreign(kind)),
        }
        let rules = self.rules()?;
        self.game(rules)
    }

    /// Reads a [`Prefix`] and a target.
    pub fn problem(&mut self, kind: &'static str) -> Result<Problem, Fault> {
        Ok(Problem { game: self.prefix(kind)?, target: self.value("win or draw")? })
    }

    pub fn game(&mut self, rules: Rules) -> Result<Game, Fault> {
        let word = self.word("a position")?;
        Ok(Game::from_moves(rules, if word == "startpos" { "" } else { word })?)
    }

    /// Reads a move that is legal in `position`.
    pub fn column(&mut self, position: &Position) -> Result<Column, Fault> {
        let word = self.word("a move")?;
        match position.parse_choices(Notation::Digits, word)?[..] {
            [column] => Ok(column),
            _ => Err(bad_word(word, "one move")),
        }
    }

    pub fn value<T: FromStr>(&mut self, wanted: &'static str) -> Result<T, Fault> {
        let word = self.word(wanted)?;
        word.parse().map_err(|_| bad_word(word, wanted))
    }

    pub fn word(&mut self, wanted: &'static str) -> Result<&'a str, Fault> {
        self.0.next().ok_or(Fault::Missing(wanted))
    }

    /// Whether nothing but a comment is left.
    pub fn is_at_end(&self) -> bool {
        self.0.clone().next().is_none_or(|word| word.starts_with('#'))
    }

    /// Gives what was `read`, if no word is left over.
    pub fn end<T>(mut self, read: T) -> Result<T, Fault> {
        let wanted = "the end of the line";
        if self.is_at_end() { Ok(read) } else { Err(bad_word(self.word(wanted)?, wanted)) }
    }

    fn rules(&mut self) -> Result<Rules, Fault> {
        let word = self.word("the rules")?;
        let straight = word.strip_suffix(NO_DIAGONALS);
        let rest = straight.unwrap_or(word);
        let rules = match rest.split_once(CONNECT) {
            None => rest.parse()?,
            Some((size, length)) => {
                let length = length.parse().map_err(|_| bad_word(length, "a line length"))?;
                size.parse::<Rules>()?.with_line_length(length)?
            }
        };
        Ok(Rules::with_diagonals(rules, straight.is_none()))
    }
}

pub fn bad_word(word: &str, wanted: &'static str) -> Fault {
    Fault::BadWord { word: shortened(word), wanted }
}
