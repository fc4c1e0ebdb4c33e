//! What a proof asks of its positions.

use std::fmt;

use crate::board::{Column, Game, Moves, Outcome, Player, Position, Score, safe_columns};

/// The least that the side to move is to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    Win,
    Draw,
}

impl Target {
    pub fn score(self) -> Score {
        Score::new((self == Target::Win).into())
    }

    /// The opponent's target, which it reaches exactly if this one is missed.
    pub fn opposite(self) -> Target {
        if self == Target::Win { Target::Draw } else { Target::Win }
    }
}

/// That a player can force a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub prover: Player,
    pub target: Target,
}

impl Claim {
    /// The claims that together show `result`.
    pub fn all_for(result: Outcome) -> Vec<Claim> {
        match result {
            Outcome::Win(prover) => vec![Claim { prover, target: Target::Win }],
            Outcome::Draw => [Player::First, Player::Second]
                .map(|prover| Claim { prover, target: Target::Draw })
                .into(),
        }
    }

    /// The target of the side to move in `position`, which settles this claim there.
    pub fn target_in(self, position: &Position) -> Target {
        if position.side_to_move() == self.prover { self.target } else { self.target.opposite() }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = if self.prover == Player::First { "first" } else { "second" };
        let verb = if self.target == Target::Win { "wins" } else { "does not lose" };
        write!(f, "the {player} player {verb}")
    }
}

/// Whether the side to move after `game` can force `target`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{game} {target}")]
pub struct Problem {
    pub game: Game,
    pub target: Target,
}

impl Problem {
    /// The problem after `column`. If its answer is no, that move reaches this target.
    pub fn after(&self, column: Column) -> Problem {
        Problem { game: self.game.after(column), target: self.target.opposite() }
    }
}

/// What the rules alone say about a problem.
pub enum Ruling {
    Settled(bool),
    /// It depends on these moves. The others lose at once.
    Open(Moves),
}

impl Ruling {
    pub fn of(position: &Position, target: Target) -> Ruling {
        match position.outcome() {
            Some(outcome) => Ruling::Settled(outcome == Outcome::Draw && target == Target::Draw),
            None if position.winning_move().is_some() => Ruling::Settled(true),
            None => match safe_columns(position) {
                moves if moves.is_empty() => Ruling::Settled(false),
                moves => Ruling::Open(moves),
            },
        }
    }
}

/// The one of `position` and its mirror image that stands for both.
pub fn canonical(position: &Position) -> Position {
    let discs = |it: &Position| [Player::First, Player::Second].map(|player| it.discs(player));
    std::cmp::min_by_key(*position, position.mirrored(), discs)
}

/// Turns a `column` of `position` into that of its [`canonical`] form, or back.
pub fn canonical_column(position: &Position, column: Column) -> Column {
    if canonical(position) == *position { column } else { position.rules().mirror(column) }
}
