//! Reads a file as lines of text: UTF-8, or UTF-16 with its byte-order mark.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

use super::{LONGEST_LINE, LineReader};

/// Why a line cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum TextFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is binary data, and not text")]
    NotText,
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    LongLine,
}

/// The lines of a file.
pub struct TextReader<R> {
    lines: LineReader<Decoded<R>>,
    number: u64,
}

impl<R: BufRead> TextReader<R> {
    /// Reads lines of up to `longest` bytes of UTF-8.
    pub fn new(input: R, longest: usize) -> TextReader<R> {
        let (decoder, text) = (Some(UTF_8.new_decoder()), String::with_capacity(LONGEST_LINE));
        let bytes = Decoded { input, decoder, text, taken: 0, last: 0 };
        TextReader { lines: LineReader::new(bytes, longest), number: 0 }
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line without its end, or `None` at the end of the file. What cannot be decoded
    /// becomes U+FFFD, which does no harm in a comment or a title.
    pub fn read(&mut self) -> Result<Option<String>, TextFault> {
        self.number += 1;
        match self.lines.read()? {
            Some((line, _)) if self.number == 1 && line.contains(&0) => Err(TextFault::NotText),
            Some((_, false)) => Err(TextFault::LongLine),
            line => Ok(line.map(|(line, _)| String::from_utf8(line).expect("it was decoded"))),
        }
    }

    /// Whether more text has arrived, so that reading on will not wait for a live pipe.
    pub fn has_more(&self) -> bool {
        let Decoded { text, taken, .. } = &self.lines.bytes;
        !text.as_bytes()[*taken..].trim_ascii_start().is_empty()
    }
}

/// The bytes of a text in UTF-8, with CR and CRLF given as one LF.
struct Decoded<R> {
    input: R,
    /// `None` after the end of the input.
    decoder: Option<Decoder>,
    text: String,
    taken: usize,
    last: u8,
}

impl<R: BufRead> Iterator for Decoded<R> {
    type Item = io::Result<u8>;

    fn next(&mut self) -> Option<io::Result<u8>> {
        while self.taken == self.text.len() {
            let decoder = self.decoder.as_mut()?;
            let bytes = match self.input.fill_buf() {
                Ok(bytes) => bytes,
                Err(error) => return Some(Err(error)),
            };
            self.text.clear();
            self.taken = 0;
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.input.consume(read);
        }
        let byte = self.text.as_bytes()[self.taken];
        self.taken += 1;
        match (std::mem::replace(&mut self.last, byte), byte) {
            (b'\r', b'\n') => self.next(),
            _ => Some(Ok(if byte == b'\r' { b'\n' } else { byte })),
        }
    }
}
