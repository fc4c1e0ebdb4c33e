//! Grades the moves of a game.

use std::time::Duration;

use super::grade::judge;
use super::{Assessment, Explanation, Grade, OpeningReview};
use crate::board::{
    Column, Game, IllegalMove, MoveError, Notation, Player, Position, Rules, ScoreBounds, Verdict,
};
use crate::engine::limits::{Budget, Control, Limits, Proof};
use crate::engine::root::Purpose;
use crate::engine::{Effort, Engine};
use crate::system::files::Choice;

/// The time for each move, if there is no limit and the game may be too hard to solve.
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(200);

/// The grades of a game's moves.
///
/// With serde it is the object that `docs/analysis.md` describes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The position before the first move.
    pub start: Position,
    /// The position after the last.
    pub end: Position,
    /// Under a swap rule, the grades of the offer that led to `start`, and of the choice of sides.
    pub opening: Option<OpeningReview>,
    /// The moves in the order of play. A review that was stopped lacks the earliest.
    pub moves: Vec<MoveReview>,
    /// The work done.
    pub effort: Effort,
}

/// The grade of one move, and the reason for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The position in which the move was made.
    pub position: Position,
    /// How good it was.
    pub grade: Grade,
    /// What it is worth. After a mistake, its line shows the punishment.
    pub played: Assessment,
    /// The move to have played, unless the grade is [`Grade::Best`] or [`Grade::Good`].
    pub better: Option<Assessment>,
    /// After a [`Grade::Mistake`] or a [`Grade::LikelyMistake`] whose result is proven, the explanation
    /// of the position that it leads to.
    pub allowed: Option<Explanation>,
    /// What is proven of the score of `position`, which is that of its best move.
    pub bounds: ScoreBounds,
}

impl Review {
    /// The loser's move with the most [resistance](MoveReview::resistance) to be had, if the last
    /// move leaves the game won and lost.
    pub fn longest_resistance(&self) -> Option<&MoveReview> {
        let last = self.moves.last()?;
        let loser = match last.played.bounds.verdict()? {
            Verdict::Win => last.position.side_to_move().opponent(),
            Verdict::Loss => last.position.side_to_move(),
            Verdict::Draw => return None,
        };
        let own = self.moves.iter().filter(|it| it.position.side_to_move() == loser);
        own.filter(|it| it.resistance().is_some()).max_by_key(|it| it.resistance())
    }

    /// Whether every move has a grade.
    pub fn is_complete(&self) -> bool {
        self.start.ply() + self.moves.len() == self.end.ply()
    }

    /// Whether the review is complete, and each move's is [exact](MoveReview::is_exact).
    pub fn is_exact(&self) -> bool {
        self.is_complete() && self.moves.iter().all(MoveReview::is_exact)
    }
}

impl MoveReview {
    /// Whether the move and the best move both have exact scores, so that the grade is final.
    pub fn is_exact(&self) -> bool {
        self.played.score().is_some() && self.bounds.exact().is_some()
    }

    /// After a [`Grade::QuickerLoss`], how many moves longer the better move holds out, at least.
    pub fn resistance(&self) -> Option<usize> {
        let better = self.better.as_ref().filter(|_| self.grade == Grade::QuickerLoss)?;
        Some(better.bounds.lower.value().abs_diff(self.played.bounds.upper.value()).into())
    }

    /// The points that the first player expects after the move, for a chart of the game.
    pub fn first_player_points(&self) -> f64 {
        match self.position.side_to_move() {
            Player::First => self.played.expected_points,
            Player::Second => 1.0 - self.played.expected_points,
        }
    }
}

impl Engine {
    /// Grades each of `moves`, which are played from `start`. If one is illegal, none is graded.
    ///
    /// The review goes from the last move to the first, since each proof then helps the next, and
    /// gives each to `on_move` when it is graded. `control` ends it with the moves that are done.
    ///
    /// `limits` hold for each move. With none, a standard game is solved if there is a book, and any
    /// other gets 200 ms a move.
    ///
    /// ```
    /// use fourfold::{Control, Engine, Grade, Limits, Options, Position, Rules};
    ///
    /// let mut engine = Engine::new(Options::default())?;
    /// let start = Position::from_moves(Rules::STANDARD, "445")?;
    /// let (_, moves) = start.play_text("53")?;
    /// let review = engine.review(&start, &moves, &Limits::nodes(20_000), &Control::new(), |_| {})?;
    /// assert_eq!(review.moves[0].played.moves_to_end(), Some(2));
    /// assert_eq!(review.moves[1].grade, Grade::Best);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &mut self,
        start: &Position,
        moves: &[Column],
        limits: &Limits,
        control: &Control,
        mut on_move: impl FnMut(&MoveReview),
    ) -> Result<Review, MoveError> {
        let mut game = Game::new(*start);
        for (&column, number) in moves.iter().zip(1..) {
            let text = || Notation::Digits.column(column);
            game.play(column).map_err(|it| MoveError { number, text: text(), fault: it.into() })?;
        }
        let (positions, end) = (game.positions(), game.position);
        let mut review =
            Review { start: *start, end, opening: None, moves: vec![], effort: Effort::default() };
        let mut after = ScoreBounds::before_search(&end);
        for (position, &column) in positions.iter().zip(moves).rev() {
            let (graded, effort) = self.grade(position, column, -after, limits, control);
            review.effort = Effort {
                nodes: review.effort.nodes + effort.nodes,
                elapsed: review.effort.elapsed + effort.elapsed,
                ..effort
            };
            if control.is_stopped() {
                break;
            }
            on_move(&graded);
            after = graded.bounds;
            review.moves.push(graded);
        }
        review.moves.reverse();
        Ok(review)
    }

    /// Grades the move `column` in `position`, as one step of [`Engine::review`] does. If `control`
    /// stops it, the grade rests on what was found by then.
    ///
    /// The engine remembers its proofs, so a game goes quickest from its last move to its first.
    pub fn review_move(
        &mut self,
        position: &Position,
        column: Column,
        limits: &Limits,
        control: &Control,
    ) -> Result<MoveReview, IllegalMove> {
        let known = -ScoreBounds::before_search(&position.play(column)?);
        Ok(self.grade(position, column, known, limits, control).0)
    }

    /// Grades a legal move, whose score is within `known`.
    fn grade(
        &mut self,
        position: &Position,
        column: Column,
        known: ScoreBounds,
        limits: &Limits,
        control: &Control,
    ) -> (MoveReview, Effort) {
        let limits = self.limits_for_a_move(position.rules(), limits);
        let purpose = Purpose::Review { played: column, known };
        let budget = Budget::start(&limits, control, position, Duration::ZERO);
        let moves = self.run_root(position, purpose, &budget, |_, _| {}).moves;
        let played = moves.iter().find(|it| it.column == column).expect("every move has a line");
        let (grade, better) = judge(played, &moves);
        let bounds = moves.iter().map(|it| it.bounds).fold(played.bounds, ScoreBounds::best);
        let is_wanted =
            !limits.scores_only && matches!(grade, Grade::Mistake | Grade::LikelyMistake);
        let allowed = is_wanted.then(|| Explanation::after(position, played)).flatten();
        let (played, better) = (played.clone(), better.cloned());
        (
            MoveReview { position: *position, grade, played, better, allowed, bounds },
            self.tables.effort(&budget),
        )
    }

    pub(super) fn limits_for_a_move(&self, rules: Rules, limits: &Limits) -> Limits {
        let mut limits = Limits { search_moves: Vec::new(), ..limits.clone() };
        if limits.is_bare() {
            if rules == Rules::STANDARD && self.options().books.for_rules(rules).is_some() {
                limits.solve = Some(Proof::Strong);
            } else {
                limits.move_time = Some(DEFAULT_MOVE_TIME);
            }
        }
        limits
    }
}
