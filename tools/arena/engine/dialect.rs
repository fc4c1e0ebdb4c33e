//! Writes commands in the words that one engine understands.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use crate::{Cell, Game, Notation, Rules, board::SWAP};

use crate::arena::config::{EngineConfig, MoveStyle, Protocol};

/// The limits of one search.
#[derive(Clone, Copy, Default)]
pub struct Go {
    pub clocks: Option<GoClocks>,
    pub movetime: Option<Duration>,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
}

/// Both clocks, that of the first side first.
#[derive(Clone, Copy)]
pub struct GoClocks {
    pub left: [Duration; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: Option<NonZeroU32>,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub protocol: Protocol,
    pub style: MoveStyle,
    /// Whether the engine has been told the swap rule. If not, a swap changes only which side it has.
    pub knows_swap: bool,
}

impl Dialect {
    pub fn new(config: &EngineConfig, rules: Rules) -> Dialect {
        let usual = match (config.proto, Notation::for_rules(rules)) {
            (Protocol::Uci, Notation::Digits) => MoveStyle::Digits,
            _ => MoveStyle::Letters,
        };
        Dialect {
            protocol: config.proto,
            style: config.notation.unwrap_or(usual),
            knows_swap: false,
        }
    }

    /// The command for the position of `game`, which starts from the empty board.
    pub fn position(self, game: &Game) -> String {
        let cells = game.cells();
        let swap_after = (self.knows_swap && game.is_swapped).then(|| game.swap_rule.discs());
        let mut command = String::from("position startpos");
        if !cells.is_empty() {
            command += " moves";
        }
        for (discs, Cell { column, row }) in (1..).zip(cells) {
            command.push(' ');
            match self.style {
                MoveStyle::Digits => push_number(&mut command, column.number()),
                MoveStyle::Letters => command.push(column.letter()),
                MoveStyle::Drops => {
                    command.extend(['P', '@', column.letter()]);
                    push_number(&mut command, row + 1);
                }
            }
            if swap_after == Some(discs) {
                command.extend([" ", SWAP]);
            }
        }
        command
    }

    pub fn go(self, go: &Go) -> String {
        let mut command = String::from("go");
        let mut add = |name: &str, value: Option<u128>| {
            command.extend(value.map(|value| format!(" {name} {value}")));
        };
        if let Some(clocks) = go.clocks {
            let (times, increments) = match self.protocol {
                Protocol::Ugi => (["p1time", "p2time"], ["p1inc", "p2inc"]),
                _ => (["wtime", "btime"], ["winc", "binc"]),
            };
            for (name, left) in times.into_iter().zip(clocks.left) {
                // Many engines take a clock of 0 for no clock at all.
                add(name, Some(left.as_millis().max(1)));
            }
            for (name, increment) in increments.into_iter().zip(clocks.increment) {
                add(name, Some(increment.as_millis()));
            }
            if self.protocol == Protocol::Uci {
                add("movestogo", clocks.moves_to_go.map(|moves| moves.get().into()));
            }
        }
        add("movetime", go.movetime.map(|time| time.as_millis()));
        add("depth", go.depth.map(|depth| depth.get().into()));
        add("nodes", go.nodes.map(|nodes| nodes.get().into()));
        command
    }
}

/// Every move is sent again with each later one, so `format!` would be much of the arena's work.
fn push_number(text: &mut String, number: usize) {
    match char::from_digit(number as u32, 10) {
        Some(digit) => text.push(digit),
        None => *text += &number.to_string(),
    }
}
