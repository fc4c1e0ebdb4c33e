//! Files that record what engines hear and say.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::board::excerpt;
use anyhow::{Context, bail};

/// A file that threads append to. Clones share it.
#[derive(Clone)]
pub struct LogFile(Arc<Shared>);

struct Shared {
    path: PathBuf,
    file: File,
    failure: OnceLock<io::Error>,
}

impl LogFile {
    pub fn open(path: &Path) -> anyhow::Result<LogFile> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(LogFile(Arc::new(Shared { path: path.to_owned(), file, failure: OnceLock::new() })))
    }

    /// A failure is kept for [`LogFile::check`], so that no engine gets the blame for it.
    pub fn append(&self, bytes: &[u8]) {
        if let Err(error) = (&self.0.file).write_all(bytes) {
            self.0.failure.get_or_init(|| error);
        }
    }

    /// Fails if any write has.
    pub fn check(&self) -> anyhow::Result<()> {
        match self.0.failure.get() {
            Some(error) => bail!("cannot write {}: {error}", self.0.path.display()),
            None => Ok(()),
        }
    }
}

/// Where a line of the log comes from, and the sign that says so.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Channel {
    Stdin = b'>',
    Stdout = b'<',
    Stderr = b'!',
    /// The arena's own remark.
    Note = b'#',
}

/// One process's part of the log of all traffic. By default, nothing is logged.
#[derive(Clone, Default)]
pub struct Transcript(Option<(LogFile, Arc<str>)>);

impl Transcript {
    /// The lines of the process with this `number`, which plays as `name`.
    pub fn new(file: LogFile, number: u64, name: &str) -> Transcript {
        Transcript(Some((file, format!("{number}\t{name}").into())))
    }

    /// Logs each line of `text`. Control characters are escaped, so no text can pass for a field.
    pub fn record(&self, channel: Channel, text: impl AsRef<[u8]>) {
        let Some((file, process)) = &self.0 else { return };
        let time = humantime::format_rfc3339_micros(SystemTime::now());
        let sign = char::from(channel as u8);
        let entry = |line| format!("{time}\t{process}\t{sign}\t{}\n", excerpt(line, usize::MAX));
        let entries: String = String::from_utf8_lossy(text.as_ref()).lines().map(entry).collect();
        file.append(entries.as_bytes());
    }
}

/// What is recorded of one process.
#[derive(Default)]
pub struct Recording {
    pub transcript: Transcript,
    /// Gets a copy of its stderr, byte for byte.
    pub stderr: Option<LogFile>,
}
