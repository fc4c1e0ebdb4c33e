//! Everything that decides which games are played, and how.

use std::num::NonZeroU32;
use std::ops::Not;

use crate::{Position, Rules, SwapRule};
use anyhow::{Context, ensure};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{EngineConfig, Fixture, Format, LEVEL_RATINGS, Shard};
use crate::arena::stats::Sprt;

const MOST_PLAYERS: usize = 64;
/// Every row of a report's tables is padded to the longest name.
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    #[serde(with = "stored_rules")]
    pub rules: Rules,
    /// Under a swap rule the players make the openings, so all those here are empty.
    #[serde(default, skip_serializing_if = "SwapRule::is_none")]
    pub swap: SwapRule,
    pub engines: Vec<EngineConfig>,
    pub format: Format,
    pub rounds: NonZeroU32,
    pub seed: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    /// The moves of each round's opening.
    pub openings: Vec<String>,
    /// Whether the rounds beyond that list get new openings from the seed. If not, they start the
    /// list again.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub more_openings: bool,
}

impl Tournament {
    /// Checks everything but the openings.
    pub fn validate_setup(&self) -> anyhow::Result<()> {
        let players = self.engines.len();
        ensure!(
            (2..=MOST_PLAYERS).contains(&players),
            "a tournament needs 2 to {MOST_PLAYERS} players, not {players}"
        );
        for (index, EngineConfig { name, limits, .. }) in self.engines.iter().enumerate() {
            ensure!(
                name.chars().count() <= LONGEST_NAME,
                "the name of player {} has more than {LONGEST_NAME} characters",
                index + 1
            );
            ensure!(
                !name.contains(char::is_control),
                "the name {name:?} contains a control character"
            );
            ensure!(self.player(name) == Some(index), "two players are named {name}");
            ensure!(
                !limits.is_unlimited(),
                "{name} has no limit: give it a clock with tc, or st, depth or nodes"
            );
        }
        ensure!(
            self.format != Format::Ladder || players == 1 + LEVEL_RATINGS.len(),
            "a ladder has one player and the {} levels",
            LEVEL_RATINGS.len()
        );
        if let Some(sprt) = self.sprt {
            ensure!(players == 2, "an SPRT compares 2 players, not {players}");
            sprt.validate().context("SPRT")?;
        }
        Ok(())
    }

    pub fn validate_openings(&self) -> anyhow::Result<()> {
        ensure!(!self.openings.is_empty(), "there are no openings");
        self.openings.iter().try_for_each(|opening| {
            ensure!(
                self.swap.is_none() || opening.is_empty(),
                "under a swap rule the players make the openings, so none can be given"
            );
            let position = Position::from_moves(self.rules, opening)
                .with_context(|| format!("opening {opening:?}"))?;
            ensure!(position.outcome().is_none(), "opening {opening:?} is a finished game");
            Ok(())
        })
    }

    /// The rules with the swap rule, in words.
    pub fn game(&self) -> String {
        let Tournament { rules, swap, .. } = self;
        if swap.is_none() { rules.to_string() } else { format!("{rules} with swap {swap}") }
    }

    /// The place of the player called `name` in the list of engines.
    pub fn player(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|engine| engine.name == name)
    }

    /// The pairs of players that may meet, the earlier player first.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.engines.len()).array_combinations().filter(|&pair| self.format.meets(pair))
    }

    /// The games of `shard`, in the order in which they start. A ladder plays only some of them.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        shard.members(self.rounds).flat_map(|round| {
            let games = self.pairings().map(move |players| Fixture { round, players });
            games.flat_map(|game| [game, game.reversed()])
        })
    }

    pub fn game_count(&self, shard: Shard) -> u64 {
        let pairings = if self.format == Format::Ladder { 1 } else { self.pairings().count() };
        2 * u64::from(shard.member_count(self.rounds)) * pairings as u64
    }

    /// The opening of `round`, unless it is one of those that are made during play.
    pub fn opening(&self, round: NonZeroU32) -> Option<&str> {
        let (index, count) = (round.get() as usize - 1, self.openings.len());
        (index < count || !self.more_openings).then(|| &*self.openings[index % count])
    }

    /// A seed for each side of a game. It depends on nothing that happened in other games, so the
    /// order of play, interruptions and sharding change no game.
    pub fn seeds(&self, fixture: Fixture) -> [u32; 2] {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed.into());
        let [first, second] = fixture.players.map(|player| player as u64);
        random.set_stream(u64::from(fixture.round.get()) << 32 | first << 16 | second);
        [random.next_u32(), random.next_u32()]
    }
}

mod stored_rules {
    use crate::Rules;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    #[derive(Serialize, Deserialize)]
    struct Stored {
        width: usize,
        height: usize,
        diagonals: bool,
        /// Left out for lines of four.
        #[serde(skip_serializing_if = "Option::is_none")]
        connect: Option<usize>,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height, diagonals) = (rules.width(), rules.height(), rules.diagonals());
        let connect = Some(rules.line_length()).filter(|&it| it != Rules::STANDARD.line_length());
        Stored { width, height, diagonals, connect }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let Stored { width, height, diagonals, connect } = Stored::deserialize(deserializer)?;
        let length = connect.unwrap_or(Rules::STANDARD.line_length());
        Rules::from_parts((width, height), length, diagonals).map_err(de::Error::custom)
    }
}
