//! Runs a search so that other Python threads go on, and Ctrl-C stops it.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use fourfold::Control;
use pyo3::prelude::*;

/// The time between looks for a signal. Each can wait 5 ms for a busy thread to give up the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// The result of `work`, or the exception of a signal handler, once `work` has obeyed its control.
///
/// Python runs handlers only on the main thread, and only when asked. So the control asks when the
/// caller's thread consults it. Starting another thread would take longer than many searches.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> T + Send,
) -> PyResult<T> {
    let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
    let (raise, raised) = channel();
    let control = Control::polled(move |control, _| {
        if thread::current().id() == caller
            && let Ok(mut last_look) = last_look.lock()
            && last_look.elapsed() >= SIGNAL_INTERVAL
        {
            // An interpreter that is shutting down has no signals to give.
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                control.stop();
                let _ = raise.send(exception);
            }
            *last_look = Instant::now();
        }
    });
    let result = py.detach(|| work(&control));
    raised.try_recv().map_or(Ok(result), Err)
}

/// Consults `control` while another thread does `work`, which may only wait for further threads.
pub fn watching<T: Send>(control: &Control, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let (at_work, ended) = channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _at_work = at_work;
            work()
        })?;
        while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            control.is_stopped();
        }
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
