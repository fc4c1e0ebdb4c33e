//! Shares a stream of items out among threads, and gives the results in order.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{sleep, spawn};

/// How far the threads may run ahead of one slow item. This bounds memory.
const WINDOW: usize = 4096;
/// How long idle threads wait for a second item before the first counts as alone.
const COMPANY_WAIT: Duration = Duration::from_millis(2);
/// How long results may gather. Waking the caller for each would cost more than a quick item does.
const GATHERING: Duration = Duration::from_millis(1);

/// An item, and where its result goes.
type Job<T, R> = (T, SyncSender<R>);

/// The results of `work` on `items`, with a thread for each of `workers`. `work` is also told whether
/// its item is the only one in sight.
///
/// Items are read on a further thread, so a result never waits for input that has yet to come. That
/// thread cannot be joined; all end once the results are dropped and their present item is done.
pub fn parallel_map<W: Send + 'static, T: Send + 'static, R: Send + 'static>(
    workers: impl Iterator<Item = W>,
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(&mut W, T, bool) -> R + Clone + Send + 'static,
) -> io::Result<impl Iterator<Item = R> + Send + 'static> {
    let (job_sender, jobs) = sync_channel::<Job<T, R>>(WINDOW);
    let (result_sender, results) = sync_channel(WINDOW);
    let queue = Arc::new(Queue { jobs: Mutex::new((jobs, None)), busy: AtomicUsize::new(0) });
    for mut worker in workers {
        let (queue, work) = (Arc::clone(&queue), work.clone());
        spawn("solve positions", move || {
            while let Some(((item, reply), is_alone)) = queue.take() {
                let result = work(&mut worker, item, is_alone);
                queue.busy.fetch_sub(1, Ordering::Relaxed);
                if reply.send(result).is_err() {
                    break;
                }
            }
        })?;
    }
    spawn("read positions", move || {
        let read = AssertUnwindSafe(|| {
            for item in items {
                let (reply, result) = sync_channel(1);
                if result_sender.send(result).is_err() || job_sender.send((item, reply)).is_err() {
                    break;
                }
            }
        });
        if catch_unwind(read).is_err() {
            // A result that never comes keeps the others from passing for all of them.
            let _ = result_sender.send(sync_channel(0).1);
        }
    })?;
    Ok(results.into_iter().map(|result: Receiver<R>| {
        result.try_recv().unwrap_or_else(|_| {
            sleep(GATHERING);
            result.recv().expect("a batch thread panicked")
        })
    }))
}

struct Queue<J> {
    /// The jobs to come, and the next one if it has been looked at.
    jobs: Mutex<(Receiver<J>, Option<J>)>,
    busy: AtomicUsize,
}

impl<J> Queue<J> {
    /// The next job, and whether it is the only one in sight.
    fn take(&self) -> Option<(J, bool)> {
        let (jobs, next) = &mut *self.jobs.lock().ok()?;
        let job = next.take().or_else(|| jobs.recv().ok())?;
        let others_idle = self.busy.fetch_add(1, Ordering::Relaxed) == 0;
        if others_idle {
            *next = jobs.recv_timeout(COMPANY_WAIT).ok();
        }
        Some((job, others_idle && next.is_none()))
    }
}
