//! Splits a stream into lines, in bounded memory.

use std::io;

/// The longest line of a command, a position or an engine's output, without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// Splits bytes at line feeds. It never reads past the end of a line, so it
/// can follow a live pipe.
pub struct LineReader<I> {
    pub(super) bytes: I,
    longest: usize,
    /// Whether the last line was too long. The rest of it is skipped by the next read.
    is_cut: bool,
}

impl<I: Iterator<Item = io::Result<u8>>> LineReader<I> {
    /// Reads lines of up to `longest` bytes.
    pub fn new(bytes: I, longest: usize) -> LineReader<I> {
        LineReader { bytes, longest, is_cut: false }
    }

    /// The next line without its line feed, and whether it is whole; `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<(Vec<u8>, bool)>> {
        let mut line = Vec::new();
        while self.is_cut {
            self.is_cut = self.bytes.next().transpose()?.is_some_and(|byte| byte != b'\n');
        }
        while let Some(byte) = self.bytes.next().transpose()? {
            if byte == b'\n' || line.len() == self.longest {
                self.is_cut = byte != b'\n';
                return Ok(Some((line, !self.is_cut)));
            }
            line.push(byte);
        }
        Ok((!line.is_empty()).then_some((line, true)))
    }
}
