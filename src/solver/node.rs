//! A position as the solver carries it, and the tables that move it on.

use super::reason::Facts;
use super::table::heights::Heights;
use super::table::packed::PackedFacts;
use crate::board::{Bits, Board, Geometry, Grid, LineIndex, Player, Position, Tally};

/// A position in which the side to move has no winning move. It may have [sealed](super::rules::seal) columns.
#[derive(Clone, Copy)]
pub struct Node<B, const N: usize> {
    pub board: Board<B>,
    pub mover: Tally<N>,
    pub opponent: Tally<N>,
    pub heights: Heights,
    pub ply: usize,
}

/// One of the two sides of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mover,
    Opponent,
}

impl Side {
    /// The same player, `plies` later or earlier.
    #[inline(always)]
    pub fn after(self, plies: usize) -> Side {
        if (self == Side::Mover) == plies.is_multiple_of(2) { Side::Mover } else { Side::Opponent }
    }

    /// The same player, in a node where the present mover is `mover`; and the other way round.
    #[inline(always)]
    pub fn seen_by(self, mover: Side) -> Side {
        if self == mover { Side::Mover } else { Side::Opponent }
    }
}

impl<B: Bits, const N: usize> Node<B, N> {
    /// The discs, the threats and the tally of `side`.
    #[inline(always)]
    pub fn holdings(&self, side: Side) -> (B, B, Tally<N>) {
        let Board { mover, opponent, mover_threats, opponent_threats } = self.board;
        std::hint::select_unpredictable(
            side == Side::Mover,
            (mover, mover_threats, self.mover),
            (opponent, opponent_threats, self.opponent),
        )
    }

    /// The cells that count as a disc of both sides, so that no line goes through them.
    #[inline(always)]
    pub fn voids(&self) -> B {
        self.board.mover & self.board.opponent
    }

    /// The empty cells that a side gets by answering every move on top, or in another odd column.
    #[inline(always)]
    pub fn claimed_cells(&self, grid: Grid<B>) -> B {
        self.board.empty(grid) & !self.board.playable(grid) & grid.answer_rows
    }

    /// Whether `side` gets the last cell, if the board fills up.
    #[inline(always)]
    pub fn plays_last(&self, grid: Grid<B>, side: Side) -> bool {
        Side::Opponent.after(grid.rules.cells() - self.ply) == side
    }

    /// All facts in favour of `side`.
    #[inline(always)]
    pub fn facts(&self, grid: Grid<B>, side: Side) -> PackedFacts<B, N> {
        let (discs, threats, tally) = self.holdings(side);
        let discs = discs ^ self.voids();
        PackedFacts::of_side(grid, discs, threats, tally.touched, self.board.occupied())
    }

    #[inline(always)]
    pub fn player(&self, side: Side) -> Player {
        Player::at_ply(self.ply + usize::from(side == Side::Opponent))
    }
}

/// All that is worked out once for a set of rules.
pub struct Game<G: Geometry, const N: usize> {
    pub geometry: G,
    pub lines: LineIndex<G::Bits, N>,
    /// What a disc on each bit adds to the heights.
    steps: [Heights; u128::BITS as usize],
}

impl<G: Geometry, const N: usize> Game<G, N> {
    pub fn new(geometry: G) -> Self {
        let grid = geometry.grid();
        let mut steps = [Heights::default(); _];
        for cell in grid.cells.singles() {
            steps[cell.lowest_index() as usize] =
                Heights::one_in(grid.rules, grid.cell(cell).column);
        }
        Game { geometry, lines: LineIndex::new(grid.rules), steps }
    }

    #[inline(always)]
    pub fn grid(&self) -> Grid<G::Bits> {
        self.geometry.grid()
    }

    /// The node for `position`, in which the side to move must have no winning move.
    #[inline(always)]
    pub fn node(&self, position: &Position) -> Node<G::Bits, N> {
        let board = Board::new(self.grid(), position);
        let mut heights = Heights::default();
        let [mover, opponent] = [board.mover, board.opponent].map(|discs| {
            discs.singles().fold(Tally::EMPTY, |tally, disc| {
                heights = heights.plus(self.step(disc));
                tally.with(self.lines.through_cell(disc))
            })
        });
        Node { board, mover, opponent, heights, ply: position.ply() }
    }

    /// The node after a safe move to `cell`.
    #[inline(always)]
    pub fn play(&self, node: &Node<G::Bits, N>, cell: G::Bits) -> Node<G::Bits, N> {
        let Board { mover, opponent, mover_threats, opponent_threats } = node.board;
        let (discs, lines) = (mover | cell, self.lines.through_cell(cell));
        let threats = if self.grid().is_four() {
            // A third disc makes a threat, and looking its line up beats shifting.
            let threatened = lines & node.mover.paired & !node.opponent.touched;
            self.lines.cells_of_few(threatened) | Grid::upright_threats_of_four(discs)
        } else {
            self.grid().threats(discs & !opponent, self.grid().cells)
        };
        Node {
            board: Board {
                mover: opponent,
                opponent: discs,
                mover_threats: opponent_threats & !cell,
                opponent_threats: mover_threats
                    | (threats & self.grid().cells & !(discs | opponent)),
            },
            mover: node.opponent,
            opponent: node.mover.with(lines),
            heights: node.heights.plus(self.step(cell)),
            ply: node.ply + 1,
        }
    }

    /// The facts that a move to `cell` establishes.
    #[inline(always)]
    pub fn gained_by(&self, node: &Node<G::Bits, N>, cell: G::Bits) -> Facts<G::Bits, N> {
        Facts::of_discs(self.grid(), cell, self.lines.through_cell(cell), node.board.occupied())
    }

    /// What a disc on `cell` adds to the heights.
    #[inline(always)]
    pub fn step(&self, cell: G::Bits) -> Heights {
        self.steps[cell.lowest_index() as usize % self.steps.len()]
    }
}

/// What comes of a node, in Knuth and Moore's terms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// One move reaches the target, so the side to move is the prover.
    Cut,
    /// All moves miss it.
    All,
}

impl NodeType {
    #[inline(always)]
    pub fn cut_if(succeeds: bool) -> NodeType {
        if succeeds { NodeType::Cut } else { NodeType::All }
    }

    #[inline(always)]
    pub fn proven_by(prover: Side) -> NodeType {
        NodeType::cut_if(prover == Side::Mover)
    }
}
