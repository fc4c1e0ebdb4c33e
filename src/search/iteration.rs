//! One pass over the root moves at one depth, on one thread.

use super::entry::Entries;
use super::root::{RootMove, RootMoves};
use super::tree::{Stopped, Tree};
use super::value::{Value, Window};
use super::worker::Worker;
use super::{Breadth, selective};
use crate::board::{Board, Geometry, Position, ScoreBounds};
use crate::system::Stop;
use crate::system::cpu::{Cpu, Job, dispatch};

/// Updates the guesses, bounds and variations of `moves`, as far as it gets.
pub struct Iteration<'a> {
    pub moves: &'a mut RootMoves,
    pub depth: usize,
    /// The number of best moves that need a value, and not just a bound.
    pub lines: usize,
    pub entries: Entries<'a>,
    pub worker: &'a mut Worker,
    /// Gets this thread's node count.
    pub must_stop: Stop<'a>,
}

impl Iteration<'_> {
    pub fn search(self) -> Result<(), Stopped> {
        dispatch(self.moves.position.rules(), self)
    }
}

impl Job for Iteration<'_> {
    type Output = Result<(), Stopped>;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Result<(), Stopped> {
        let Iteration { moves, depth, lines, entries, worker, must_stop } = self;
        let position = moves.position;
        let mut tree = Tree { geometry, cpu, entries, worker, must_stop };
        // Every later position then starts from this one.
        tree.worker.guide.look_at(cpu, Board::new(geometry.grid(), &position));
        // Of the moves so far, best first.
        let mut values: Vec<Value> = Vec::with_capacity(moves.len());
        for index in 0..moves.len() {
            let alpha = values.get(lines - 1).copied().unwrap_or(-Value::INFINITE);
            let is_done = moves.image_of(index).is_some_and(|image| image < index);
            let root_move = &mut moves.list[index];
            if !is_done
                && search_root_move(&mut tree, &position, root_move, index, depth, alpha).is_err()
            {
                // If every move has a value, and not just a bound, the last depth's is still fair.
                if lines < moves.len() {
                    demote_unsearched(&mut moves.list[index..], values.first().copied());
                    (0..index).for_each(|it| moves.share_with_image(it));
                }
                return Err(Stopped);
            }
            moves.share_with_image(index);
            let value = moves[index].value();
            values.insert(values.partition_point(|&other| other >= value), value);
        }
        Ok(())
    }
}

fn search_root_move<G: Geometry, C: Cpu>(
    tree: &mut Tree<'_, G, C>,
    position: &Position,
    root_move: &mut RootMove,
    index: usize,
    depth: usize,
    alpha: Value,
) -> Result<(), Stopped> {
    let known = root_move.bounds;
    // Moves that end the game or allow a win at once have exact scores, so the tree never sees them.
    if known.exact().is_some() || Value::proven(known.upper) <= alpha {
        tree.worker.nodes += 1;
        return Ok(());
    }
    let child = Board::new(tree.geometry.grid(), &root_move.child);
    let is_selective = tree.worker.breadth == Breadth::Selective;
    let value = if alpha > -Value::INFINITE {
        let reduction = if is_selective { selective::root_reduction(depth, index) } else { 0 };
        tree.scout(child, depth - 1, reduction, Window { alpha, beta: Value::INFINITE })?
    } else if is_selective && index > 0 {
        value_of_rival(tree, root_move, child, depth)?
    } else {
        -tree.search(child, depth - 1, Window::ALL)?
    };

    // Only plies in which every move was searched rule out a quicker win. Even a wrong book or
    // proof must not make the bounds cross.
    let covered = if is_selective { 0 } else { depth };
    root_move.bounds.upper = value.proven_upper(position, covered).clamp(known.lower, known.upper);
    let mut pv = Vec::new();
    if value > alpha {
        let ScoreBounds { lower, upper } = &mut root_move.bounds;
        *lower = value.proven_lower(position, covered).clamp(*lower, *upper);
        root_move.guess = value;
        pv.extend(tree.worker.line(root_move.child.ply()));
    } else {
        // A mere bound must not tie with the value that it failed to beat.
        root_move.guess = value.min(alpha.previous());
    }
    // A guess must not replace the play behind a proven result.
    if known.verdict().is_none() || root_move.bounds != known {
        root_move.pv = pv;
    }
    Ok(())
}

/// The value of a move that is not the best so far. It is searched less deeply for as long as it looks lopsided.
fn value_of_rival<G: Geometry, C: Cpu>(
    tree: &mut Tree<'_, G, C>,
    root_move: &RootMove,
    child: Board<G::Bits>,
    depth: usize,
) -> Result<Value, Stopped> {
    let mut reduction = selective::lopsided_reduction(root_move.value(), depth);
    loop {
        let value = -tree.search(child, depth - 1 - reduction, Window::ALL)?;
        let due = selective::lopsided_reduction(value.within(root_move.bounds), depth);
        if due + 1 >= reduction {
            return Ok(value);
        }
        reduction = due;
    }
}

/// Keeps guesses from the last depth from outranking the `best` value at this one, unless that
/// is a loss, which any move may improve on.
fn demote_unsearched(moves: &mut [RootMove], best: Option<Value>) {
    if let Some(best) = best.filter(|best| !best.is_loss()) {
        for root_move in moves {
            root_move.guess = root_move.guess.min(best.previous());
        }
    }
}
