//! Guesses who stands better, without looking ahead.

mod lines;
mod threats;

use derive_more::{Display, Neg};
pub use threats::good_rows;

use crate::board::{Bits, Board, Grid, Player, Position};

/// What having the move is worth.
const TEMPO: i32 = 12;

/// A guess at how well the side to move stands. It proves nothing. A hundred hundredths are about a
/// useful threat, or two thirds of the points in the games that a network learns from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Neg)]
pub struct Estimate(i16);

impl Estimate {
    /// The most hopeful estimate.
    pub(crate) const MAX: Estimate = Estimate(1900);

    /// The estimate nearest to `hundredths`.
    #[inline(always)]
    pub(crate) fn new(hundredths: i32) -> Estimate {
        let most = Estimate::MAX.hundredths();
        Estimate(hundredths.clamp(-most, most) as i16)
    }

    /// The estimate as a number, which is positive if the side to move stands better.
    #[inline(always)]
    pub const fn hundredths(self) -> i32 {
        self.0 as i32
    }
}

/// One player's view of a board.
#[derive(Clone, Copy)]
struct Side<B> {
    discs: B,
    threats: B,
    /// The rows on which this player's threats win the fight for the last moves.
    good_rows: B,
}

/// Estimates an unfinished game. Wins on the next move are left for the caller to see.
#[inline(always)]
pub fn evaluate<B: Bits>(grid: Grid<B>, board: Board<B>) -> Estimate {
    let good_rows = good_rows(grid, Player::at_ply(board.ply()));
    let mover = Side { discs: board.mover, threats: board.mover_threats, good_rows };
    let opponent = Side {
        discs: board.opponent,
        threats: board.opponent_threats,
        good_rows: grid.cells ^ good_rows,
    };
    Estimate::new(TEMPO + worth(grid, mover, opponent) - worth(grid, opponent, mover))
}

/// [`evaluate`] for a plain position.
pub fn evaluate_position(position: &Position) -> Estimate {
    let grid = Grid::new(position.rules());
    evaluate(grid, Board::new(grid, position))
}

#[inline(always)]
fn worth<B: Bits>(grid: Grid<B>, side: Side<B>, other: Side<B>) -> i32 {
    lines::worth(grid, side, other) + threats::worth(grid, side, other)
}

#[inline(always)]
fn weigh<B: Bits>(cells: B, weight: i32) -> i32 {
    cells.count() as i32 * weight
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    fn position(size: &str, moves: &str) -> Position {
        Position::from_moves(size.parse().unwrap(), moves).unwrap()
    }

    #[test]
    fn a_central_disc_is_worth_more_than_one_in_the_corner() {
        for (size, centre) in [("7x6", "d"), ("8x8", "d"), ("9x7", "e"), ("12x9", "f")] {
            let for_opponent = |moves| evaluate_position(&position(size, moves));
            assert!(for_opponent(centre) < for_opponent("a"), "{size}");
        }
    }

    #[test]
    fn mirror_images_and_word_types_agree() {
        for size in ["7x6", "8x7", "6x5"] {
            let position = position(size, "44533554212");
            let narrow = Grid::new(position.rules()).map(u64::low_bits);
            let estimate = evaluate(narrow, Board::new(narrow, &position));
            assert_eq!(estimate, evaluate_position(&position));
            assert_eq!(estimate, evaluate_position(&position.mirrored()));
        }
    }

    #[test]
    fn diagonals_count_only_when_they_win() {
        let straight = Position::from_moves(Rules::STANDARD.with_diagonals(false), "4").unwrap();
        assert!(evaluate_position(&position("7x6", "4")) < evaluate_position(&straight));
    }
}
