//! Shares a stream of positions out among threads, and gives the results in order.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::Solver;
use crate::system;

impl Solver {
    /// The results of `work` on each of `items`, in order, each as soon as it is ready.
    ///
    /// The `threads` share this solver's table, and all work on an item that comes alone. Dropping the
    /// results ends their searches, by unwinding `work`. It is an error if a thread cannot start, and
    /// a batch on one thread starts none.
    ///
    /// ```
    /// use fourfold::{HashSize, Position, Rules, Score, Solver};
    ///
    /// let games = ["4455", "44455554221"].map(|moves| Position::from_moves(Rules::STANDARD, moves));
    /// let solver = Solver::new(HashSize::default())?;
    /// let scores = solver.batch(2.try_into()?, games.into_iter().flatten(), |solver, it| solver.solve(&it))?;
    /// assert!(scores.eq([Score::new(18), Score::new(-15)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<T: Send + 'static, R: Send + 'static>(
        mut self,
        threads: NonZeroUsize,
        items: impl Iterator<Item = T> + Send + 'static,
        work: impl Fn(&mut Solver, T) -> R + Clone + Send + 'static,
    ) -> io::Result<Box<dyn Iterator<Item = R> + Send>> {
        if threads.get() == 1 {
            return Ok(Box::new(items.map(move |item| work(&mut self, item))));
        }
        let reader = Arc::new(());
        let watched = cfg!(panic = "unwind").then(|| Arc::downgrade(&reader));
        let solvers = self.share_among(threads).map(|it| Solver { reader: watched.clone(), ..it });
        let results = system::parallel_map(solvers, items, move |solver, item, is_alone| {
            solver.set_threads(if is_alone { threads } else { NonZeroUsize::MIN });
            work(solver, item)
        })?;
        Ok(Box::new(results.inspect(move |_| _ = &reader)))
    }
}
