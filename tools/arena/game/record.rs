//! A finished game, as the journal holds it.

use std::num::{NonZeroU8, NonZeroU32};
use std::ops::Not;

use crate::{Column, Game, Outcome, Player, Position};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::arena::config::{Fixture, Millis, Tournament};
use crate::arena::engine::{Evidence, Fault, Info, Reason};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    pub round: NonZeroU32,
    /// The names of the players who own the first and the second disc of the game.
    pub first: String,
    pub second: String,
    /// Whether they changed sides under a swap rule, so that `second` is the one who opened.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub swapped: bool,
    pub opening: String,
    pub result: GameResult,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Evidence>,
    /// The moves after the opening. An illegal or late move is not among them.
    pub moves: Vec<MoveRecord>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MoveRecord {
    /// Counted from 1.
    pub column: NonZeroU8,
    pub ms: Millis,
    #[serde(flatten)]
    pub info: Info,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum GameResult {
    #[serde(rename = "1-0")]
    #[strum(to_string = "1-0")]
    FirstWins,
    #[serde(rename = "1/2-1/2")]
    #[strum(to_string = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    #[strum(to_string = "0-1")]
    SecondWins,
}

impl GameResult {
    pub fn win_for(player: Player) -> GameResult {
        match player {
            Player::First => GameResult::FirstWins,
            Player::Second => GameResult::SecondWins,
        }
    }

    /// The result and its reason, if the board itself has ended the game.
    pub fn on_board(position: &Position) -> Option<(GameResult, Reason)> {
        Some(match position.outcome()? {
            Outcome::Win(player) => (GameResult::win_for(player), Reason::Line),
            Outcome::Draw => (GameResult::Draw, Reason::FullBoard),
        })
    }

    pub fn loser(self) -> Option<Player> {
        match self {
            GameResult::FirstWins => Some(Player::Second),
            GameResult::Draw => None,
            GameResult::SecondWins => Some(Player::First),
        }
    }

    /// What `player` earns: 2 for a win and 1 for a draw.
    pub fn half_points(self, player: Player) -> u8 {
        self.loser().map_or(1, |loser| if loser == player { 0 } else { 2 })
    }
}

impl GameRecord {
    /// The name of the player who lost by a fault, and that fault.
    pub fn culprit(&self) -> Option<(&str, Fault)> {
        let name = [&self.first, &self.second][self.result.loser()?.index()];
        Some((name, Fault { reason: self.reason, evidence: self.fault.clone()? }))
    }

    /// The result, with the players in the order of its fixture.
    pub fn fixture_result(&self) -> GameResult {
        // After a swap, the fixture has the winner in the place of the loser's side.
        self.result.loser().filter(|_| self.swapped).map_or(self.result, GameResult::win_for)
    }

    /// The game's place in the schedule of `tournament`.
    pub fn fixture(&self, tournament: &Tournament) -> anyhow::Result<Fixture> {
        let place =
            |name| tournament.player(name).with_context(|| format!("{name:?} is not a player"));
        let mut players = [place(&self.first)?, place(&self.second)?];
        players.rotate_left(self.swapped.into());
        let scheduled = self.round <= tournament.rounds && tournament.format.meets(players);
        ensure!(scheduled, "the game is not in the schedule");
        Ok(Fixture { round: self.round, players })
    }

    /// Plays the game again, and checks that it ends as recorded.
    pub fn replay(&self, tournament: &Tournament) -> anyhow::Result<Game> {
        let mut history = Game::from_moves(tournament.rules, &self.opening)?.under(tournament.swap);
        for (number, played) in (1..).zip(&self.moves) {
            history
                .play(Column::new(played.column.get() - 1))
                .with_context(|| format!("move {number}"))?;
        }
        if self.swapped {
            history.record_swap()?;
        }
        let consistent = match GameResult::on_board(&history.position) {
            Some(ending) => ending == (self.result, self.reason),
            None => self.reason.is_fault() && self.result != GameResult::Draw,
        };
        ensure!(consistent, "the result does not follow from the moves");
        Ok(history)
    }
}
