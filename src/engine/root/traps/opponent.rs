//! A model of a fallible opponent. It misses a forced line more often the longer that is, and
//! otherwise prefers the moves that look good, either a few plies on or in random games.
//!
//! A model fitted to only one kind of opponent gains 2% to 6% against it.

use rand_chacha::ChaCha8Rng;

use super::prospect::Prospect;
use crate::board::{Bits, Board, Grid, Position, Score, Verdict};
use crate::engine::strategy::{WIN, best_first, play_out};
use crate::network::classical::evaluate;

/// The length, in plies, of a forced line that the opponent sees half the time.
const SIGHT: f64 = 8.0;
/// The plies that the opponent looks beyond a move, to judge it.
const JUDGING_DEPTH: usize = 3;
/// An advantage, in hundredths, beyond which all look alike.
const PLAIN: i32 = 500;
/// The random games by which the opponent judges a move.
const PLAYOUTS: u32 = 128;

/// One way to choose a move: what each trait adds to its log-odds.
struct Style {
    /// For each hundredth that the lookahead gives us.
    lookahead: f64,
    /// For each point that we take from a random game.
    playouts: f64,
    /// For each point that we really deserve.
    instinct: f64,
    /// For a forced win that is sure to be seen.
    win: f64,
    /// The same for a forced loss.
    loss: f64,
}

/// An opponent who calculates and one who samples. Either is as likely.
const STYLES: [Style; 2] = [
    Style { lookahead: -0.018, playouts: 0.0, instinct: -0.7, win: 8.0, loss: -2.0 },
    Style { lookahead: 0.0, playouts: -14.0, instinct: -1.0, win: 16.0, loss: -9.0 },
];

impl Style {
    /// The relative chance of the move that leads to `reply`.
    fn appeal(&self, reply: &Prospect, looks: Looks) -> f64 {
        let seen = |score: Score| chance_to_see(score.plies_to_end(&reply.position) + 1);
        let forced = match reply.proven.verdict() {
            Some(Verdict::Loss) => self.win * seen(reply.proven.upper),
            Some(Verdict::Win) => self.loss * seen(reply.proven.lower),
            _ => 0.0,
        };
        let judged = self.lookahead * f64::from(looks.lookahead) + self.playouts * looks.playouts;
        libm::exp(forced + judged + self.instinct * reply.deserved)
    }
}

/// The chance that the opponent chooses each of `replies`.
pub fn chances(replies: &[(Prospect, Looks)]) -> Vec<f64> {
    let mut chances = vec![0.0; replies.len()];
    for style in &STYLES {
        let appeals: Vec<_> = replies.iter().map(|(it, looks)| style.appeal(it, *looks)).collect();
        let total = appeals.iter().sum::<f64>() * STYLES.len() as f64;
        chances.iter_mut().zip(appeals).for_each(|(chance, appeal)| *chance += appeal / total);
    }
    chances
}

/// The chance of seeing a forced win or loss that is `plies` away. It falls slowly, since the
/// opponent may be stronger than most.
fn chance_to_see(plies: usize) -> f64 {
    let reach = plies as f64 / SIGHT;
    1.0 / (1.0 + reach * reach * reach)
}

/// What the opponent takes a position to be worth to us.
#[derive(Clone, Copy)]
pub struct Looks {
    /// In hundredths.
    lookahead: i32,
    /// In points.
    playouts: f64,
}

impl Looks {
    /// How `position` looks, and the nodes that this took: some hundred, with one for each playout.
    pub fn of(position: &Position, rng: &mut ChaCha8Rng) -> (Looks, u64) {
        let grid = Grid::new(position.rules());
        let (board, mut nodes) = (Board::new(grid, position), u64::from(PLAYOUTS));
        let half_points: u32 = (0..PLAYOUTS).map(|_| play_out(grid, board, rng)).sum();
        let lookahead = look_ahead(grid, board, JUDGING_DEPTH, [-PLAIN, PLAIN], &mut nodes);
        (Looks { lookahead, playouts: f64::from(half_points) / f64::from(WIN * PLAYOUTS) }, nodes)
    }
}

/// The value of `board` within the window, by alpha-beta. The mover has no win at once.
fn look_ahead(
    grid: Grid<u128>,
    board: Board<u128>,
    depth: usize,
    [mut alpha, beta]: [i32; 2],
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    let safe = board.safe_moves(grid);
    if !board.empty(grid).any() {
        return 0.clamp(alpha, beta);
    }
    if depth == 0 && safe.any() {
        return evaluate(grid, board).hundredths().clamp(alpha, beta);
    }
    for cell in best_first(grid, board, safe) {
        alpha = -look_ahead(grid, board.play(grid, cell), depth - 1, [-beta, -alpha], nodes);
        if alpha >= beta {
            break;
        }
    }
    alpha
}
