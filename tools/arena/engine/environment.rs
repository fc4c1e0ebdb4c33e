//! What all engines of a run share: the rules, a directory, signals and log files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Control, Rules, SwapRule};
use anyhow::Context;

use crate::arena::config::{EngineConfig, Protocol};
use crate::arena::process::{LogFile, Recording, Suspensions, Transcript, locate};

const ARGUMENTS_HINT: &str = ": cmd is only a path, so give any arguments as args='...'";

pub struct Environment {
    pub rules: Rules,
    pub swap: SwapRule,
    /// Where relative paths start.
    pub directory: PathBuf,
    pub halt: Control,
    pub suspensions: Suspensions,
    log: Option<LogFile>,
    /// By the paths that engines give as `stderr`.
    stderr_files: BTreeMap<PathBuf, LogFile>,
    processes: AtomicU64,
}

impl Environment {
    /// Gets `log` and the `stderr` files of `engines` from `open`. `halt` ends every wait.
    pub fn new(
        (rules, swap): (Rules, SwapRule),
        halt: Control,
        directory: PathBuf,
        engines: &[EngineConfig],
        log: Option<&Path>,
        open: impl Fn(&Path) -> anyhow::Result<LogFile>,
    ) -> anyhow::Result<Environment> {
        let paths = engines.iter().filter_map(|engine| engine.stderr.as_ref());
        let stderr_files = paths.map(|path| Ok((path.clone(), open(&directory.join(path))?)));
        Ok(Environment {
            rules,
            swap,
            stderr_files: stderr_files.collect::<anyhow::Result<_>>()?,
            log: log.map(open).transpose()?,
            directory,
            halt,
            suspensions: Suspensions::watch()?,
            processes: AtomicU64::new(0),
        })
    }

    /// The file that is run for `config`.
    pub fn program(&self, config: &EngineConfig) -> anyhow::Result<PathBuf> {
        let cmd = config.cmd.to_string_lossy();
        let hint = if cmd.contains(' ') { ARGUMENTS_HINT } else { "" };
        // An agent's file need not be executable, so it is never a plain name.
        let start = Path::new(if config.proto == Protocol::Kaggle { "." } else { "" });
        locate(&start.join(&config.cmd), &[&self.working_directory(config), &self.directory])
            .with_context(|| format!("cannot find the engine {cmd}{hint}"))
    }

    /// Fails if any log file has missed a line.
    pub fn check_logs(&self) -> anyhow::Result<()> {
        self.log.iter().chain(self.stderr_files.values()).try_for_each(LogFile::check)
    }

    pub(super) fn working_directory(&self, config: &EngineConfig) -> PathBuf {
        self.directory.join(config.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// What is to be recorded of a new process of `config`.
    pub(super) fn recording(&self, config: &EngineConfig) -> Recording {
        let number = self.processes.fetch_add(1, Ordering::Relaxed) + 1;
        let transcript = self.log.clone().map(|log| Transcript::new(log, number, &config.name));
        Recording {
            transcript: transcript.unwrap_or_default(),
            stderr: config.stderr.as_ref().and_then(|path| self.stderr_files.get(path)).cloned(),
        }
    }
}
