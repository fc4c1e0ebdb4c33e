//! Weaker levels of `best`, for people to play against.
//!
//! A level never throws in a random move. It errs as people do: it looks only a few moves ahead,
//! and less far on some turns; it misjudges; and now and then it does not notice the diagonals.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Task;
use super::alphabeta::AlphaBeta;
use super::lookahead::{Sight, deepen, off_centre};
use crate::board::{Column, Rules};

/// Keeps the deeper levels quick on wide boards, without the clock that would make them vary.
const MOST_NODES: u64 = 3_000_000;

/// How far a level falls short.
struct Flaws {
    /// The plies that it looks ahead, drawn anew for each move.
    sight: RangeInclusive<usize>,
    /// The range of its errors in judging a move, in the evaluation's hundredths.
    misjudgement: i16,
    /// The share of moves on which it sees no diagonal line, its own or the opponent's.
    diagonal_blindness: f64,
}

impl Flaws {
    /// An error in the value of `column`. People who are unsure lean to the middle, and so does this.
    fn bias(&self, rules: Rules, column: Column, rng: &mut ChaCha8Rng) -> i16 {
        // The mean of two draws makes small errors more common than large ones.
        let mut draw = || rng.random_range(-self.misjudgement..=self.misjudgement);
        let dislike = self.misjudgement * off_centre(rules, column) as i16 / rules.width() as i16;
        draw().midpoint(draw()) - dislike
    }
}

/// Levels 1 to 9.
const LADDER: [Flaws; 9] = [
    Flaws { sight: 1..=2, misjudgement: 300, diagonal_blindness: 0.6 },
    Flaws { sight: 1..=4, misjudgement: 200, diagonal_blindness: 0.45 },
    Flaws { sight: 2..=3, misjudgement: 190, diagonal_blindness: 0.4 },
    Flaws { sight: 2..=5, misjudgement: 100, diagonal_blindness: 0.15 },
    Flaws { sight: 3..=6, misjudgement: 60, diagonal_blindness: 0.06 },
    Flaws { sight: 5..=7, misjudgement: 42, diagonal_blindness: 0.02 },
    Flaws { sight: 7..=9, misjudgement: 24, diagonal_blindness: 0.0 },
    Flaws { sight: 10..=12, misjudgement: 12, diagonal_blindness: 0.0 },
    Flaws { sight: 14..=18, misjudgement: 4, diagonal_blindness: 0.0 },
];

/// The strength of [`StrategyKind::Best`](super::StrategyKind::Best): from 1, for beginners, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Level(usize);

/// The text names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a level: give {min} to {max}", min = Level::MIN, max = Level::MAX)]
pub struct UnknownLevel(String);

impl Level {
    /// The weakest level.
    pub const MIN: Level = Level(1);
    /// Full strength.
    pub const MAX: Level = Level(LADDER.len() + 1);

    /// The level with this number, if there is one.
    pub const fn new(number: usize) -> Option<Level> {
        if Level::MIN.0 <= number && number <= Level::MAX.0 { Some(Level(number)) } else { None }
    }

    /// The level's number.
    pub const fn number(self) -> usize {
        self.0
    }

    /// The move of a level below the top.
    pub(super) fn choose(self, task: Task<'_>) -> Column {
        let flaws = &LADDER[self.0 - 1];
        let is_blind = task.rng.random_bool(flaws.diagonal_blindness);
        let depth = task.rng.random_range(flaws.sight.clone());
        let position = if is_blind { task.position.without_diagonals() } else { task.position };
        let mut sight = Sight { depth, nodes: MOST_NODES, ..Sight::clear(position) };
        for column in position.rules().columns() {
            sight.bias[column.index()] = flaws.bias(position.rules(), column, task.rng);
        }
        deepen::<AlphaBeta>(task, sight)
    }
}

/// Full strength.
impl Default for Level {
    fn default() -> Level {
        Level::MAX
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        text.parse().ok().and_then(Level::new).ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}
