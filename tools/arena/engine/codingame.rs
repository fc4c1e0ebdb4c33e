//! What a bot for CodinGame's Connect 4 reads and writes, as its referee has it
//! (`AshKcg/cg-multi-connect4` on GitHub).

use anyhow::ensure;
use itertools::Itertools;

use super::quote;
use super::search::read_index;
use crate::arena::config::{EngineConfig, Protocol};
use crate::board::{Cell, Game, Rules, SwapRule, Turn};

/// The action that takes over the first disc.
const STEAL: &str = "-2";

fn own_rules() -> Rules {
    Rules::STANDARD.resized(9, 7).expect("the size is supported")
}

/// The game for `engines` where no flag names one. A bot knows only its own.
pub fn usual_game(engines: &[EngineConfig]) -> (Rules, SwapRule) {
    if engines.iter().any(|it| it.proto == Protocol::Codingame) {
        (own_rules(), SwapRule::One)
    } else {
        (Rules::STANDARD, SwapRule::None)
    }
}

pub fn check_rules(rules: Rules, swap: SwapRule) -> anyhow::Result<()> {
    ensure!(rules == own_rules(), "a CodinGame bot plays only {}, not {rules}", own_rules());
    ensure!(swap != SwapRule::Three, "a CodinGame bot knows --swap 1, not --swap 3");
    Ok(())
}

/// The lines for one turn. A disc bears the number of its owner, so a stolen one changes its number.
pub fn input(game: &Game, is_first_turn: bool) -> String {
    let (position, mover) = (&game.position, game.mover().index());
    let mut lines = Vec::from_iter(is_first_turn.then(|| format!("{mover} {}", 1 - mover)));
    lines.push((position.ply() + usize::from(game.is_swapped)).to_string());
    let mark =
        |cell| position.disc_at(cell).map_or('.', |side| ['0', '1'][game.owner(side).index()]);
    let row = |row| position.rules().columns().map(|column| mark(Cell { column, row })).collect();
    lines.extend((0..position.rules().height()).rev().map(row));
    let turns = position.legal_moves().map(Turn::Drop).chain(game.may_swap().then_some(Turn::Swap));
    lines.push(turns.clone().count().to_string());
    lines.push(turns.map(action).join("\n"));
    lines.push(game.turns().last().map_or("-1".to_owned(), |&(_, turn)| action(turn)));
    lines.join("\n")
}

/// The turn in a bot's line, or why it cannot be taken. A message may follow it.
pub fn read_action(line: &str, game: &Game) -> Result<Turn, String> {
    let word = line.split(' ').next().unwrap_or(line);
    match word == STEAL || word.eq_ignore_ascii_case("steal") {
        true if game.may_swap() => Ok(Turn::Swap),
        true => Err(format!(
            "{}: a steal is allowed only on the second turn, under --swap 1",
            quote(word)
        )),
        false => read_index(word, game),
    }
}

fn action(turn: Turn) -> String {
    match turn {
        Turn::Drop(column) => column.index().to_string(),
        Turn::Swap => STEAL.to_owned(),
    }
}
