//! Appends whole records to a journal, which it keeps other arenas away from.

use std::path::Path;

use crate::system::files::{AppendLog, Create};
use anyhow::Context;

use super::Header;
use crate::arena::game::GameRecord;

pub struct Writer(AppendLog);

impl Writer {
    /// Starts a journal. A file that is already there is an error, unless it is to be overwritten.
    pub fn create(path: &Path, header: &Header, overwrite: bool) -> anyhow::Result<Writer> {
        let line = header.to_line()?;
        // Nothing is cut before the lock is held: another arena may be writing here.
        Writer::lock(path, if overwrite { Create::IfMissing } else { Create::Always })?
            .repair(&line)
    }

    /// Takes hold of a journal. [`Writer::repair`] must come before any new game.
    pub fn lock(path: &Path, create: Create) -> anyhow::Result<Writer> {
        AppendLog::open(path, create).map(Writer).with_context(|| cannot_write(path))
    }

    /// Makes the journal hold exactly `text`, which ends in a whole line.
    pub fn repair(self, text: &str) -> anyhow::Result<Writer> {
        let failure = cannot_write(self.0.path());
        self.0.repair(text.as_bytes()).map(Writer).context(failure)
    }

    pub fn append(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        let line = serde_json::to_string(game)? + "\n";
        self.0.append(line.as_bytes()).with_context(|| cannot_write(self.0.path()))
    }

    /// Waits until the games are on the disk.
    pub fn finish(self) -> anyhow::Result<()> {
        self.0.sync().with_context(|| cannot_write(self.0.path()))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
