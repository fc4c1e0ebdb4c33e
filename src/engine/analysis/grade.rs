//! Judges a move against the others that were open to its player.

use derive_more::Display;
use strum::{VariantArray, VariantNames};

use super::Assessment;
use crate::board::{Score, Verdict};

/// The expected points that an unproven move must give away to be called a mistake.
pub const LIKELY_LOSS: f64 = 0.2;

/// How good a move was. All but [`Grade::Good`] and [`Grade::LikelyMistake`] are proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, VariantNames)]
#[display("{}", self.name())]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// No move scores more.
    Best,
    /// No fault was found, but the move is not proven best.
    Good,
    /// It wins, but another move wins sooner.
    SlowerWin,
    /// Every move loses, and another holds out longer.
    QuickerLoss,
    /// Another move scores more, but whether this one changes the result is not known.
    Inferior,
    /// It loses where another move may not, or gives away at least 0.2 expected points.
    LikelyMistake,
    /// It changes the result: a win to a draw or a loss, or a draw to a loss.
    Mistake,
}

impl Grade {
    /// The name that JSON uses, such as `slower_win`.
    pub const fn name(self) -> &'static str {
        <Grade as VariantNames>::VARIANTS[self as usize]
    }
}

/// The grade of `played`, and the move that shows its fault. `moves` come best first.
pub fn judge<'a>(played: &Assessment, moves: &'a [Assessment]) -> (Grade, Option<&'a Assessment>) {
    let rivals = || moves.iter().filter(|it| it.column != played.column);
    let ceiling = played.bounds.upper;
    if rivals().all(|it| it.bounds.upper <= played.bounds.lower) {
        return (Grade::Best, None);
    }
    if let Some(better) = rivals().find(|it| it.bounds.lower.verdict() > ceiling.verdict()) {
        return (Grade::Mistake, Some(better));
    }
    if moves[0].expected_points - played.expected_points >= LIKELY_LOSS {
        return (Grade::LikelyMistake, Some(&moves[0]));
    }
    let may_hold = |it: &Assessment| it.bounds.upper >= Score::DRAW;
    if let Some(better) = rivals().find(|it| may_hold(it) && !may_hold(played)) {
        return (Grade::LikelyMistake, Some(better));
    }
    match (played.bounds.verdict(), rivals().find(|it| it.bounds.lower > ceiling)) {
        (Some(Verdict::Win), better @ Some(_)) => (Grade::SlowerWin, better),
        (Some(Verdict::Loss), better @ Some(_)) => (Grade::QuickerLoss, better),
        (_, better @ Some(_)) => (Grade::Inferior, better),
        (_, None) => (Grade::Good, None),
    }
}
