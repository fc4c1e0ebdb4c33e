//! Counts games and positions, to check move generation against other programs.

use ahash::AHashSet;

use super::{Bits, Board, Column, Geometry, GeometryJob, Grid, Notation, Position, with_geometry};

/// Subtrees this shallow take microseconds, so they are counted without asking whether to stop.
const UNSTOPPABLE_DEPTH: usize = 5;
/// The most positions that [`distinct_positions`] holds. They fit in 1 GiB on any board.
pub const MOST_DISTINCT: usize = 25_000_000;

/// The number of move sequences of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Perft {
    /// The sequences that start with each legal move, from the left. Empty at depth 0.
    pub moves: Vec<(Column, u64)>,
    /// All the sequences.
    pub total: u64,
}

impl Perft {
    /// A line for each move, and then one for the total.
    pub fn written(&self, notation: Notation) -> String {
        let line = |&(column, count)| format!("{}: {count}\n", notation.column(column));
        format!("{}nodes {}", self.moves.iter().map(line).collect::<String>(), self.total)
    }
}

/// Counts the sequences of `depth` moves from `position`; a finished game has no moves.
///
/// `should_stop` is asked every few microseconds. Once it says yes, the result is `None`.
pub fn perft(position: &Position, depth: usize, should_stop: &dyn Fn() -> bool) -> Option<Perft> {
    let Some(depth) = depth.checked_sub(1) else {
        return Some(Perft { moves: Vec::new(), total: 1 });
    };
    let count = |position: Position| match position.outcome() {
        _ if depth == 0 => Some(1),
        None if depth <= position.empty_cells() => {
            with_geometry(position.rules(), CountSequences { position, depth, should_stop })
        }
        _ => Some(0),
    };
    let moves = position.children().map(|(column, child)| Some((column, count(child)?)));
    let moves: Vec<(Column, u64)> = moves.collect::<Option<_>>()?;
    Some(Perft { total: moves.iter().map(|&(_, count)| count).sum(), moves })
}

struct CountSequences<'a> {
    position: Position,
    depth: usize,
    should_stop: &'a dyn Fn() -> bool,
}

impl GeometryJob for CountSequences<'_> {
    type Output = Option<u64>;

    fn run<G: Geometry>(self, geometry: G) -> Option<u64> {
        self.count(geometry, Board::new(geometry.grid(), &self.position), self.depth)
    }
}

impl CountSequences<'_> {
    /// The game on `board` is not won, and `depth` is at least 1.
    fn count<G: Geometry>(&self, geometry: G, board: Board<G::Bits>, depth: usize) -> Option<u64> {
        let grid = geometry.grid();
        let children = quiet_moves(grid, board).singles().map(|cell| board.play(grid, cell));
        match depth {
            1 => Some(board.playable(grid).count().into()),
            2 => Some(count_two_moves(grid, board)),
            // Inlined here, a move need not find the threats that it makes.
            3 => Some(children.map(|child| count_two_moves(grid, child)).sum()),
            _ if depth > UNSTOPPABLE_DEPTH && (self.should_stop)() => None,
            _ => children.map(|child| self.count(geometry, child, depth - 1)).sum(),
        }
    }
}

/// The moves that do not win.
#[inline(always)]
fn quiet_moves<B: Bits>(grid: Grid<B>, board: Board<B>) -> B {
    board.playable(grid) & !board.mover_threats
}

/// A quiet move leaves as many replies as there are moves, or one fewer if it fills its column.
#[inline(always)]
fn count_two_moves<B: Bits>(grid: Grid<B>, board: Board<B>) -> u64 {
    let quiet = quiet_moves(grid, board);
    (quiet.count() * board.playable(grid).count() - (quiet & grid.top_rows(1)).count()).into()
}

/// The distinct positions that one number of moves can reach. Mirror images count apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Distinct {
    /// All of them.
    pub positions: u64,
    /// Those in which the game is over.
    pub finished: u64,
}

/// Why distinct positions could not be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DistinctError {
    /// There are more than [`MOST_DISTINCT`].
    #[error("more than {MOST_DISTINCT} distinct positions, which is the limit: lower the depth")]
    TooMany,
    /// The system refused the memory.
    #[error("out of memory after {0} distinct positions: lower the depth")]
    OutOfMemory(usize),
}

/// Counts the distinct positions 0, 1, ... `depth` moves from `position`, up to a full board.
pub fn distinct_positions(
    position: &Position,
    depth: usize,
) -> Result<Vec<Distinct>, DistinctError> {
    let depth = depth.min(position.empty_cells());
    with_geometry(position.rules(), CountDistinct { position: *position, depth })
}

struct CountDistinct {
    position: Position,
    depth: usize,
}

impl GeometryJob for CountDistinct {
    type Output = Result<Vec<Distinct>, DistinctError>;

    fn run<G: Geometry>(self, geometry: G) -> Self::Output {
        let grid = geometry.grid();
        let mut counts = vec![Distinct::default(); self.depth + 1];
        let (board, won) = (Board::new(grid, &self.position), self.position.outcome().is_some());
        visit(grid, board, won, &mut AHashSet::new(), &mut counts)?;
        Ok(counts)
    }
}

/// Adds `board` to the first of `counts`, and what follows it to the rest, unless it was `seen`.
fn visit<B: Bits>(
    grid: Grid<B>,
    board: Board<B>,
    won: bool,
    seen: &mut AHashSet<B>,
    counts: &mut [Distinct],
) -> Result<(), DistinctError> {
    let Some((here, deeper)) = counts.split_first_mut() else { return Ok(()) };
    seen.try_reserve(1).map_err(|_| DistinctError::OutOfMemory(seen.len()))?;
    if !seen.insert(board.key(grid)) {
        return Ok(());
    }
    if seen.len() > MOST_DISTINCT {
        return Err(DistinctError::TooMany);
    }
    here.positions += 1;
    if won || !board.playable(grid).any() {
        here.finished += 1;
    } else if !deeper.is_empty() {
        for cell in board.playable(grid).singles() {
            let wins = (cell & board.mover_threats).any();
            visit(grid, board.play(grid, cell), wins, seen, deeper)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn a_stopped_count_gives_nothing() {
        assert_eq!(perft(&Position::new(Rules::STANDARD), 42, &|| true), None);
    }

    #[test]
    fn a_depth_beyond_the_last_cell_needs_no_search() {
        let counts = perft(&Position::new(Rules::STANDARD), usize::MAX, &|| true).unwrap();
        assert_eq!((counts.moves.len(), counts.total), (7, 0));
    }
}
