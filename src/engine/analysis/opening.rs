//! Grades the offer and the choice of sides in a game under a [swap rule](crate::SwapRule).

use super::grade::LIKELY_LOSS;
use super::{Assessment, Grade, MoveReview, Review};
use crate::board::{Column, Game, MoveError, Position, Verdict};
use crate::engine::{Control, Engine, Limits};

/// The grades of an opening under a swap rule. The opener gets the worse side of it, so the best
/// offer is the most even.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningReview {
    /// The position that was offered.
    pub position: Position,
    /// Its best move, whose worth is that of the second side.
    pub best: Assessment,
    /// The grade of the offer, unless the game starts from it.
    pub offer: Option<Grade>,
    /// After a mistake or a likely one, the discs of a more even offer. Otherwise none.
    pub better_offer: Vec<Column>,
    /// Whether the other player took over the first side.
    pub is_swapped: bool,
    /// The grade of that choice, unless it is still to be made.
    pub choice: Option<Grade>,
}

impl Engine {
    /// As [`Engine::review`], for a game that may have a [swap rule](crate::SwapRule). The opener's
    /// discs are then graded as a whole, in [`Review::opening`], and the moves start after them.
    pub fn review_game(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_move: impl FnMut(&MoveReview),
    ) -> Result<Review, MoveError> {
        let offered = game.offered_moves().len();
        let start = game.positions()[offered];
        let mut review = self.review(&start, &game.moves[offered..], limits, control, on_move)?;
        if game.has_had_offer() {
            let limits = self.limits_for_a_move(start.rules(), limits);
            let opening = self.review_opening(game, &start, &limits, control);
            review.opening = opening.filter(|_| !control.is_stopped());
        }
        Ok(review)
    }

    fn review_opening(
        &mut self,
        game: &Game,
        position: &Position,
        limits: &Limits,
        control: &Control,
    ) -> Option<OpeningReview> {
        let best = self.analyze(position, limits, control, |_| {}).best()?.clone();
        let (points, verdict) = (best.expected_points, best.bounds.verdict());
        let taken = if game.is_swapped { 1.0 - points } else { points };
        let choice = (!game.may_swap()).then(|| grade(1.0 - 2.0 * taken, verdict.is_some()));

        let (mut offer, mut better_offer) = (None, Vec::new());
        if game.start != *position {
            let before = Game::new(game.start).under(game.swap_rule);
            let rival =
                self.most_even_offers(&before, limits, control, |_| {}).into_iter().next()?;
            let lost = (points - 0.5).abs() - (rival.worth.expected_points - 0.5).abs();
            let is_proven = verdict.is_some() && rival.worth.bounds.verdict().is_some();
            offer = Some(grade(lost, is_proven || verdict == Some(Verdict::Draw)));
            if lost >= LIKELY_LOSS {
                better_offer = rival.moves;
            }
        }
        let (position, is_swapped) = (*position, game.is_swapped);
        Some(OpeningReview { position, best, offer, better_offer, is_swapped, choice })
    }
}

/// The grade of a decision that has `lost` these expected points.
fn grade(lost: f64, is_proven: bool) -> Grade {
    match (lost >= LIKELY_LOSS, is_proven) {
        (true, true) => Grade::Mistake,
        (true, false) => Grade::LikelyMistake,
        (false, true) => Grade::Best,
        (false, false) => Grade::Good,
    }
}
