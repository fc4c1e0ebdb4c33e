//! What the terminal game says under a swap rule.

use super::computer::Computer;
use super::draw::Painter;
use super::seat::Opponent;
use crate::board::{Game, Player, SwapRule, Turn};
use crate::engine::Level;

pub fn explanation(rule: SwapRule) -> Option<String> {
    let discs = match rule {
        SwapRule::None => return None,
        SwapRule::One => "the first disc",
        SwapRule::Three => "the first three discs, for both sides",
    };
    Some(format!(
        "The opener places {discs}. The other player, the chooser,\n\
         then moves as usual, or types swap to take over the side that began.\n"
    ))
}

/// What the prompt for a move adds.
pub fn prompt(game: &Game, painter: Painter) -> String {
    if game.may_swap() {
        format!(", or swap to play {}", painter.player(Player::First))
    } else if game.is_offering() {
        ", placed by the opener".to_owned()
    } else {
        String::new()
    }
}

/// What the score calls `player`, if a side would not tell who is meant.
pub fn role(game: &Game, player: Player) -> Option<&'static str> {
    (!game.swap_rule.is_none()).then_some(["opener", "chooser"][player.index()])
}

/// The hint, if the best move for the side to move would be bad advice.
pub fn hint(
    computer: &mut Computer,
    game: &Game,
    painter: Painter,
) -> anyhow::Result<Option<String>> {
    if !game.is_offering() && !game.may_swap() {
        return Ok(None);
    }
    Ok(match computer.choose(game, Opponent::at_level(Level::MAX))? {
        Turn::Swap => Some("Hint: swap.".to_owned()),
        Turn::Drop(column) => game.is_offering().then(|| {
            format!(
                "Hint: play {}, for an even opening.",
                painter.column(game.start.rules(), column)
            )
        }),
    })
}
