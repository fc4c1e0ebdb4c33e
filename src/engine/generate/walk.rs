//! Random games, as a source of candidate positions.

use std::ops::RangeInclusive;

use ahash::AHashSet;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Bits, Board, Grid, Player, Position, Rules};
use crate::formats::Setup;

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
    seen: AHashSet<[u128; 2]>,
}

impl Walks {
    /// Positions whose number of discs is in `plies`, which must not be empty.
    pub fn new(rules: Rules, plies: RangeInclusive<usize>, seed: u64) -> Walks {
        Walks { rules, plies, rng: ChaCha8Rng::seed_from_u64(seed), seen: AHashSet::new() }
    }

    /// Lets `position` be given again.
    pub(super) fn put_back(&mut self, position: &Position) {
        self.seen.remove(&identity(position));
    }

    /// One game, unless it runs out of safe moves.
    fn play_game(&mut self) -> Option<Setup> {
        // Drawing 32-bit numbers keeps the games the same on every platform.
        let plies = self.rng.random_range(*self.plies.start() as u32..=*self.plies.end() as u32);
        let grid = Grid::new(self.rules);
        let start = Position::new(self.rules);
        let mut board = Board::new(grid, &start);
        let mut moves = Vec::new();
        for _ in 0..plies {
            let safe = board.safe_moves(grid);
            let choice = self.rng.random_range(0..safe.count().max(1));
            let cell = safe.singles().nth(choice as usize)?;
            moves.push(grid.cell(cell).column);
            board = board.play(grid, cell);
        }
        let position = moves.iter().try_fold(start, |position, &next| position.play(next).ok())?;
        board.safe_moves(grid).any().then_some(Setup { position, moves: Some(moves) })
    }
}

impl Iterator for Walks {
    type Item = Setup;

    fn next(&mut self) -> Option<Setup> {
        (0..MOST_FRUITLESS_GAMES)
            .find_map(|_| self.play_game().filter(|new| self.seen.insert(identity(&new.position))))
    }
}

/// What a position shares with its mirror image, and with no other.
fn identity(position: &Position) -> [u128; 2] {
    let discs = |position: Position| [Player::First, Player::Second].map(|p| position.discs(p));
    discs(*position).min(discs(position.mirrored()))
}
