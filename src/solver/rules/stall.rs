//! Shows without search that the attacker cannot win with its next few discs.
//!
//! The defender *stalls*: it answers on top, as in following up. That needs no parity as long as no
//! column fills up on the attacker's move. Those that could are *paired*: the first move in one is
//! answered in another.

use crate::board::{Bits, Geometry, Grid, LineIndex, LineSet, Score};
use crate::solver::node::{Game, Node};
use crate::solver::reason::{Facts, Proof};

/// The proof that the side to move in `node` wins with none of its next `DISCS`, which are two or
/// more, if stalling shows it.
#[inline(always)]
pub fn prove<G: Geometry, const N: usize, const DISCS: usize>(
    game: &Game<G, N>,
    node: &Node<G::Bits, N>,
) -> Option<Proof<G::Bits, N>> {
    let (grid, lines, board) = (game.grid(), &game.lines, node.board);
    let (empty, playable) = (board.empty(grid), board.playable(grid));
    let reached = reach::<_, DISCS>(grid, playable)?;
    let beyond = |discs: usize| lines.through(empty ^ reached[discs - 1]);
    // Most failures show in the threats and the pairs.
    let pairs = node.mover.paired & !node.opponent.touched & !beyond(DISCS - 1);
    if (board.mover_threats & reached[DISCS - 1]).any() | pairs.any() {
        return None;
    }

    // Each other gap of a line takes a disc too, which leaves fewer for the highest.
    let (lacking, lacking_more) = count_gaps::<_, N, DISCS>(lines, playable);
    let mut blocked = lacking[0] & !lacking_more;
    for (other_gaps, lacking) in lacking.into_iter().enumerate() {
        blocked = blocked & !(lacking & beyond(DISCS - other_gaps));
    }
    let cells = grid.upright_tops(board.occupied() | reached[0]) & empty;
    let reason = Facts { cells, blocked, ..Facts::NONE };
    let known = Facts::of_discs(grid, board.opponent, node.opponent.touched, board.mover);
    let claim = -Score::win_with_disc(grid.rules, node.ply + 2 * DISCS + 1);
    (reason.without(known) == Facts::NONE).then_some(Proof { claim, reason })
}

/// The cells that the attacker may get with one disc, with two, and so on; `None` if the columns
/// cannot be paired. The disc that opens a pair is not counted against the cells above it.
#[inline(always)]
fn reach<B: Bits, const DISCS: usize>(grid: Grid<B>, playable: B) -> Option<[B; DISCS]> {
    // The attacker's last disc needs no answer.
    let shallow = grid.top_rows(2 * DISCS as u32 - 3);
    let mut paired = playable & shallow & grid.answer_rows;
    if paired.count() % 2 == 1 {
        let partner = (playable & !shallow).lowest();
        paired = paired | partner.any().then_some(partner)?;
    }
    let up = |cells: B| cells << 1 & grid.cells;
    let mut layer = (playable ^ paired) | up(paired);
    let mut reached = [paired | layer; DISCS];
    for disc in 1..DISCS {
        layer = up(up(layer));
        reached[disc] = reached[disc - 1] | layer;
    }
    Some(reached)
}

/// The lines with at least one empty cell, two, and so on to `MOST`; and those with more.
#[inline(always)]
fn count_gaps<B: Bits, const N: usize, const MOST: usize>(
    lines: &LineIndex<B, N>,
    playable: B,
) -> ([LineSet<N>; MOST], LineSet<N>) {
    let (mut lacking, mut lacking_more) = ([LineSet::EMPTY; MOST], LineSet::EMPTY);
    for cell in playable.singles() {
        let gaps = lines.through_cell(cell) | lines.above_cell(cell);
        lacking_more = lacking_more | (lacking[MOST - 1] & gaps);
        for count in (1..MOST).rev() {
            lacking[count] = lacking[count] | (lacking[count - 1] & gaps);
        }
        lacking[0] = lacking[0] | gaps;
    }
    (lacking, lacking_more)
}
