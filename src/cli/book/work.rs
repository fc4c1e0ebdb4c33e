//! Solves positions for a book, and keeps each score safe from a kill.

use std::path::Path;
use std::sync::Arc;

use crate::board::{Position, Rules};
use crate::book::{BookError, Journal, Key, Scores};
use crate::cli::{Common, Output, batch};
use crate::solver::Solver;

/// The work on one book file.
pub struct Work {
    journal: Arc<Journal>,
    /// All that this run and the killed ones before it have found.
    pub scores: Scores,
}

impl Work {
    /// Takes up the work on the book at `path` where it was left, if it was.
    pub fn resume(path: &Path, rules: Rules) -> anyhow::Result<Work> {
        let (journal, scores) = Journal::beside(path, rules)?;
        Ok(Work { journal: Arc::new(journal), scores })
    }

    /// Adds the scores of `positions`, with a progress bar for those that are not in yet.
    pub fn solve(
        &mut self,
        mut positions: Vec<Position>,
        solver: Solver,
        common: &Common,
    ) -> anyhow::Result<()> {
        positions.retain(|position| !self.scores.contains_key(&Key::of(position)));
        let output = Output::with_progress(common.json, || Some(positions.len() as u64));
        let (positions, journal) = (positions.into_iter(), Arc::clone(&self.journal));
        // Results come back in order, after the slowest before them. So each thread records its own.
        let results = batch::map(solver, common.threads, positions, move |solver, position| {
            let (key, score) = (Key::of(&position), solver.solve(&position));
            journal.record(key, score).map(|()| (key, score))
        })?;
        for result in results {
            let (key, score) = result?;
            self.scores.insert(key, score);
            output.advance();
        }
        Ok(())
    }

    /// Ends the work, which must be in a book by now.
    pub fn finish(self) -> Result<(), BookError> {
        self.journal.remove()
    }
}
