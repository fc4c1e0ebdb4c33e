//! Describes each row of a board's weights in terms that mean the same on any board.
//!
//! A row's weights are the sum of those of its features. The file format depends on
//! every number here.
//!
//! A board is a taller one with its bottom rows taken away. So rows count from the top, and a player
//! is known by its *role*: 1 if it gets the last cell, and else 0.

use arrayvec::ArrayVec;

use super::layout::{Direction, Line, Meaning, Row};
use super::marks::Mark;
use crate::board::{Cell, Column, Player, Rules};
use crate::network::table::Feature;

/// The bank of hidden units that the weights of `feature` are for, which is its highest bit.
pub fn bank_of(feature: Feature) -> usize {
    (feature.0 >> 63) as usize
}

/// The feature that `row` has to itself in a network for one board.
pub fn feature_of_row(row: Row) -> Feature {
    Feature::new(127, [row.into()])
}

/// The features of one row.
#[derive(Default)]
pub struct Features {
    /// From the most widely shared to the least.
    shared: ArrayVec<Feature, 9>,
    /// The row's very place. These are the most by far, so the first bank does without them.
    local: Option<Feature>,
}

impl Features {
    /// Those of one bank, from the most widely shared to the most local.
    pub fn in_bank(&self, bank: usize) -> impl Iterator<Item = Feature> {
        let all = self.shared.iter().copied().chain(self.local.filter(|_| bank > 0));
        all.map(move |Feature(it)| Feature(it | (bank as u64) << 63))
    }
}

/// Works out features under one set of rules.
pub struct Describer {
    rules: Rules,
}

impl Describer {
    /// The describer for `rules`.
    pub fn new(rules: Rules) -> Describer {
        Describer { rules }
    }

    /// The features of the row with `meaning`. One that no position uses has none.
    pub fn features(&self, meaning: Meaning) -> Features {
        match meaning {
            Meaning::Line(line, owner, discs) => self.of_line(line, owner, discs),
            Meaning::Mark(mark, player, cell) => self.of_cell(Some(mark), player, cell),
            Meaning::Policy(player, cell) => self.of_cell(None, player, cell),
            Meaning::Bias(stage, player) => self.of_stage(0, stage, player),
            Meaning::Value(stage, player) => self.of_stage(1, stage, player),
        }
    }

    fn of_line(&self, line: Line, owner: Option<Player>, discs: u8) -> Features {
        let (length, diagonals) = (self.rules.line_length(), self.rules.diagonals().into());
        let is_upright = line.direction == Direction::Upright;
        if is_upright && !(discs + 1).is_power_of_two() {
            return Features::default();
        }
        let gaps =
            (0..length).filter(|part| discs >> part & 1 == 0).map(|part| cell_of(line, part));
        let gaps: ArrayVec<Cell, { Rules::MAX_LINE_LENGTH }> = gaps.collect();
        let (first, last) = (gaps[0], gaps[gaps.len() - 1]);
        let top = if first.row > last.row { first } else { last };
        let owner = owner.map_or(2, |owner| self.role(owner));
        let is_good = |cell| self.is_good(owner % 2, cell);
        let (lacking, good) = (gaps.len(), gaps.iter().copied().map(is_good).sum());

        let (direction, column) = (line.direction as usize, line.start.column.index());
        let slope = direction.min(Direction::Falling as usize);
        let room_right = self.columns_right_of(cell_of(line, length - 1));
        let mut shared = ArrayVec::from_iter([
            Feature::new(0, [owner, lacking, good, is_upright.into()]),
            Feature::new(1, [owner, lacking, good, slope, length, diagonals]),
            Feature::new(2, [owner, lacking, slope, self.rows_above(top).min(5)]),
            Feature::new(3, [owner, lacking, slope, top.row.min(8), length]),
            Feature::new(4, [owner, lacking, direction, room_right.min(2)]),
            Feature::new(5, [owner, discs.into(), direction, is_good(line.start), length]),
        ]);
        if length == 4 {
            let floor = line.start.row.min(cell_of(line, length - 1).row);
            shared.push(Feature::new(6, [owner, discs.into(), direction, floor.min(3)]));
        }
        if lacking <= 2 {
            let (left, right) = (first.column.index(), last.column.index());
            shared.push(Feature::new(7, [owner, left, right, is_good(top)]));
        }
        shared.push(Feature::new(8, [owner, lacking, direction, column, length]));
        let (pattern, depth) = (if lacking <= 2 { discs } else { 0 }, self.depth(line.start));
        let local = Feature::new(9, [owner, pattern.into(), direction, column, depth]);
        Features { shared, local: (length == 4).then_some(local) }
    }

    /// The features of a `mark`, or else of a move.
    fn of_cell(&self, mark: Option<Mark>, player: Player, cell: Cell) -> Features {
        if cell.row == self.rules.height() {
            return Features::default();
        }
        let plane = 2 * mark.map_or(0, |mark| 1 + mark as usize) + self.role(player);
        let (column, good) = (cell.column.index(), self.is_good(self.role(player), cell));
        let diagonals = self.rules.diagonals().into();
        let mut shared = ArrayVec::from_iter([
            Feature::new(16, [plane, good]),
            Feature::new(17, [plane, good, self.rules.line_length(), diagonals]),
            Feature::new(18, [plane, self.rows_above(cell).min(5)]),
            Feature::new(19, [plane, cell.row.min(8)]),
            Feature::new(20, [plane, self.columns_right_of(cell).min(4)]),
            Feature::new(21, [plane, column, good]),
        ]);
        if matches!(mark, None | Some(Mark::Disc)) {
            shared.push(Feature::new(22, [plane, column, cell.row.min(8)]));
        }
        Features { shared, local: Some(Feature::new(23, [plane, column, self.depth(cell)])) }
    }

    fn of_stage(&self, kind: usize, stage: usize, player: Player) -> Features {
        let (width, height, role) = (self.rules.width(), self.rules.height(), self.role(player));
        let diagonals = self.rules.diagonals().into();
        let shared = ArrayVec::from_iter([
            Feature::new(32, [kind]),
            Feature::new(33, [kind, role, width]),
            Feature::new(34, [kind, role, height]),
            Feature::new(35, [kind, role, stage, width % 2, height % 2, diagonals]),
            Feature::new(36, [kind, role, stage, self.rules.line_length()]),
        ]);
        Features { shared, local: None }
    }

    fn role(&self, player: Player) -> usize {
        usize::from(player == Player::at_ply(self.rules.cells() - 1))
    }

    /// 1 if `cell` is on the [good rows](crate::network::classical::good_rows) of `role`, and else 0.
    fn is_good(&self, role: usize, cell: Cell) -> usize {
        (self.rows_above(cell) + role) % 2
    }

    fn rows_above(&self, cell: Cell) -> usize {
        self.rules.height() - 1 - cell.row
    }

    /// The rows above `cell`, or only their parity from 6 on.
    fn depth(&self, cell: Cell) -> usize {
        self.rows_above(cell).min(6 + self.rows_above(cell) % 2)
    }

    fn columns_right_of(&self, cell: Cell) -> usize {
        self.rules.mirror(cell.column).index()
    }
}

/// The cell of `line` that has `part` others before it.
fn cell_of(Line { start, direction }: Line, part: usize) -> Cell {
    let (right, row) = match direction {
        Direction::Upright => (0, start.row + part),
        Direction::Across => (part, start.row),
        Direction::Falling => (part, start.row - part),
        Direction::Rising => (part, start.row + part),
    };
    Cell { column: Column::new((start.column.index() + right) as u8), row }
}
