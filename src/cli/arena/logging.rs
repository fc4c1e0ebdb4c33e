//! `--log`, and the opening of every file that is logged to.

use std::path::{self, Path, PathBuf};

use anyhow::ensure;

use crate::arena::config::EngineConfig;
use crate::arena::engine::Environment;
use crate::arena::journal::is_journal;
use crate::arena::process::{LogFile, halt_on_interrupt};
use crate::board::{Rules, SwapRule};

#[derive(clap::Args)]
pub struct LogArgs {
    /// Add all traffic with the engines to a file, with times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl LogArgs {
    /// The environment for `engines`. No log may go into a journal, or into the one to come at `out`.
    pub fn environment(
        &self,
        game: (Rules, SwapRule),
        directory: PathBuf,
        engines: &[EngineConfig],
        out: Option<&Path>,
    ) -> anyhow::Result<Environment> {
        Environment::new(
            game,
            halt_on_interrupt()?,
            directory,
            engines,
            self.log.as_deref(),
            |path| {
                let is_out = out.and_then(place).is_some_and(|out| Some(out) == place(path));
                let name = path.display();
                ensure!(
                    !is_out && !is_journal(path),
                    "{name} is a journal: log to a file of its own"
                );
                LogFile::open(path)
            },
        )
    }
}

/// One name for a file, which need not exist yet, however it is reached.
fn place(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().or_else(|_| path::absolute(path)).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
