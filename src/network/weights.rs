//! A network as it runs on one board: a row of weights for each input and output.

use super::inputs::Inputs;
use super::layout::{Layout, Row};
use super::units::{BANKS, Units};

pub struct Weights {
    pub layout: Layout,
    pub banks: usize,
    /// The banks of a row stand together.
    rows: Vec<Units>,
    /// The sums of the hidden units, before any disc.
    pub empty_board: [Units; BANKS],
}

impl Weights {
    /// There must be one of `rows` for each of the layout's and each bank.
    pub fn new(layout: Layout, rows: Vec<Units>) -> Weights {
        let banks = rows.len() / layout.meanings().len();
        let weights = Weights { layout, banks, rows, empty_board: [Units::ZERO; BANKS] };
        Weights { empty_board: weights.sums(&Inputs::EMPTY), ..weights }
    }

    /// The sums of the hidden units in each bank, for a position that has `inputs`.
    pub fn sums(&self, inputs: &Inputs) -> [Units; BANKS] {
        let (mut rows, mut sums) = (Vec::new(), [Units::ZERO; BANKS]);
        inputs.list(&self.layout, &mut rows);
        for (bank, sums) in sums[..self.banks].iter_mut().enumerate() {
            rows.iter().for_each(|&row| sums.add(self.row(row, bank)));
        }
        sums
    }

    #[inline(always)]
    pub fn row(&self, row: Row, bank: usize) -> &Units {
        &self.rows[usize::from(row) * self.banks + bank]
    }

    /// The weights of `row` for the units that see the board, and for their twins.
    #[inline(always)]
    pub fn twin_rows(&self, row: Row, bank: usize) -> [&Units; 2] {
        [self.row(row, bank), self.row(self.layout.mirror(row), bank)]
    }
}
