//! The ready-made games. A preset is only data: one loop plays them all.

use std::ops::RangeInclusive;

use anstyle::AnsiColor;

use crate::board::{Notation, Rules};

/// A board, a look, and what to ask before the first game.
#[derive(Debug)]
pub struct Preset {
    /// The name that `--preset` takes.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    pub banner: bool,
    pub rules: Rules,
    /// The numbers of rows to offer, if the player chooses.
    pub row_choices: Option<RangeInclusive<usize>>,
    pub seating: Seating,
    pub opponent: OpponentChoice,
    pub look: Look,
}

/// Who takes the sides that no flag has given away.
#[derive(Clone, Copy, Debug)]
pub enum Seating {
    TwoPeople,
    /// A person chooses a side, and the computer takes the other.
    PersonChooses,
    /// A person starts, and the computer answers.
    PersonStarts,
}

/// How the computer's way of playing is chosen when no flag names it.
#[derive(Clone, Copy, Debug)]
pub enum OpponentChoice {
    AskLevel,
    /// `naive`, or `minimax` or `alphabeta` with a depth.
    AskStrategy,
    /// The level that the question about levels suggests.
    SuggestedLevel,
}

/// How a board is drawn.
#[derive(Debug)]
pub struct Look {
    pub sides: [Side; 2],
    pub empty: char,
    /// The column names on boards narrow enough for either kind.
    pub notation: Notation,
    pub row_numbers: bool,
}

/// How one player is named and drawn.
#[derive(Debug)]
pub struct Side {
    pub name: &'static str,
    /// The disc in plain text. It turns upper case in a winning line.
    pub letter: char,
    /// The disc where there is colour. The two sides differ in shape too.
    pub shape: char,
    pub colour: AnsiColor,
}

impl Preset {
    /// Every preset. The first is the default.
    pub const ALL: &[Preset] = &[STANDARD, TWO_PLAYER, LETTERS, STRAIGHT];
}

const STANDARD: Preset = Preset {
    name: "standard",
    summary: "7x6 against the computer, at a level that you choose",
    banner: false,
    rules: Rules::STANDARD,
    row_choices: None,
    seating: Seating::PersonChooses,
    opponent: OpponentChoice::AskLevel,
    look: Look {
        sides: [
            Side { name: "Red", letter: 'x', shape: '●', colour: AnsiColor::Red },
            Side { name: "Yellow", letter: 'o', shape: '○', colour: AnsiColor::Yellow },
        ],
        empty: '.',
        notation: Notation::Digits,
        row_numbers: false,
    },
};

const TWO_PLAYER: Preset = Preset {
    name: "two-player",
    summary: "7x7 for two people, x and o",
    rules: Rules::known(7, 7),
    seating: Seating::TwoPeople,
    look: Look {
        sides: [
            Side { name: "x", letter: 'x', shape: 'x', colour: AnsiColor::Red },
            Side { name: "o", letter: 'o', shape: 'o', colour: AnsiColor::Yellow },
        ],
        empty: 'l',
        ..STANDARD.look
    },
    ..STANDARD
};

const LETTERS: Preset = Preset {
    name: "letters",
    summary: "7x6 with columns A to G, against naive, minimax or alphabeta",
    opponent: OpponentChoice::AskStrategy,
    look: Look {
        sides: [
            Side { name: "Yellow", letter: 'O', shape: 'O', colour: AnsiColor::Yellow },
            Side { name: "Red", letter: 'X', shape: 'X', colour: AnsiColor::Red },
        ],
        empty: '-',
        notation: Notation::Letters,
        row_numbers: true,
    },
    ..STANDARD
};

const STRAIGHT: Preset = Preset {
    name: "straight",
    summary: "6 columns and 4 to 6 rows against the computer; diagonals do not win",
    banner: true,
    rules: Rules::known(6, 6).with_diagonals(false),
    row_choices: Some(4..=6),
    seating: Seating::PersonStarts,
    opponent: OpponentChoice::SuggestedLevel,
    look: Look {
        sides: [
            Side { name: "RED", letter: 'r', shape: '●', colour: AnsiColor::Red },
            Side { name: "BLUE", letter: 'b', shape: '○', colour: AnsiColor::BrightBlue },
        ],
        ..STANDARD.look
    },
};
