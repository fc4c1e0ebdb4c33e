//! Keeps track of which games of a tournament have been played.

use std::num::NonZeroU32;

use crate::Player;
use ahash::{AHashMap, AHashSet};
use anyhow::ensure;
use itertools::Itertools;

use super::scoreboard::{CheckedGame, Scoreboard, pair_score};
use crate::arena::config::{Fixture, Format, Tournament};
use crate::arena::game::{GameRecord, GameResult};

/// Keeps a few dozen bytes of each game.
pub struct Tally<'a> {
    pub tournament: &'a Tournament,
    pub scoreboard: Scoreboard<'a>,
    /// The openings of the rounds for which the tournament lists none.
    pub later_openings: AHashMap<NonZeroU32, String>,
    pub(super) results: AHashMap<Fixture, GameResult>,
}

impl<'a> Tally<'a> {
    pub fn new(tournament: &'a Tournament) -> Tally<'a> {
        let scoreboard =
            Scoreboard::new(tournament.rules, &tournament.engines, tournament.pairings());
        Tally { tournament, scoreboard, later_openings: AHashMap::new(), results: AHashMap::new() }
    }

    /// Counts `game`, if it is a legal game of the schedule that has not been counted yet.
    pub fn add<'g>(&mut self, game: &'g GameRecord) -> anyhow::Result<CheckedGame<'g>> {
        let (fixture, round) = (game.fixture(self.tournament)?, game.round);
        let listed = self.tournament.opening(round);
        let known = listed.or_else(|| self.later_openings.get(&round).map(String::as_str));
        ensure!(
            known.is_none_or(|opening| opening == game.opening),
            "the opening is not that of round {round}"
        );
        let history = game.replay(self.tournament)?;
        ensure!(!self.results.contains_key(&fixture), "this game of round {round} is there twice");
        let rung =
            (self.tournament.format == Format::Ladder).then(|| self.level_of(round)).flatten();
        ensure!(
            rung.is_none_or(|it| fixture.players.contains(&it)),
            "round {round} has two levels"
        );

        if known.is_none() {
            self.later_openings.insert(round, game.opening.clone());
        }
        self.results.insert(fixture, game.fixture_result());
        let partner = self.results.get(&fixture.reversed()).copied();
        let checked = CheckedGame { record: game, players: fixture.players, history, partner };
        self.scoreboard.add(&checked);
        Ok(checked)
    }

    pub fn games(&self) -> u64 {
        self.scoreboard.games()
    }

    pub fn played(&self) -> AHashSet<Fixture> {
        self.results.keys().copied().collect()
    }

    /// The first player's half points in its complete pairs with the second, in the order of rounds.
    pub fn lead_pairs(&self) -> Vec<u8> {
        let legs = self.results.iter().filter(|(leg, _)| leg.players == [0, 1]);
        let score = |(leg, &result): (&Fixture, &GameResult)| {
            Some(pair_score(Player::First, result, *self.results.get(&leg.reversed())?))
        };
        legs.sorted_by_key(|(leg, _)| leg.round).filter_map(score).collect()
    }
}
