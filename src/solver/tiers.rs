//! Decides which table, if any, keeps a position.
//!
//! Most nodes lie near the deadline, where searching one again costs less than a trip to main
//! memory. Those go to a table that is small enough to stay in the thread's own cache.

use crate::table::{HashSize, Table};

/// A position this close to the deadline is settled by its children's static bounds.
const UNTABLED_PLIES: usize = 3;
/// A position this close to the deadline goes to the near table.
const NEAR_PLIES: usize = 10;
/// The near table takes half a MiB.
const NEAR_EIGHTHS_OF_A_MIB: usize = 4;

/// A table for one thread's positions near the deadline. If the system refuses even this much
/// memory, the main table stands in.
pub struct NearTable(Option<Table>);

impl NearTable {
    pub fn new() -> NearTable {
        NearTable(Table::new(HashSize::MIN, NEAR_EIGHTHS_OF_A_MIB).ok())
    }

    pub fn forget(&self) {
        self.0.iter().for_each(Table::forget);
    }
}

/// The tables of one thread.
#[derive(Clone, Copy)]
pub struct Tiers<'a> {
    main: &'a Table,
    near: &'a Table,
}

impl<'a> Tiers<'a> {
    pub fn new(main: &'a Table, near: &'a NearTable) -> Tiers<'a> {
        Tiers { main, near: near.0.as_ref().unwrap_or(main) }
    }

    /// The table for a position with `plies_left` to the deadline.
    #[inline(always)]
    pub fn table(self, plies_left: usize) -> Option<&'a Table> {
        let table = std::hint::select_unpredictable(plies_left > NEAR_PLIES, self.main, self.near);
        (plies_left > UNTABLED_PLIES).then_some(table)
    }
}
