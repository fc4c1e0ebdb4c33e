//! One pass over the root moves at one depth, on one thread.

use super::entry::Entries;
use super::root::{RootMove, image_of, share_with_image};
use super::tree::{Stopped, Tree};
use super::value::{Value, Window};
use super::worker::Worker;
use super::{Breadth, selective};
use crate::board::{Board, Geometry, Position};
use crate::system::cpu::{Cpu, Job, dispatch};

/// Updates the guesses, bounds and variations of `moves`, as far as it gets.
pub struct Iteration<'a> {
    pub position: Position,
    pub moves: &'a mut [RootMove],
    pub depth: usize,
    /// The number of best moves that need a value, and not just a bound.
    pub lines: usize,
    pub entries: Entries<'a>,
    pub worker: &'a mut Worker,
    /// Gets this thread's node count.
    pub must_stop: &'a mut dyn FnMut(u64) -> bool,
}

impl Iteration<'_> {
    pub fn search(self) -> Result<(), Stopped> {
        dispatch(self.position.rules(), self)
    }
}

impl Job for Iteration<'_> {
    type Output = Result<(), Stopped>;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Result<(), Stopped> {
        let Iteration { position, moves, depth, lines, entries, worker, must_stop } = self;
        let mut tree = Tree { geometry, cpu, entries, worker, must_stop };
        // Every later position then starts from this one.
        tree.worker.guide.look_at(cpu, Board::new(geometry.grid(), &position));
        // Of the moves so far, best first.
        let mut values: Vec<Value> = Vec::with_capacity(moves.len());
        for index in 0..moves.len() {
            let alpha = values.get(lines - 1).copied().unwrap_or(-Value::INFINITE);
            let is_done = image_of(&position, moves, index).is_some_and(|image| image < index);
            if !is_done
                && search_root_move(&mut tree, &position, &mut moves[index], index, depth, alpha)
                    .is_err()
            {
                // If every move has a value, and not just a bound, the last depth's is still fair.
                if lines < moves.len() {
                    demote_unsearched(&mut moves[index..], values.first().copied());
                    (0..index).for_each(|it| share_with_image(&position, moves, it));
                }
                return Err(Stopped);
            }
            share_with_image(&position, moves, index);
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
    } else {
        -tree.search(child, depth - 1, Window::ALL)?
    };

    // Only plies in which every move was searched rule out a quicker win.
    let covered = if is_selective { 0 } else { depth };
    root_move.bounds.upper = known.upper.min(value.proven_upper(position, covered));
    if value > alpha {
        root_move.bounds.lower = known.lower.max(value.proven_lower(position, covered));
        root_move.guess = value;
        root_move.pv = tree.worker.line(root_move.child.ply()).collect();
        root_move.finish_pv();
    } else {
        // A mere bound must not tie with the value that it failed to beat.
        root_move.guess = value.min(alpha.previous());
        root_move.pv.clear();
    }
    Ok(())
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
