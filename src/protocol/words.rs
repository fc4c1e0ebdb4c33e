//! Takes a line apart, word by word.

use std::num::IntErrorKind;
use std::time::Duration;

use super::error::Error;

/// What is left of a line. Keywords match in either case.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// The words of `line`, up to the first that starts a `#` comment.
    pub fn new(line: &'a str) -> Words<'a> {
        Words(Words(line.trim_start_matches('\u{feff}')).until(|word| word.starts_with('#')))
    }

    /// Takes the next word if it is `keyword`.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut rest = *self;
        let is_next = rest.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        if is_next {
            *self = rest;
        }
        is_next
    }

    /// Takes the text before the first word that `ends` it, or else all the text.
    pub fn until(&mut self, ends: impl Fn(&str) -> bool) -> &'a str {
        let text = self.0;
        let mut ahead = *self;
        while ahead.next().is_some_and(|word| !ends(word)) {
            *self = ahead;
        }
        text[..text.len() - self.0.len()].trim()
    }

    /// Takes all the text.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0).trim()
    }

    /// Takes the count that must follow `keyword`.
    pub fn count(&mut self, keyword: &str) -> Result<u64, Error> {
        let expected = "a whole number, 0 or more";
        let (word, number) = self.integer(keyword, expected)?;
        let count = u64::try_from(number.min(u64::MAX.into()));
        count.map_err(|_| Error::bad_value(keyword, word, expected))
    }

    /// Like [`Words::count`], for a number of plies or moves.
    pub fn length(&mut self, keyword: &str) -> Result<usize, Error> {
        Ok(self.count(keyword)?.try_into().unwrap_or(usize::MAX))
    }

    /// Takes the milliseconds that must follow `keyword`. A clock that has run over reads as zero.
    pub fn time(&mut self, keyword: &str) -> Result<Duration, Error> {
        let (_, number) = self.integer(keyword, "a whole number of milliseconds")?;
        Ok(Duration::from_millis(number.max(0).try_into().unwrap_or(u64::MAX)))
    }

    /// Fails if a word is left.
    pub fn end(mut self, expected: &'static str) -> Result<(), Error> {
        self.next().map_or(Ok(()), |word| Err(Error::Unexpected { word: word.into(), expected }))
    }

    /// Numbers beyond every limit saturate.
    fn integer(&mut self, keyword: &str, expected: &str) -> Result<(&'a str, i128), Error> {
        let word = self.next().ok_or_else(|| Error::missing(keyword, expected))?;
        // Parsing gives up at an overflow, without a look at the rest of the word.
        let is_numeric = word.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        match word.parse::<i128>().map_err(|error| *error.kind()) {
            Ok(number) => Ok((word, number)),
            Err(IntErrorKind::PosOverflow) if is_numeric => Ok((word, i128::MAX)),
            Err(IntErrorKind::NegOverflow) if is_numeric => Ok((word, i128::MIN)),
            Err(_) => Err(Error::bad_value(keyword, word, expected)),
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}
