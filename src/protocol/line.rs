//! Reads a line in bounded memory.

use std::io::{self, BufRead, Read};

use super::error::Error;

/// The longest line in bytes, without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// A line as it was read, which takes less room than a parsed one.
pub enum Content {
    Bytes(Box<[u8]>),
    TooLong,
}

impl Content {
    /// The memory that the text takes.
    pub fn bytes(&self) -> usize {
        match self {
            Content::Bytes(bytes) => bytes.len(),
            Content::TooLong => 0,
        }
    }

    /// The line's text, if it has any.
    pub fn text(&self) -> Result<&str, Error> {
        match self {
            Content::Bytes(bytes) => str::from_utf8(bytes).map_err(|_| Error::NotUtf8),
            Content::TooLong => Err(Error::LongLine),
        }
    }
}

/// The next line; `None` at the end of input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Content>> {
    let mut bytes = Vec::new();
    let most = LONGEST_LINE + "\r\n".len();
    if input.take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == b'\n').is_none() && bytes.len() == most {
        input.skip_until(b'\n')?;
    }
    bytes.pop_if(|last| *last == b'\r');
    Ok(Some(if bytes.len() > LONGEST_LINE {
        Content::TooLong
    } else {
        Content::Bytes(bytes[..].into())
    }))
}
