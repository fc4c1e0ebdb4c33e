//! Opening rules that offset the first player's advantage. They decide who plays which side, and
//! change no position and no score.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Column, Game, MoveFault, Player, shortened};

/// How a swap is written among moves.
pub const SWAP: &str = "swap";

/// One player, the opener, places the first discs of both sides. The other then either moves, or
/// swaps: takes over the first side, and leaves the move to the opener.
///
/// ```
/// use fourfold::{Game, Notation, Player, Position, Rules, SwapRule};
///
/// let mut game = Game::new(Position::new(Rules::STANDARD)).under(SwapRule::One);
/// game.play_text(Notation::Digits, "4 swap")?;
/// assert_eq!((game.position.side_to_move(), game.mover()), (Player::Second, Player::First));
/// # Ok::<(), fourfold::MoveError>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, derive_more::Display, Serialize, Deserialize,
)]
#[display("{}", self.discs())]
#[serde(into = "usize", try_from = "usize")]
#[non_exhaustive]
pub enum SwapRule {
    /// The players keep their sides.
    #[default]
    None = 0,
    /// The choice comes after one disc. This is the pie rule, and CodinGame's steal.
    One = 1,
    /// The choice comes after three discs, as on Board Game Arena.
    Three = 3,
}

/// The text or number names no swap rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{}' is not a swap rule: give 1 or 3 discs, or 0 for none", .0.escape_debug())]
pub struct UnknownSwapRule(String);

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// Drops a disc into this column.
    Drop(Column),
    /// Takes over the first side.
    Swap,
}

impl SwapRule {
    /// The discs that the opener places.
    pub const fn discs(self) -> usize {
        self as usize
    }

    /// Whether the players keep their sides.
    pub fn is_none(&self) -> bool {
        *self == SwapRule::None
    }
}

impl From<SwapRule> for usize {
    fn from(rule: SwapRule) -> usize {
        rule.discs()
    }
}

impl TryFrom<usize> for SwapRule {
    type Error = UnknownSwapRule;

    fn try_from(discs: usize) -> Result<SwapRule, UnknownSwapRule> {
        discs.to_string().parse()
    }
}

impl FromStr for SwapRule {
    type Err = UnknownSwapRule;

    fn from_str(text: &str) -> Result<SwapRule, UnknownSwapRule> {
        match text {
            "0" => Ok(SwapRule::None),
            "1" => Ok(SwapRule::One),
            "3" => Ok(SwapRule::Three),
            _ => Err(UnknownSwapRule(shortened(text))),
        }
    }
}

/// Here a [`Player`] that stands for a person is `First` for the opener, whatever side that gets.
impl Game {
    /// The same moves under `swap_rule`, with no swap among them.
    #[must_use]
    pub fn under(self, swap_rule: SwapRule) -> Game {
        Game { swap_rule, is_swapped: false, ..self }
    }

    /// Whether the next disc is one of those that the opener places.
    pub fn is_offering(&self) -> bool {
        self.position.ply() < self.swap_rule.discs()
    }

    /// Whether the player to move may swap instead.
    pub fn may_swap(&self) -> bool {
        !self.is_swapped && self.has_had_offer() && self.position.ply() == self.swap_rule.discs()
    }

    /// The player who has the discs of `side`. It also gives the side that a player has.
    pub fn owner(&self, side: Player) -> Player {
        if self.is_swapped { side.opponent() } else { side }
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> Player {
        self.placer(self.position.ply())
    }

    /// Takes a turn, unless it is illegal.
    pub fn take(&mut self, turn: Turn) -> Result<(), MoveFault> {
        match turn {
            Turn::Drop(column) => Ok(self.play(column)?),
            Turn::Swap if self.may_swap() => self.record_swap(),
            Turn::Swap => Err(MoveFault::NoSwap),
        }
    }

    /// Notes that there was a swap, for a record that keeps this apart from its moves.
    #[doc(hidden)]
    pub fn record_swap(&mut self) -> Result<(), MoveFault> {
        self.is_swapped = self.has_had_offer();
        if self.is_swapped { Ok(()) } else { Err(MoveFault::NoSwap) }
    }

    /// Each turn since the start, with the player who took it.
    pub fn turns(&self) -> Vec<(Player, Turn)> {
        let drops = (self.start.ply()..).zip(&self.moves);
        let mut turns: Vec<_> =
            drops.map(|(ply, &it)| (self.placer(ply), Turn::Drop(it))).collect();
        if self.is_swapped {
            turns.insert(self.offered_moves().len(), (Player::Second, Turn::Swap));
        }
        turns
    }

    /// Takes back the turns after the first `kept`, and gives them.
    pub(crate) fn split_off(&mut self, kept: usize) -> Vec<Turn> {
        let mut turns: Vec<Turn> = self.turns().into_iter().map(|(_, turn)| turn).collect();
        let later = turns.split_off(kept);
        *self = Game::new(self.start).under(self.swap_rule);
        turns.into_iter().for_each(|turn| self.take(turn).expect("it was taken before"));
        later
    }

    /// Those of the moves that were part of the opener's offer.
    pub(crate) fn offered_moves(&self) -> &[Column] {
        let count = self.swap_rule.discs().saturating_sub(self.start.ply());
        &self.moves[..count.min(self.moves.len())]
    }

    /// Whether the position in which sides are chosen is one of this game's.
    pub(crate) fn has_had_offer(&self) -> bool {
        let plies = self.start.ply()..=self.position.ply();
        !self.swap_rule.is_none() && plies.contains(&self.swap_rule.discs())
    }

    /// The player who places the disc that follows `ply` others.
    fn placer(&self, ply: usize) -> Player {
        if ply < self.swap_rule.discs() { Player::First } else { self.owner(Player::at_ply(ply)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveError, Notation, Position, Rules};

    fn game(rule: SwapRule, text: &str) -> Result<Game, MoveError> {
        let mut game = Game::new(Position::new(Rules::STANDARD)).under(rule);
        game.play_text(Notation::Digits, text).map(|()| game)
    }

    #[test]
    fn the_opener_places_the_offer_and_moves_again_after_a_swap() {
        for (rule, text, players) in [
            (SwapRule::None, "4453", "0101"),
            (SwapRule::One, "4453", "0101"),
            (SwapRule::One, "4swap453", "01010"),
            (SwapRule::Three, "44531", "00010"),
            (SwapRule::Three, "445swap31", "000101"),
        ] {
            let mut game = game(rule, text).unwrap();
            let found: String = game.turns().iter().map(|it| it.0.index().to_string()).collect();
            assert_eq!((found.as_str(), game.to_string().as_str()), (players, text));
            for (kept, (player, turn)) in game.turns().into_iter().enumerate().rev() {
                assert_eq!((game.split_off(kept), game.mover()), (vec![turn], player));
            }
        }
    }

    #[test]
    fn a_swap_at_any_other_time_is_refused_by_its_place() {
        for (rule, text, number) in [
            (SwapRule::None, "swap", 1),
            (SwapRule::None, "4 swap", 2),
            (SwapRule::One, "44 swap", 3),
            (SwapRule::One, "4 swap swap", 3),
            (SwapRule::Three, "4 swap", 2),
        ] {
            let error = game(rule, text).unwrap_err();
            assert_eq!((error.number, error.fault), (number, MoveFault::NoSwap), "{text}");
        }
        assert_eq!(game(SwapRule::One, "4 swap 4 9").unwrap_err().number, 4);
    }
}
