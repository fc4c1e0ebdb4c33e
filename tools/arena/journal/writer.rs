//! Appends whole records to a journal, which it keeps other arenas away from.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use fourfold::system::files::LockedFile;
use serde::Serialize;

use super::Header;
use super::reader::LONGEST_LINE;
use crate::game::GameRecord;

pub struct Writer {
    file: LockedFile,
}

impl Writer {
    /// Starts a journal. A file that is already there is an error, unless it is to be overwritten.
    pub fn create(path: &Path, header: &Header, overwrite: bool) -> anyhow::Result<Writer> {
        let line = header_line(header)?;
        // Nothing is cut before the lock is held: another arena may be writing here.
        let mut writer = Writer::lock(path, File::options().create(true).create_new(!overwrite))?;
        writer.change(|file| file.set_len(0).and_then(|()| file.write_all(&line)))?;
        Ok(writer)
    }

    /// Takes hold of an existing journal. [`Writer::mend`] must come before any new game.
    pub fn reopen(path: &Path) -> anyhow::Result<Writer> {
        Writer::lock(path, &mut File::options())
    }

    /// Makes the file end in a whole line, by dropping its last line if that is `torn`.
    pub fn mend(&mut self, torn: bool) -> anyhow::Result<()> {
        let mut start = [0; 4];
        self.change(|file| file.rewind().and_then(|()| file.read_exact(&mut start)))?;
        ensure!(
            !start.contains(&0) && !matches!(start, [0xfe | 0xff, ..]),
            "{} is UTF-16: save it as UTF-8 to add games to it",
            self.file.path().display()
        );
        self.change(|file| {
            let (start, end) = last_line(file)?;
            let length = if torn { start } else { end };
            file.set_len(length)?;
            file.seek(io::SeekFrom::Start(length))?;
            if torn { Ok(()) } else { file.write_all(b"\n") }
        })
    }

    /// Gives a mended journal another header. A kill leaves the old file or the new one.
    pub fn replace_header(self, header: &Header) -> anyhow::Result<Writer> {
        let (path, line) = (self.file.path().to_owned(), header_line(header)?);
        let replaced = self.file.replace(|mut old, draft| {
            old.rewind()?;
            let mut old = BufReader::new(old);
            skip_header(&mut old)?;
            draft.write_all(&line)?;
            io::copy(&mut old, draft).map(drop)
        });
        Ok(Writer { file: replaced.with_context(|| cannot_write(&path))? })
    }

    pub fn append(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        let line = line_of(game)?;
        self.change(|file| file.write_all(&line))
    }

    /// Waits until the games are on the disk.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.change(|file| file.sync_all())
    }

    fn lock(path: &Path, options: &mut OpenOptions) -> anyhow::Result<Writer> {
        let file = LockedFile::open(path, options.read(true).write(true));
        Ok(Writer { file: file.with_context(|| cannot_write(path))? })
    }

    fn change(&mut self, action: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
        action(&mut self.file).with_context(|| cannot_write(self.file.path()))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn header_line(header: &Header) -> anyhow::Result<Vec<u8>> {
    let line = line_of(header)?;
    ensure!(
        line.len() <= LONGEST_LINE,
        "the openings take more than a journal's {LONGEST_LINE} bytes"
    );
    Ok(line)
}

/// Reads past the first line that holds JSON, which can end in LF or in CR.
fn skip_header(journal: &mut impl BufRead) -> io::Result<()> {
    journal.skip_until(b'{')?;
    let end = journal.bytes().find(|byte| matches!(byte, Ok(b'\n' | b'\r') | Err(_)));
    end.transpose().map(drop)
}

fn line_of(record: &impl Serialize) -> anyhow::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    Ok(line)
}

/// The offsets at which the last line that is not blank starts and ends.
fn last_line(file: &mut File) -> io::Result<(u64, u64)> {
    file.rewind()?;
    let (mut line_start, mut last) = (0, (0, 0));
    for (next_offset, byte) in (1..).zip(BufReader::new(file).bytes()) {
        match byte? {
            b'\n' | b'\r' => line_start = next_offset,
            // The reader skips a byte-order mark on any line. No whole record ends in these bytes.
            byte if byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(&byte) => {}
            _ => last = (line_start, next_offset),
        }
    }
    Ok(last)
}
