//! Shares a stream of positions out among threads, and gives the results in order.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Solver;
use crate::system;

/// How far the threads may run ahead of one slow position. This bounds memory.
const WINDOW: usize = 4096;
/// How long idle threads wait for a second position before they all work on the first.
const COMPANY_WAIT: Duration = Duration::from_millis(2);

/// An item, and where its result goes.
type Job<T, R> = (T, SyncSender<R>);

impl Solver {
    /// The results of `work` on each of `items`, in order, each as soon as it is ready.
    ///
    /// The `threads` share this solver's table, and all work on an item that comes alone. They are not
    /// joined: one may be waiting for input, or deep in a search that is no longer wanted. It is an
    /// error if one cannot start, and a batch on one thread starts none.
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
        let (job_sender, jobs) = sync_channel(WINDOW);
        let (result_sender, results) = sync_channel(WINDOW);
        let queue = Arc::new(Queue { jobs: Mutex::new((jobs, None)), busy: AtomicUsize::new(0) });
        for _ in 0..threads.get() {
            let (queue, solver, work) = (Arc::clone(&queue), self.share(), work.clone());
            system::spawn("solve positions", move || queue.serve(solver, threads, work))?;
        }
        system::spawn("read positions", move || {
            for item in items {
                let (reply, result) = sync_channel(1);
                if result_sender.send(result).is_err() || job_sender.send((item, reply)).is_err() {
                    break;
                }
            }
        })?;
        let wait = |result: Receiver<R>| result.recv().expect("a batch thread panicked");
        Ok(Box::new(results.into_iter().map(wait)))
    }
}

struct Queue<J> {
    /// The jobs to come, and the next one if it has been looked at.
    jobs: Mutex<(Receiver<J>, Option<J>)>,
    busy: AtomicUsize,
}

impl<T, R> Queue<Job<T, R>> {
    fn serve(&self, mut solver: Solver, threads: NonZeroUsize, work: impl Fn(&mut Solver, T) -> R) {
        while let Some(((item, reply), alone)) = self.take() {
            solver.set_threads(if alone { threads } else { NonZeroUsize::MIN });
            let result = work(&mut solver, item);
            self.busy.fetch_sub(1, Ordering::Relaxed);
            if reply.send(result).is_err() {
                break;
            }
        }
    }

    /// The next job, and whether it is the only one in sight.
    fn take(&self) -> Option<(Job<T, R>, bool)> {
        let (jobs, next) = &mut *self.jobs.lock().ok()?;
        let job = next.take().or_else(|| jobs.recv().ok())?;
        let others_idle = self.busy.fetch_add(1, Ordering::Relaxed) == 0;
        if others_idle {
            *next = jobs.recv_timeout(COMPANY_WAIT).ok();
        }
        Some((job, others_idle && next.is_none()))
    }
}
