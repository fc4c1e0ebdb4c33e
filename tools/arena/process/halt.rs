//! The request to abandon all games.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::os;

/// A flag that ends every wait on every process. Clones share it.
#[derive(Clone, Default)]
pub struct Halt(Arc<AtomicBool>);

impl Halt {
    /// A flag that Ctrl-C and termination signals set. A program can have only one.
    pub fn on_interrupt() -> Result<Halt, ctrlc::Error> {
        let halt = Halt::default();
        let shared = halt.clone();
        os::respecting_nohup(|| ctrlc::set_handler(move || shared.set()))?;
        Ok(halt)
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
