//! What a front end shows: the worth of every column, its reason, and a grade for every move of a game.

mod explanation;
mod grade;
mod opening;
mod review;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use explanation::{Explanation, Idea, IdeaKind};
pub use grade::Grade;
pub use opening::OpeningReview;
pub use review::{MoveReview, Review};

use super::assessment::Findings;
use super::root::Purpose;
use super::{Assessment, Budget, Control, Effort, Engine, Limits};
use crate::board::{Column, Position};

/// What is known of every move in a position.
///
/// With serde it is the object that `docs/analysis.md` describes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position.
    pub position: Position,
    /// The move to play. Only a finished game has none.
    pub best_move: Option<Column>,
    /// For each column from the left, what playing there is worth. It is `None` where the column
    /// cannot be played, or [`Limits::search_moves`] leaves it out.
    pub columns: Vec<Option<Assessment>>,
    /// Why the position has its result, if that is proven. Reports of progress have none, nor has an
    /// analysis for [`Limits::scores_only`] or of only some moves.
    pub explanation: Option<Explanation>,
    /// The depth in plies of the search that gave the estimates. Unless [`Limits::depth`] is set, moves
    /// that look clearly won or lost are searched less deeply.
    pub depth: usize,
    /// The work done.
    pub effort: Effort,
}

impl Analysis {
    fn new(position: &Position, findings: &Findings, effort: Effort) -> Analysis {
        let mut columns = vec![None; position.rules().width()];
        findings.moves.iter().for_each(|it| columns[it.column.index()] = Some(it.clone()));
        let best_move = findings.moves.first().map(|it| it.column);
        let (position, depth) = (*position, findings.depth);
        Analysis { position, best_move, columns, explanation: None, depth, effort }
    }

    /// What is known of [`Analysis::best_move`], which is also what the position is worth.
    pub fn best(&self) -> Option<&Assessment> {
        self.columns.get(self.best_move?.index())?.as_ref()
    }

    /// Whether every move has its exact score.
    pub fn is_exact(&self) -> bool {
        self.columns.iter().flatten().all(|it| it.score().is_some())
    }
}

impl Engine {
    /// Finds what every move in `position` is worth, at full strength whatever the options say.
    ///
    /// It ends when all scores are exact, a limit is reached or `control` stops it. However soon
    /// that is, every move has a value. `on_progress` gets each new finding, and is called at least
    /// once a second.
    ///
    /// ```
    /// use fourfold::{Control, Engine, Limits, Options, Position, Rules, Score};
    ///
    /// let mut engine = Engine::new(Options::default())?;
    /// let position = Position::from_moves("9x7".parse()?, "4455")?;
    /// let analysis = engine.analyze(&position, &Limits::nodes(50_000), &Control::new(), |_| {});
    /// assert_eq!(analysis.best().and_then(|it| it.moves_to_end()), Some(2));
    /// assert!(analysis.columns.iter().all(Option::is_some));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut on_progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let listener = |it: &_, effort| on_progress(&Analysis::new(position, it, effort));
        let budget = Budget::start(limits, control, position, Duration::ZERO);
        let findings = self.run_root(position, Purpose::Analysis, &budget, listener);
        let is_wanted =
            !limits.scores_only && findings.moves.len() == position.legal_moves().count();
        let explanation =
            is_wanted.then(|| Explanation::of_best(position, &findings.moves)).flatten();
        Analysis { explanation, ..Analysis::new(position, &findings, self.tables.effort(&budget)) }
    }
}
