//! Splits a file into lines of text, whatever its encoding and line ends, in constant memory.

use std::io::{self, BufRead, Read};

use super::Fault;

/// The longest line, in bytes (or in 16-bit units of UTF-16).
pub const LONGEST_LINE: usize = 64 * 1024;

const LINE_FEED: u16 = 0x0a;
const CARRIAGE_RETURN: u16 = 0x0d;

/// How files that are not text begin, and what to call them.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "gzip data"),
    (b"PK\x03\x04", "a zip archive or a workbook"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (b"\x28\xb5\x2f\xfd", "zstd data"),
    (b"\xfd7zXZ", "xz data"),
    (b"BZh", "bzip2 data"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"\xff\xfe\0\0", "UTF-32"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// Positions are ASCII, so without a byte-order mark a zero byte still gives UTF-16 away.
    fn detect(start: &[u8]) -> Result<Encoding, Fault> {
        if let Some((_, name)) = SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(Fault::NotText(name));
        }
        Ok(match start {
            [0xff, 0xfe, ..] | [0xff] | [1..0x80, 0, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0xfe] | [0, 1..0x80, ..] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        })
    }

    /// Undecodable units become U+FFFD, which does no harm in a comment or a title.
    fn decode(self, units: &[u16]) -> String {
        if self != Encoding::Utf8 {
            return String::from_utf16_lossy(units);
        }
        let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The lines of a file. It never reads past a line's end, so it can follow a live pipe.
pub struct Lines<R> {
    input: R,
    encoding: Option<Encoding>,
    longest: usize,
    number: u64,
    after_carriage_return: bool,
    /// Whether the rest of a line that was too long is still to be skipped.
    in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads lines of up to 64 KiB.
    pub fn new(input: R) -> Lines<R> {
        Lines::with_longest(input, LONGEST_LINE)
    }

    /// Reads lines of up to `longest` bytes.
    pub fn with_longest(input: R, longest: usize) -> Lines<R> {
        Lines {
            input,
            encoding: None,
            longest,
            number: 0,
            after_carriage_return: false,
            in_long_line: false,
        }
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line without its end, or `None` at the end of the file.
    pub fn read(&mut self) -> Result<Option<String>, Fault> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::detect(self.input.fill_buf()?)?),
        };
        while self.in_long_line {
            self.in_long_line = self.unit(encoding)?.is_some_and(|unit| unit != LINE_FEED);
        }
        self.number += 1;
        let mut units = Vec::new();
        loop {
            match self.unit(encoding)? {
                None if units.is_empty() => return Ok(None),
                None | Some(LINE_FEED) => return Ok(Some(encoding.decode(&units))),
                Some(_) if units.len() == self.longest => {
                    self.in_long_line = true;
                    return Err(Fault::LongLine);
                }
                Some(0) if self.number == 1 => return Err(Fault::NotText("binary data")),
                Some(unit) => units.push(unit),
            }
        }
    }

    /// The next code unit, with CR and CRLF given as one LF.
    fn unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let mut unit = self.raw_unit(encoding)?;
        if self.after_carriage_return && unit == Some(LINE_FEED) {
            unit = self.raw_unit(encoding)?;
        }
        self.after_carriage_return = unit == Some(CARRIAGE_RETURN);
        Ok(if self.after_carriage_return { Some(LINE_FEED) } else { unit })
    }

    fn raw_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let mut bytes = self.input.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        if encoding == Encoding::Utf8 {
            return Ok(Some(first.into()));
        }
        Ok(Some(match bytes.next().transpose()? {
            None => char::REPLACEMENT_CHARACTER as u16,
            Some(second) if encoding == Encoding::Utf16Big => u16::from_be_bytes([first, second]),
            Some(second) => u16::from_le_bytes([first, second]),
        }))
    }
}
