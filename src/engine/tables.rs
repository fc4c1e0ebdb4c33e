//! The memory that an engine keeps from move to move.

use std::sync::Arc;

use super::limits::Budget;
use super::report::Effort;
use crate::search::Table;
use crate::solver::ProofTable;
use crate::system::{HashError, HashSize};

/// The solver's share of the memory, in eighths. The search has the rest.
const SOLVER_EIGHTHS: usize = 6;
const SEARCH_EIGHTHS: usize = 8 - SOLVER_EIGHTHS;

/// The transposition tables. Proofs and estimates never share one.
pub struct Tables {
    /// The solver's table.
    pub solver: Arc<ProofTable>,
    /// The heuristic search's table.
    pub search: Table,
}

impl Tables {
    /// Empty tables that take `hash` together. Their memory is reserved, but not touched.
    pub fn new(hash: HashSize) -> Result<Tables, HashError> {
        Ok(Tables {
            solver: Arc::new(ProofTable::new(hash, SOLVER_EIGHTHS)?),
            search: Table::new(hash, SEARCH_EIGHTHS)?,
        })
    }

    /// Empties the tables, at almost no cost.
    pub fn forget(&self) {
        self.solver.forget();
        self.search.forget();
    }

    /// Empties the tables and touches the memory that a move may need.
    pub fn wipe(&self) {
        self.solver.wipe();
        self.search.wipe_all();
    }

    /// The work of a search with these tables.
    pub fn effort(&self, budget: &Budget<'_>) -> Effort {
        let solver = self.solver.permille_full() * SOLVER_EIGHTHS;
        let permille_full = (solver + self.search.permille_full() * SEARCH_EIGHTHS) / 8;
        Effort { nodes: budget.nodes(), elapsed: budget.elapsed(), permille_full }
    }
}
