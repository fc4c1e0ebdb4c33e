//! Totals of the games of one run or of several. They do not depend on the order of the games.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::{Game, Player, Rules, Turn};
use ahash::AHashSet;
use serde::Serialize;

use crate::arena::config::EngineConfig;
use crate::arena::engine::Reason;
use crate::arena::game::{GameRecord, GameResult};
use crate::arena::stats::PairCounts;

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    fn add(&mut self, result: GameResult, side: Player) {
        match result.loser() {
            None => self.draws += 1,
            Some(loser) if loser == side => self.losses += 1,
            Some(_) => self.wins += 1,
        }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The percentage of the points taken.
    pub fn percent(self) -> Option<f64> {
        (self.games() > 0).then(|| 50.0 * (2 * self.wins + self.draws) as f64 / self.games() as f64)
    }
}

/// The games between two players, counted for the earlier one.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Matchup {
    #[serde(flatten)]
    pub score: Score,
    pub pairs: PairCounts,
    /// Pairs in which each player won once, so that the opening may have decided both games.
    pub split_pairs: u64,
}

/// One player's games against everyone.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub score: Score,
    pub faults: u64,
    /// Why its first game ended, and whether all the others ended for that reason too.
    ending: Option<(Reason, bool)>,
    pub moves: u64,
    pub time: Duration,
}

impl Totals {
    /// The fault that has ended every game of this player, if it was ever the culprit.
    pub fn constant_fault(&self) -> Option<Reason> {
        let (reason, is_constant) = self.ending?;
        (is_constant && self.faults > 0).then_some(reason)
    }
}

/// A game that has been checked against the rules and its schedule.
pub struct CheckedGame<'a> {
    pub record: &'a GameRecord,
    /// The places in the list of engines of the player who began and of the other.
    pub players: [usize; 2],
    pub history: Game,
    /// The fixture's result of the other game of the pair, if that came earlier.
    pub partner: Option<GameResult>,
}

pub struct Scoreboard<'a> {
    pub rules: Rules,
    pub engines: &'a [EngineConfig],
    pub players: Vec<Totals>,
    pub matchups: BTreeMap<[usize; 2], Matchup>,
    pub first_player: Score,
    pub endings: BTreeMap<Reason, u64>,
    /// A hash of the players and moves of each game.
    fingerprints: AHashSet<u64>,
}

impl<'a> Scoreboard<'a> {
    /// No games yet between the `pairings` of `engines`.
    pub fn new(
        rules: Rules,
        engines: &'a [EngineConfig],
        pairings: impl Iterator<Item = [usize; 2]>,
    ) -> Scoreboard<'a> {
        Scoreboard {
            rules,
            engines,
            players: vec![Totals::default(); engines.len()],
            matchups: pairings.map(|[a, b]| ([a.min(b), a.max(b)], Matchup::default())).collect(),
            first_player: Score::default(),
            endings: BTreeMap::new(),
            fingerprints: AHashSet::new(),
        }
    }

    pub fn add(&mut self, checked: &CheckedGame) {
        let &CheckedGame { record: game, players, ref history, partner } = checked;
        let hash = self.fingerprints.hasher().hash_one((players, &history.moves, game.swapped));
        self.fingerprints.insert(hash);
        self.first_player.add(game.result, Player::First);
        *self.endings.entry(game.reason).or_default() += 1;

        for side in [Player::First, Player::Second] {
            let totals = &mut self.players[players[history.owner(side).index()]];
            totals.score.add(game.result, side);
            let (reason, is_constant) = totals.ending.get_or_insert((game.reason, true));
            *is_constant &= *reason == game.reason;
            totals.faults += u64::from(game.reason.is_fault() && game.result.loser() == Some(side));
        }
        let drops = history.turns().into_iter().filter(|&(_, turn)| turn != Turn::Swap);
        for ((mover, _), played) in drops.rev().zip(game.moves.iter().rev()) {
            let totals = &mut self.players[players[mover.index()]];
            totals.moves += 1;
            totals.time += played.ms.0;
        }
        self.add_to_matchup(players, game.fixture_result(), partner);
    }

    fn add_to_matchup(
        &mut self,
        [a, b]: [usize; 2],
        result: GameResult,
        partner: Option<GameResult>,
    ) {
        let side = if a < b { Player::First } else { Player::Second };
        let matchup = self.matchups.entry([a.min(b), a.max(b)]).or_default();
        matchup.score.add(result, side);
        if let Some(partner) = partner {
            matchup.pairs.add(pair_score(side, result, partner));
            matchup.split_pairs += u64::from(result == partner && result != GameResult::Draw);
        }
    }

    pub fn games(&self) -> u64 {
        self.first_player.games()
    }

    /// Games in which the same players made the same moves as in another.
    pub fn repeated_games(&self) -> u64 {
        self.games() - self.fingerprints.len() as u64
    }

    /// The games between the first two players, which are all the games of an SPRT.
    pub fn lead_matchup(&self) -> Matchup {
        self.matchups.get(&[0, 1]).copied().unwrap_or_default()
    }
}

/// The half points that the player who had `side` in `game` took from it and from its `partner`.
pub(super) fn pair_score(side: Player, game: GameResult, partner: GameResult) -> u8 {
    game.half_points(side) + partner.half_points(side.opponent())
}
