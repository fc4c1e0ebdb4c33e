//! The simple ideas that decide a position, each with its own proof.

use strum::VariantNames;

use super::forcing;
use super::waiting::Waiting;
use crate::board::{Bits, Board, Cell, Column, Grid, Player, Position, Score};
use crate::solver::FollowUp;

/// The positions to search for one set of threats. Fifty times as many prove an idea in about one
/// more position of a hundred.
const WAITING_NODES: u32 = 200;

/// The kinds of idea, from the simplest. A *threat* is an empty cell that would complete a line.
///
/// Each kind is a claim that holds against every defence. All but the first start with the defender
/// to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum IdeaKind {
    /// The player completes a line on the threat.
    WinAtOnce,
    /// Both threats can be played, and only one can be blocked.
    DoubleThreat,
    /// One threat is right above the other. The player wins on one of them by filling that column,
    /// and plays elsewhere only to block.
    StackedThreats,
    /// The defender must block a threat with each move, until there are two.
    ForcingSequence,
    /// The player needs no line but those of the threats, since the defender will have to play under one.
    Zugzwang,
    /// The player gets the claimed cells by answering each move, which is Victor Allis's claimeven.
    /// The defender completes no line first.
    FollowUp,
    /// No simple idea is proven.
    None,
}

impl IdeaKind {
    /// The name that JSON uses, such as `double_threat`.
    pub const fn name(self) -> &'static str {
        IdeaKind::VARIANTS[self as usize]
    }
}

/// An idea, and the cells that matter to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Idea {
    /// What is claimed.
    pub kind: IdeaKind,
    /// The moves of a forcing sequence, from the defender's first block.
    pub sequence: Vec<Column>,
    /// The threats that win, after the sequence. With no idea, all that the player has at the start.
    pub threats: Vec<Cell>,
    /// The cells that following up gets.
    pub claimed: Vec<Cell>,
    /// The lines that the threats complete, or one that the claimed cells do.
    pub winning_cells: Vec<Cell>,
}

impl Idea {
    /// The simplest idea by which `player` wins `position`, or holds it if it `is_drawn`.
    pub(super) fn find(position: &Position, player: Player, is_drawn: bool) -> Option<Idea> {
        let grid = Grid::new(position.rules());
        let board = Board::new(grid, position);
        let wins = board.winning_moves(grid);
        if position.outcome().is_some() {
            None
        } else if position.side_to_move() == player {
            wins.any().then(|| Idea::new(IdeaKind::WinAtOnce, grid, board.mover, wins.lowest()))
        } else if wins.any() {
            None
        } else if is_drawn {
            following_up(grid, board, Score::DRAW)
        } else {
            forced(grid, board)
                .or_else(|| stacked(grid, board))
                .or_else(|| zugzwang(grid, board))
                .or_else(|| following_up(grid, board, Score::new(-1)))
        }
    }

    pub(super) fn none(position: &Position, player: Player) -> Idea {
        let grid = Grid::new(position.rules());
        let threats = position.threats(player).fold(0, |bits, cell| bits | grid.bit(cell));
        Idea::new(IdeaKind::None, grid, position.discs(player), threats)
    }

    fn new(kind: IdeaKind, grid: Grid<u128>, discs: u128, threats: u128) -> Idea {
        let lines = threats.singles().fold(0, |lines, it| lines | grid.in_lines(discs | it));
        let (threats, winning_cells) = (cells(grid, threats), cells(grid, lines));
        Idea { kind, sequence: Vec::new(), threats, claimed: Vec::new(), winning_cells }
    }
}

fn forced(grid: Grid<u128>, board: Board<u128>) -> Option<Idea> {
    let forcing::Sequence { moves, threats } = forcing::shortest(grid, board)?;
    let kind = if !moves.is_empty() {
        IdeaKind::ForcingSequence
    } else if (threats & threats >> 1).any() {
        IdeaKind::StackedThreats
    } else {
        IdeaKind::DoubleThreat
    };
    let end = moves.iter().fold(board, |board, &cell| board.play(grid, cell));
    let sequence = moves.iter().map(|&it| grid.cell(it).column).collect();
    Some(Idea { sequence, ..Idea::new(kind, grid, end.opponent, threats) })
}

fn stacked(grid: Grid<u128>, board: Board<u128>) -> Option<Idea> {
    let lower = board.opponent_threats & board.opponent_threats >> 1;
    let wins =
        |&it: &u128| Waiting::new(grid, it, grid.columns_with(it), WAITING_NODES).beats(board);
    let pair = lower.singles().map(|it| it | it << 1).find(wins)?;
    Some(Idea::new(IdeaKind::StackedThreats, grid, board.opponent, pair))
}

/// Tries each threat alone, and then the lowest of each column together.
fn zugzwang(grid: Grid<u128>, board: Board<u128>) -> Option<Idea> {
    let later = board.opponent_threats & !board.playable(grid);
    // The defender moves first, so it runs out of other moves only if they are even in number.
    let is_timely =
        |&it: &u128| (board.empty(grid) & !grid.upwards(it >> 1)).count().is_multiple_of(2);
    let together = Some(later & grid.up_to_lowest(later)).filter(|it| it.several());
    let wins = |&it: &u128| Waiting::new(grid, it, grid.cells, WAITING_NODES).beats(board);
    let threats = later.singles().filter(is_timely).chain(together).find(wins)?;
    Some(Idea::new(IdeaKind::Zugzwang, grid, board.opponent, threats))
}

/// A way of following up that leaves the side to move a score of at most `most`.
fn following_up(grid: Grid<u128>, board: Board<u128>, most: Score) -> Option<Idea> {
    let is_enough = |way: FollowUp<u128>| (way.upper_bound(grid, board) <= most).then_some(way);
    let way = FollowUp::find(grid, board, board.ply(), is_enough)?;
    // The game ends on a claimed threat.
    let claimed = way.claimed & grid.up_to_lowest(way.claimed & board.opponent_threats);
    let lines = grid.crossing_steps().flat_map(|step| {
        let starts = grid.line_starts(board.opponent | claimed, step);
        starts.singles().map(move |start| grid.line_cells(start, step))
    });
    let empty_cells_needed = |&line: &u128| {
        let under = grid.up_to_lowest(line & claimed) & grid.columns_with(line & claimed);
        (under & board.empty(grid)).count()
    };
    Some(Idea {
        claimed: cells(grid, claimed),
        winning_cells: cells(grid, lines.min_by_key(empty_cells_needed).unwrap_or(0)),
        ..Idea::new(IdeaKind::FollowUp, grid, board.opponent, 0)
    })
}

fn cells(grid: Grid<u128>, bits: u128) -> Vec<Cell> {
    bits.singles().map(|it| grid.cell(it)).collect()
}
