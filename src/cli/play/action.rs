//! What a person may type on their turn.

use super::console::refusal;
use super::draw::Painter;
use crate::board::{Column, Game, IllegalMove, MoveFault, Position, SWAP, Turn};
use crate::engine::Level;

/// An answer at the move prompt. The console itself handles `quit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Take this turn, which is legal.
    Take(Turn),
    Undo,
    Redo,
    Hint,
    Why,
    Level(Level),
    Help,
    Resign,
}

impl Action {
    /// What `help` says about everything but columns.
    pub const HELP: &str = concat!(
        "  undo    take back your last move\n",
        "  redo    play again what undo took back\n",
        "  hint    suggest a move, and show what each column is worth\n",
        "  why     explain who wins from here, and how\n",
        "  level N let the computer play at level N from now on\n",
        "  help    show this list and the board\n",
        "  resign  give up this game\n",
        "  quit    leave",
    );

    /// Reads a lower-case answer, or gives the reason why it will not do.
    pub fn read(answer: &str, game: &Game, painter: Painter) -> Result<Action, String> {
        match answer {
            SWAP if game.may_swap() => Ok(Action::Take(Turn::Swap)),
            SWAP => Err(MoveFault::NoSwap.to_string()),
            "undo" | "u" => Ok(Action::Undo),
            "redo" => Ok(Action::Redo),
            "hint" => Ok(Action::Hint),
            "why" => Ok(Action::Why),
            "help" | "?" => Ok(Action::Help),
            "resign" => Ok(Action::Resign),
            _ => match read_level_change(answer) {
                Some(level) => level.map(Action::Level),
                None => {
                    read_column(answer, &game.position, painter).map(Turn::Drop).map(Action::Take)
                }
            },
        }
    }
}

/// The level in `level N`, if that is the answer's form.
pub fn read_level_change(answer: &str) -> Option<Result<Level, String>> {
    answer.strip_prefix("level").map(|number| match number.trim_start() {
        "" => Err(format!("type level and a number from {} to {}", Level::MIN, Level::MAX)),
        number => read_level(number),
    })
}

pub fn read_level(answer: &str) -> Result<Level, String> {
    let wanted = format_args!("a level from {} to {}", Level::MIN, Level::MAX);
    answer.parse().map_err(|_| refusal(answer, wanted))
}

fn read_column(answer: &str, position: &Position, painter: Painter) -> Result<Column, String> {
    let rules = position.rules();
    let named = |column: &Column| {
        answer.parse::<usize>().is_ok_and(|it| it.to_string() == painter.numbering.column(*column))
            || answer.parse() == Ok(column.letter())
    };
    let Some(column) = rules.columns().find(named) else {
        let columns = painter.column_range(rules);
        let wanted = format_args!("a column ({columns}), undo, hint, help, resign or quit");
        return Err(refusal(answer, wanted));
    };
    match position.landing_cell(column) {
        Ok(_) => Ok(column),
        Err(IllegalMove::ColumnFull) => {
            Err(format!("column {} is full", painter.column(rules, column)))
        }
        Err(other) => Err(other.to_string()),
    }
}
