//! Random games, as a source of candidate positions.

use std::ops::RangeInclusive;

use ahash::AHashSet;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Bits, Board, Game, Grid, Position, Rules};
use crate::prove::canonical;

/// The most positions that a front end asks for. Each is remembered, so as not to repeat it.
pub const MOST_POSITIONS: u64 = 1_000_000;
/// After this many games in a row that give nothing new, the board is taken to have no more.
const MOST_FRUITLESS_GAMES: usize = 50_000;

/// Positions from seeded random games in which nobody allows a win on the next move.
///
/// None repeats an earlier one or its mirror image, none is finished, and none is decided by the
/// next two moves.
pub struct Walks {
    rules: Rules,
    plies: RangeInclusive<usize>,
    rng: ChaCha8Rng,
    seen: AHashSet<Position>,
}

impl Walks {
    /// Positions whose number of discs is in `plies`, which must not be empty.
    pub fn new(rules: Rules, plies: RangeInclusive<usize>, seed: u64) -> Walks {
        Walks { rules, plies, rng: ChaCha8Rng::seed_from_u64(seed), seen: AHashSet::new() }
    }

    /// Lets `position` be given again.
    pub(super) fn put_back(&mut self, position: &Position) {
        self.seen.remove(&canonical(position));
    }

    /// One game, unless it runs out of safe moves.
    fn play_game(&mut self) -> Option<Game> {
        // Drawing 32-bit numbers keeps the games the same on every platform.
        let plies = self.rng.random_range(*self.plies.start() as u32..=*self.plies.end() as u32);
        let grid = Grid::new(self.rules);
        let mut game = Game::new(Position::new(self.rules));
        let mut board = Board::new(grid, &game.start);
        for _ in 0..plies {
            let safe = board.safe_moves(grid);
            let choice = self.rng.random_range(0..safe.count().max(1));
            let cell = safe.singles().nth(choice as usize)?;
            game.play(grid.cell(cell).column).ok()?;
            board = board.play(grid, cell);
        }
        board.safe_moves(grid).any().then_some(game)
    }
}

impl Iterator for Walks {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..MOST_FRUITLESS_GAMES)
            .find_map(|_| self.play_game().filter(|new| self.seen.insert(canonical(&new.position))))
    }
}
