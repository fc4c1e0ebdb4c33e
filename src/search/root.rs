//! The moves at the root, each with what is proven and what is guessed about it.

use std::cmp::Reverse;

use super::value::Value;
use crate::board::{Column, Position, Score, ScoreBounds, Verdict};
use crate::network::classical::{Estimate, evaluate_position};
use crate::solver::Progress;

/// One move at the root. Scores are from the view of the side that makes it.
#[derive(Clone, Debug)]
pub struct RootMove {
    /// The move.
    pub column: Column,
    /// The position after it.
    pub child: Position,
    /// What is proven, by the search or by anyone else.
    pub bounds: ScoreBounds,
    /// The principal variation: the play that is expected after the move.
    pub pv: Vec<Column>,
    /// The last value from the search; only an upper bound, unless the move was among the best.
    pub(super) guess: Value,
}

/// The moves to choose from, best first. There is at least one.
#[derive(Clone, derive_more::Deref)]
pub struct RootMoves {
    pub position: Position,
    #[deref]
    pub(super) list: Vec<RootMove>,
    is_symmetrical: bool,
    /// Whether all legal moves are here.
    pub is_complete: bool,
}

impl RootMove {
    fn new(column: Column, child: Position) -> RootMove {
        let (bounds, guess) =
            (-Progress::new(&child).bounds, Value::estimated(Estimate::default()));
        RootMove { column, child, bounds, pv: Vec::new(), guess }
    }

    /// The best guess at the move's worth.
    pub fn estimate(&self) -> Estimate {
        self.value().estimate()
    }

    /// The guess, corrected by the proofs.
    pub(super) fn value(&self) -> Value {
        self.guess.within(self.bounds)
    }

    /// The same move, proven by someone else to score no more than `most`. The variation was a guess.
    #[must_use]
    pub fn at_most(&self, most: Score) -> RootMove {
        if self.bounds.upper <= most {
            return self.clone();
        }
        let bounds = ScoreBounds { upper: most.max(self.bounds.lower), ..self.bounds };
        RootMove { bounds, pv: Vec::new(), ..*self }
    }

    /// The move and its variation.
    pub fn line(&self) -> Vec<Column> {
        finished_line(&self.child, [&[self.column][..], &self.pv].concat())
    }
}

/// `line`, whose first move leads to `child`, with the last moves of the game if they take no search.
pub fn finished_line(child: &Position, mut line: Vec<Column>) -> Vec<Column> {
    let mut end = line[1..].iter().try_fold(*child, |position, &column| position.play(column));
    while let Ok(position) = end
        && let Progress { bounds, witness: Some(column), .. } = Progress::new(&position)
        && bounds.exact().is_some()
    {
        line.push(column);
        end = position.play(column);
    }
    line
}

impl RootMoves {
    /// The legal moves that are candidates, unless there is none.
    pub fn new(position: &Position, is_candidate: impl Fn(Column) -> bool) -> Option<RootMoves> {
        let children = position.children().filter(|&(column, _)| is_candidate(column));
        let list: Vec<_> = children.map(|(column, child)| RootMove::new(column, child)).collect();
        let is_complete = list.len() == position.legal_moves().count();
        let is_symmetrical = *position == position.mirrored();
        let mut moves = RootMoves { position: *position, list, is_symmetrical, is_complete };
        moves.rank();
        (!moves.is_empty()).then_some(moves)
    }

    pub fn get(&self, column: Column) -> Option<&RootMove> {
        self.iter().find(|it| it.column == column)
    }

    /// What is proven of the best move's score.
    pub fn bounds(&self) -> ScoreBounds {
        self.iter().map(|it| it.bounds).fold(self[0].bounds, ScoreBounds::best)
    }

    /// Whether no move can be better than the first.
    pub fn is_decided(&self) -> bool {
        self[1..].iter().all(|other| other.bounds.upper <= self[0].bounds.lower)
    }

    /// Whether the first move is proven to get the best result, and that is not a win.
    pub fn is_defending(&self) -> bool {
        self.bounds().verdict().is_some_and(|result| result != Verdict::Win)
    }

    /// Takes in what `proof` gives of each move's score. Later iterations skip what that rules out.
    pub fn learn_each(&mut self, proof: impl Fn(&RootMove) -> ScoreBounds) {
        for index in 0..self.len() {
            let root_move = &mut self.list[index];
            let bounds = root_move.bounds.intersect(proof(root_move));
            if std::mem::replace(&mut root_move.bounds, bounds) != bounds {
                // The variation was a guess, and must not pass for the play behind a proven result.
                if bounds.verdict().is_some() {
                    root_move.pv.clear();
                }
                self.share_with_image(index);
            }
        }
        self.rank();
    }

    /// Takes in a proof about the score of playing `column`.
    pub fn learn(&mut self, column: Column, bounds: ScoreBounds) {
        self.learn_each(|it| if it.column == column { bounds } else { it.bounds });
    }

    /// No move scores more than the position, and the `witness` scores no less.
    pub fn learn_of_position(&mut self, bounds: ScoreBounds, witness: Option<Column>) {
        let others =
            ScoreBounds { upper: bounds.upper, ..ScoreBounds::before_search(&self.position) };
        self.learn_each(|it| if witness == Some(it.column) { bounds } else { others });
    }

    /// Takes in that the position scores at least `score`. The last move that can then needs no search.
    pub fn learn_that_one_reaches(&mut self, score: Score) {
        let mut able = self.iter().filter(|it| it.bounds.upper >= score);
        if let (Some(only), None) = (able.next(), able.next())
            && self.is_complete
            && only.bounds.lower < score
        {
            self.learn(only.column, ScoreBounds { lower: score, ..only.bounds });
        }
    }

    /// Replaces the variation of the move at `rank`. It may stop where a side has no safe move.
    pub fn set_pv(&mut self, rank: usize, pv: Vec<Column>) {
        self.list[rank].pv = pv;
        self.share_with_image(rank);
    }

    /// Puts `column` first, until the moves are next ranked.
    pub fn prefer(&mut self, column: Column) {
        self.list.sort_by_key(|root_move| root_move.column != column);
    }

    /// Gives the moves an order for the first iteration.
    pub(super) fn guess(&mut self) {
        self.list
            .iter_mut()
            .for_each(|it| it.guess = Value::estimated(-evaluate_position(&it.child)));
        self.rank();
    }

    /// In a symmetrical position, gives the mirror image of move number `index` all that is known and
    /// guessed of that move.
    pub(super) fn share_with_image(&mut self, index: usize) {
        if let Some(image) = self.image_of(index) {
            let pv = self[index].pv.iter().map(|&it| self.position.rules().mirror(it)).collect();
            let RootMove { column, child, .. } = self[image];
            self.list[image] = RootMove { column, child, pv, ..self[index] };
        }
    }

    /// The index of the other move that is the mirror image of number `index`, if the position is
    /// symmetrical.
    pub(super) fn image_of(&self, index: usize) -> Option<usize> {
        let column =
            self.is_symmetrical.then(|| self.position.rules().mirror(self[index].column))?;
        self.iter().position(|it| it.column == column).filter(|&image| image != index)
    }

    /// Sorts the moves, best first, and keeps the order of equals.
    ///
    /// Values lie within the proven bounds, so no move comes before one that is proven better. A move
    /// that is proven not to lose also comes before any that might, however good that one looks.
    ///
    /// Lost moves come last, by how long they are proven to hold out. Their values would mislead: the
    /// less that a lost move has been searched, the higher its upper bound.
    pub(super) fn rank(&mut self) {
        self.list.sort_by_key(|root_move| {
            let ScoreBounds { lower, upper } = root_move.bounds;
            let is_lost = upper < Score::DRAW;
            let standing = (lower >= Score::DRAW, !is_lost, is_lost.then_some(lower));
            Reverse((standing, root_move.value(), lower, root_move.guess))
        });
    }
}
