//! The planner as it runs on one board: a row of weights for each input, and the heads.

use super::features::features;
use super::head::{HEAD_ROWS, Head, INPUT_ONE, UNITS, Units};
use super::layout::{Layout, Meaning, Row};
use crate::board::Rules;
use crate::network::table::{FEATURE_ONE, Table};

/// The planner for one set of rules.
pub struct Weights {
    pub(super) layout: Layout,
    rows: Vec<Units>,
    pub(super) heads: Vec<Head>,
}

impl Weights {
    /// Adds up the features in `table` for each row of a board.
    pub(in crate::network) fn new(table: Table<UNITS>, rules: Rules) -> Weights {
        let (layout, index) = (Layout::new(rules), table.indexed());
        let sum = |meaning: &Meaning, one| index.sum(features(&layout, *meaning).into_iter(), one);
        let (inputs, heads) = layout.meanings().split_at(layout.head_row(0));
        let rows = inputs.iter().map(|it| Units(sum(it, INPUT_ONE))).collect();
        let slices: Vec<_> = heads.iter().map(|it| sum(it, FEATURE_ONE)).collect();
        let heads = slices.chunks(HEAD_ROWS).map(|it| Head::new(it.as_flattened())).collect();
        Weights { layout, rows, heads }
    }

    /// `sums`, less the rows that go `off` and with those that go `on`.
    #[inline(always)]
    pub(super) fn switch(&self, sums: &Units, off: &[Row], on: &[Row]) -> Units {
        let mut sums = *sums;
        for &row in off {
            let row = &self.rows[usize::from(row)];
            for unit in 0..UNITS {
                sums.0[unit] = sums.0[unit].wrapping_sub(row.0[unit]);
            }
        }
        for &row in on {
            let row = &self.rows[usize::from(row)];
            for unit in 0..UNITS {
                sums.0[unit] = sums.0[unit].wrapping_add(row.0[unit]);
            }
        }
        sums
    }
}
