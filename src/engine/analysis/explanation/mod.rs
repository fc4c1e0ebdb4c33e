//! Says why a proven position is won, lost or drawn.

mod forcing;
mod ideas;
#[cfg(test)]
mod tests;
mod waiting;

pub use ideas::{Idea, IdeaKind};

use super::Assessment;
use crate::board::{Cell, Column, Game, Player, Position, ScoreBounds, Verdict};
use crate::engine::{Control, Engine, Evaluation, Limits, Line, Proof};

/// Why a position has its proven result: an idea, and the moves that lead to it.
///
/// With serde it is the object that `docs/analysis.md` describes.
///
/// ```
/// use fourfold::{Control, Engine, IdeaKind, Limits, Options, Position, Rules};
///
/// let position = Position::from_moves(Rules::STANDARD, "4455")?;
/// let mut engine = Engine::new(Options::default())?;
/// let explanation = engine.explain(&position, &Limits::default(), &Control::new());
/// let explanation = explanation.expect("the position is proven");
/// assert_eq!(explanation.idea.kind, IdeaKind::DoubleThreat);
/// println!("{}", explanation.text(["Red", "Yellow"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The position, which is unfinished.
    pub position: Position,
    /// What is proven of its score. That settles at least who wins.
    pub bounds: ScoreBounds,
    /// The winner, or in a draw the side to move.
    pub player: Player,
    /// The moves after which the idea holds, or with no idea all that are known. They are perfect
    /// play if the score is exact, and otherwise an example.
    pub line: Vec<Column>,
    /// How `player` gets the result from there.
    pub idea: Idea,
}

impl Engine {
    /// Says why `position` has its result, unless the game is over or `limits` leave it unproven.
    ///
    /// This is the explanation of [`Engine::analyze`], whose lines stop where they get costly, and
    /// have any defence if the score is open. In those cases the same limits hold once more, for
    /// finding a better line.
    pub fn explain(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
    ) -> Option<Explanation> {
        let brief = self.analyze(position, limits, control, |_| {}).explanation?;
        let move_time = limits.move_time.or(limits.is_bare().then_some(Limits::DEFAULT_MOVE_TIME));
        let limits = Limits { move_time, ..limits.clone() };
        let has_idea = brief.idea.kind != IdeaKind::None;
        let has_defence = brief.line.len() > usize::from(brief.player == position.side_to_move());
        let better = match brief.bounds.exact() {
            Some(_) if !has_idea => self.with_whole_line(&brief, limits, control),
            None if !has_idea || has_defence => self.with_played_line(&brief, limits, control),
            _ => None,
        };
        better.or(Some(brief))
    }

    /// Follows the first move of `brief`, whose score is exact, with perfect play to the end.
    fn with_whole_line(
        &mut self,
        brief: &Explanation,
        limits: Limits,
        control: &Control,
    ) -> Option<Explanation> {
        let limits =
            Limits { solve: Some(Proof::Strong), search_moves: brief.line[..1].to_vec(), ..limits };
        let mut lines = self.search(&brief.position, &limits, control, |_| {}).report.lines;
        let is_proven = |it: &Line| it.evaluation == Evaluation::Proven(brief.bounds);
        let line = lines.pop().filter(|it| is_proven(it) && it.moves.len() > brief.line.len())?;
        Explanation::along(&brief.position, brief.bounds, &line.moves)
    }

    /// Has both sides play as well as `limits` allow. Gives nothing if they come to no idea.
    fn with_played_line(
        &mut self,
        brief: &Explanation,
        limits: Limits,
        control: &Control,
    ) -> Option<Explanation> {
        let plies = brief.position.empty_cells() as u32;
        let limits = Limits {
            nodes: limits.nodes.map(|it| it / u64::from(plies)),
            move_time: limits.move_time.map(|it| it / plies),
            scores_only: true,
            ..limits
        };
        let best_move = |it: &Position| self.analyze(it, &limits, control, |_| {}).best_move;
        Explanation::by_playing(&brief.position, brief.bounds, best_move)
            .filter(|it| it.idea.kind != IdeaKind::None)
    }
}

impl Explanation {
    /// Explains `position` by the best of its `moves` that comes to an idea soonest, if they prove a
    /// result. All legal moves must be there, best first.
    pub(super) fn of_best(position: &Position, moves: &[Assessment]) -> Option<Explanation> {
        let bounds = moves.iter().map(|it| it.bounds).reduce(ScoreBounds::best)?;
        let best = moves.iter().filter(|it| it.bounds.lower == bounds.lower);
        best.filter_map(|it| Explanation::along(position, bounds, &it.line))
            .min_by_key(|it| (it.idea.kind == IdeaKind::None, it.line.len(), it.idea.kind))
    }

    /// Explains the position after the move `played` in `position`, if its result is proven.
    pub(super) fn after(position: &Position, played: &Assessment) -> Option<Explanation> {
        let child = position.play(played.column).ok().filter(|it| it.outcome().is_none())?;
        Explanation::along(&child, -played.bounds, &played.line[1..])
    }

    fn along(position: &Position, bounds: ScoreBounds, line: &[Column]) -> Option<Explanation> {
        let mut moves = line.iter().copied();
        Explanation::by_playing(position, bounds, |_| moves.next())
    }

    /// Plays the moves that `next` gives, as far as the first idea.
    fn by_playing(
        position: &Position,
        bounds: ScoreBounds,
        mut next: impl FnMut(&Position) -> Option<Column>,
    ) -> Option<Explanation> {
        let (verdict, mover) = (bounds.verdict()?, position.side_to_move());
        let player = if verdict == Verdict::Loss { mover.opponent() } else { mover };
        let idea_in = |it: &Position| Idea::find(it, player, verdict == Verdict::Draw);
        let mut game = Game::new(*position);
        let idea = loop {
            if let Some(idea) = idea_in(&game.position) {
                break idea;
            }
            // Where the length of the win is unknown, no move is better than one that proves it.
            let is_free = bounds.exact().is_none() && game.position.side_to_move() == player;
            let short_cut = || game.position.children().find(|(_, child)| idea_in(child).is_some());
            let short_cut = is_free.then(short_cut).flatten().map(|(column, _)| column);
            match short_cut.or_else(|| next(&game.position)) {
                Some(column) => game = game.after(column),
                None => break Idea::none(position, player),
            }
        };
        Some(Explanation { position: *position, bounds, player, line: game.moves, idea })
    }

    /// Whether `player` only holds a draw.
    pub fn is_draw(&self) -> bool {
        self.bounds.verdict() == Some(Verdict::Draw)
    }

    /// The `N` of "wins in N", if there is a winner and the score is exact.
    pub fn moves_to_end(&self) -> Option<usize> {
        let score = self.bounds.exact().filter(|_| !self.is_draw())?;
        Some(score.plies_to_end(&self.position).div_ceil(2))
    }

    /// Where the discs land: those of the line, and then those of the idea's sequence.
    pub fn cells(&self) -> Vec<Cell> {
        let moves = self.line.iter().chain(&self.idea.sequence);
        moves.fold(Game::new(self.position), |game, &column| game.after(column)).cells()
    }
}
