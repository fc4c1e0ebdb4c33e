//! Rates a newcomer, who is player 0, against the levels, and chooses those that tell most.

use std::num::NonZeroU32;

use super::Tally;
use crate::arena::config::{Fixture, LEVEL_RATINGS, nearest_level};
use crate::arena::stats::{Encounter, Estimate, performance};
use crate::board::Player;

const FIRST_LEVEL: usize = 4;

impl Tally<'_> {
    /// The newcomer's rating on the scale of the levels.
    pub fn ladder_rating(&self) -> Option<Estimate> {
        self.rating_before(u64::MAX)
    }

    /// The missing games of the first unfinished stage: rounds against one level, which only the
    /// earlier stages decide. Concurrency and interruptions therefore change no game.
    pub fn next_stage(&self) -> Vec<Fixture> {
        let (mut start, last) = (1, u64::from(self.tournament.rounds.get()));
        while start <= last {
            // Stages grow, since the first results move the rating most.
            let end = (start + start.div_ceil(2)).min(last + 1);
            let level = self.rating_before(start).map_or(FIRST_LEVEL, |it| nearest_level(it.value));
            let rounds = (start..end).filter_map(|round| NonZeroU32::new(round as u32));
            let games = rounds.map(|round| Fixture {
                round,
                players: [0, self.level_of(round).unwrap_or(level)],
            });
            let games = games.flat_map(|game| [game, game.reversed()]);
            let missing: Vec<_> = games.filter(|game| !self.results.contains_key(game)).collect();
            if !missing.is_empty() {
                return missing;
            }
            start = end;
        }
        Vec::new()
    }

    /// The level that has played in `round`, if one has.
    pub(super) fn level_of(&self, round: NonZeroU32) -> Option<usize> {
        let is_played = |players| self.results.contains_key(&Fixture { round, players });
        (1..=LEVEL_RATINGS.len()).find(|&level| is_played([0, level]) || is_played([level, 0]))
    }

    fn rating_before(&self, round: u64) -> Option<Estimate> {
        let mut encounters =
            LEVEL_RATINGS.map(|rating| Encounter { rating, games: 0.0, points: 0.0 });
        for (game, result) in self.results.iter().filter(|it| u64::from(it.0.round.get()) < round) {
            let place = if game.players[0] == 0 { Player::First } else { Player::Second };
            let encounter = &mut encounters[game.players[place.opponent().index()] - 1];
            encounter.games += 1.0;
            encounter.points += f64::from(result.half_points(place)) / 2.0;
        }
        performance(encounters.to_vec())
    }
}
