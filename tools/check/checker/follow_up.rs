use super::board::{Board, Cells, each, is_even, lowest};
use super::game::Game;
use super::lines::Lines;
use super::memory::Needs;

/// The proof that following up keeps the claim of `game`, in which the other side is to move.
///
/// A column may *end* early, at a threat of the prover's that is off the answer rows and not
/// playable. That takes an odd number of cells away, and an even number must be left. So this tries
/// one such end if the empty cells are odd in number, and otherwise none or two.
pub fn follow_up<const N: usize>(board: &Board<N>, game: &Game<N>) -> Option<Needs<N>> {
    let threats = game.prover.threats & !board.playable(game.empty) & !board.answer_rows;
    let mut ends = board.columns.iter().map(|it| lowest(it & threats)).filter(|&end| end != 0);
    if !is_even(game.empty) {
        return ends.find_map(|end| with_ends(board, game, end));
    }
    with_ends(board, game, 0).or_else(|| {
        let first = ends.next()?;
        ends.find_map(|second| with_ends(board, game, first | second))
    })
}

fn with_ends<const N: usize>(board: &Board<N>, game: &Game<N>, ends: Cells) -> Option<Needs<N>> {
    // The prover gets the last cell of each column and every second one below, unless it is playable.
    let (mut reached, mut answer_rows) = (game.empty, board.answer_rows);
    for end in each(ends) {
        let column = board.columns[board.column_of(end)];
        reached &= !column | end | (end - 1);
        answer_rows ^= column;
    }
    let claimed = reached & answer_rows & !board.playable(game.empty);
    let others_cells = reached ^ claimed;
    let blocked = board.all_lines - board.through(game.empty ^ others_cells);
    with_sure_lines(board, game, claimed, Needs { lines: Lines::NONE, threats: ends, blocked })
}

/// The prover is sure to fill a line of `claimed` cells. Any line with a cell above each of those comes
/// too late, and need not be blocked. This adds such lines to `needs` until the game meets them.
fn with_sure_lines<const N: usize>(
    board: &Board<N>,
    game: &Game<N>,
    claimed: Cells,
    mut needs: Needs<N>,
) -> Option<Needs<N>> {
    let blocked = needs.blocked;
    let sure_lines = game.prover.lines - board.through(game.empty ^ claimed);
    let gaps = |line: usize| board.lines[line] & game.empty;
    let later = |line| each(gaps(line)).fold(blocked, |later, it| later & board.above_cell(it));
    let mut lacks_win = game.must_win && needs.threats == 0;
    loop {
        let dangers = needs.blocked & game.other.lines;
        if dangers.is_empty() && !lacks_win {
            return Some(needs);
        }
        let worth = |&line: &usize| ((later(line) & dangers).count(), later(line).count());
        let line = sure_lines.numbers().max_by_key(worth)?;
        if (later(line) & dangers).is_empty() && !dangers.is_empty() {
            return None;
        }
        if gaps(line).count_ones() == 1 {
            needs.threats |= gaps(line);
        } else {
            needs.lines = needs.lines | Lines::of([line]);
        }
        needs.blocked = needs.blocked - later(line);
        lacks_win = false;
    }
}
