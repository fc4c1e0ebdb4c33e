use std::collections::HashSet;
use std::io::{self, BufRead, Read, Write};

use super::board::Rules;
use super::walk::{Failure, Hint, Hints, Step, new_checker};

/// The first word of a certificate, and its last line.
pub const HEADER: &str = "certificate/1";
pub const END: &str = "end";
/// The most proofs that a certificate may ask the checker to remember.
pub const MOST_MEMORY: usize = 1_000_000_000;
const MOST_CLAIMS: usize = 10_000_000;
const LONGEST_LINE: u64 = 256;
const CUT_SHORT: Failure = "the certificate is cut short, or cannot be read";

/// The first byte of a hint. A lower one is the column of a move.
const EVERY_MOVE: u8 = 16;
const SEAL: u8 = 17;
const SPLIT: u8 = 18;

/// Checks a whole certificate, and gives the claims that it proves. It may rely on those that are
/// `given`, one on each line.
pub fn check_certificate(input: &mut dyn BufRead, given: &str) -> Result<Vec<String>, String> {
    let header = read_line(input).unwrap_or_default();
    let (rules_word, memory) = match header.split(' ').collect::<Vec<_>>()[..] {
        [HEADER, rules, memory] => (rules, memory.parse().ok().filter(|&it| it <= MOST_MEMORY)),
        _ => return Err(format!("this is no certificate that begins with {HEADER}")),
    };
    let rules = Rules::parse(rules_word).ok_or("its rules are unknown, or beyond the limits")?;
    let mut checker = new_checker(rules, memory.ok_or("its memory is beyond the limit")?);
    let mut accept = |text: &str, hints: Option<&mut dyn Hints>| {
        let claim = Claim::parse(text, rules_word, rules.width);
        let claim = claim.ok_or_else(|| format!("{text:?} is no claim about {rules_word}"))?;
        checker.accept(&claim, hints).map_err(|cause| format!("not proven: {text}: {cause}"))
    };
    let (given, mut proven) = (given.lines().collect::<HashSet<_>>(), Vec::new());
    for _ in 0..=MOST_CLAIMS {
        let line = read_line(input)?;
        match line.split_once(' ') {
            Some(("given", text)) if given.contains(text) => accept(text, None)?,
            Some(("given", text)) => {
                return Err(format!("it relies on {text:?}, which is not given"));
            }
            Some(("lemma", text)) => accept(text, Some(&mut Reader(input)))?,
            Some(("claim", text)) => {
                accept(text, Some(&mut Reader(input)))?;
                proven.push(text.to_owned());
            }
            _ if line == END && !proven.is_empty() && Reader(input).byte().is_err() => {
                return Ok(proven);
            }
            _ => return Err("there are bytes where a claim or the end should be".to_owned()),
        }
    }
    Err(format!("it has more than {MOST_CLAIMS} claims"))
}

fn read_line(input: &mut dyn BufRead) -> Result<String, Failure> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(|_| CUT_SHORT)?;
    let line = line.strip_suffix(b"\n").ok_or("a line is cut short, or too long")?;
    Ok(String::from_utf8_lossy(line).into_owned())
}

/// That one player wins the position after some moves, or does not lose it.
pub struct Claim {
    /// Their columns, counted from 0. Each is on the board.
    pub moves: Vec<usize>,
    pub is_for_first_player: bool,
    pub must_win: bool,
}

impl Claim {
    /// Reads a text such as `7x6 4453: the second player does not lose`, if it is about `rules`.
    pub fn parse(text: &str, rules: &str, width: usize) -> Option<Claim> {
        let (moves, rest) = text.strip_prefix(rules)?.strip_prefix(' ')?.split_once(": the ")?;
        let (player, verb) = rest.split_once(" player ")?;
        let names = if width > 9 { "abcdefghijkl" } else { "123456789" };
        let moves = if moves == "startpos" { "" } else { moves };
        let is_one = |word, one, other| (word == one || word == other).then_some(word == one);
        Some(Claim {
            moves: moves.chars().map(|name| names[..width].find(name)).collect::<Option<_>>()?,
            is_for_first_player: is_one(player, "first", "second")?,
            must_win: is_one(verb, "wins", "does not lose")?,
        })
    }
}

/// Takes hints from a certificate, in order.
struct Reader<'a>(&'a mut dyn BufRead);

impl Reader<'_> {
    fn byte(&mut self) -> Result<u8, Failure> {
        let mut byte = [0];
        self.0.read_exact(&mut byte).map(|()| byte[0]).map_err(|_| CUT_SHORT)
    }

    fn number(&mut self) -> Result<u16, Failure> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }
}

impl Hints for Reader<'_> {
    fn next(&mut self, _: &[Step]) -> Result<Hint, Failure> {
        match self.byte()? {
            column if column < EVERY_MOVE => Ok(Hint::Move(column.into())),
            EVERY_MOVE => Ok(Hint::EveryMove),
            SEAL => Ok(Hint::Seal(self.number()?)),
            SPLIT => {
                let (held, count) = (self.number()?, self.number()?);
                let duties = (0..count).map(|_| self.number()).collect::<Result<_, _>>()?;
                Ok(Hint::Split { held, duties })
            }
            _ => Err("a byte is no hint"),
        }
    }
}

impl Hint {
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let (first, numbers) = match self {
            Hint::Move(column) => (*column as u8, Vec::new()),
            Hint::EveryMove => (EVERY_MOVE, Vec::new()),
            Hint::Seal(columns) => (SEAL, vec![*columns]),
            Hint::Split { held, duties } => {
                (SPLIT, [&[*held, duties.len() as u16], &duties[..]].concat())
            }
        };
        output.write_all(&[first])?;
        numbers.iter().try_for_each(|number| output.write_all(&number.to_le_bytes()))
    }
}
