//! A range coder, which spends on each score about as many bits as its odds deserve.
//!
//! The odds in one context are a row of symbols, the likeliest first. Each has the code of an
//! [`Entry`], or -128 for none, and as a u16 its share of [`WHOLE`].

use std::cmp::Reverse;

use crate::book::Entry;

const SHARE_BITS: u32 = 12;
const WHOLE: u32 = 1 << SHARE_BITS;
/// A byte moves in or out whenever the range is less than this.
const LEAST_RANGE: u64 = 1 << 24;
const FULL_RANGE: u64 = 1 << 32;
const NO_SCORE: u8 = i8::MIN.cast_unsigned();

/// How often each score, or the lack of one, occurs in one context.
#[derive(Clone)]
pub struct Counts([u64; 256]);

impl Counts {
    pub const NONE: Counts = Counts([0; 256]);

    pub fn add(&mut self, score: Option<Entry>) {
        self.0[usize::from(symbol(score))] += 1;
    }

    /// The bytes of the [`Odds`] that suit these counts.
    pub fn to_odds(&self) -> Vec<u8> {
        let mut seen: Vec<_> = (0..=u8::MAX).zip(self.0).filter(|&(_, count)| count > 0).collect();
        seen.sort_by_key(|&(_, count)| Reverse(count));
        // Every symbol gets one share, so that even the rarest can be written.
        let (spare, total) = (u64::from(WHOLE) - seen.len() as u64, self.0.iter().sum::<u64>());
        let entry = |(symbol, count): (u8, u64)| {
            let [low, high] = (1 + (count * spare / total) as u16).to_le_bytes();
            [symbol, low, high]
        };
        seen.into_iter().flat_map(entry).collect()
    }
}

/// The odds of each score in one context.
#[derive(Clone, Copy)]
pub struct Odds<'a>(pub &'a [u8]);

impl Odds<'_> {
    /// Whether there are no more symbols than bytes have values, and no score that fails `is_possible`.
    pub fn is_sound(self, is_possible: impl Fn(Entry) -> bool) -> bool {
        self.shares().count() <= Counts::NONE.0.len()
            && self.shares().filter_map(|(symbol, _)| score(symbol)).all(is_possible)
    }

    #[inline(always)]
    fn shares(self) -> impl Iterator<Item = (u8, u64)> {
        let share = |low, high| u64::from(u16::from_le_bytes([low, high])).min(WHOLE.into());
        self.0.as_chunks().0.iter().map(move |&[symbol, low, high]| (symbol, share(low, high)))
    }
}

fn symbol(score: Option<Entry>) -> u8 {
    score.map_or(NO_SCORE, |score| score.code().cast_unsigned())
}

#[inline(always)]
fn score(symbol: u8) -> Option<Entry> {
    (symbol != NO_SCORE).then_some(Entry::from_code(symbol.cast_signed()))
}

/// Writes a fraction, highest byte first, within a range that each score narrows.
pub struct Encoder {
    bytes: Vec<u8>,
    low: u64,
    range: u64,
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder { bytes: Vec::new(), low: 0, range: FULL_RANGE }
    }

    /// Adds `score`, which must be among the `odds`.
    pub fn put(&mut self, odds: Odds<'_>, score: Option<Entry>) {
        let (unit, wanted) = (self.range >> SHARE_BITS, symbol(score));
        for (symbol, share) in odds.shares() {
            self.range = unit * share;
            if symbol == wanted {
                break;
            }
            self.low += self.range;
        }
        while self.range < LEAST_RANGE {
            self.shift();
        }
    }

    /// The code, which is never empty. The decoder takes it to go on with zeros.
    pub fn finish(mut self) -> Vec<u8> {
        self.low = self.low.next_multiple_of(LEAST_RANGE);
        self.shift();
        self.bytes
    }

    fn shift(&mut self) {
        let mut carry = self.low / FULL_RANGE;
        for byte in self.bytes.iter_mut().rev() {
            carry += u64::from(*byte);
            (*byte, carry) = (carry as u8, carry >> 8);
        }
        self.bytes.push((self.low / LEAST_RANGE) as u8);
        (self.low, self.range) = ((self.low % LEAST_RANGE) << 8, self.range << 8);
    }
}

/// Reads what an [`Encoder`] wrote. Any bytes and any odds give some scores, and never a panic.
pub struct Decoder<'a> {
    bytes: &'a [u8],
    /// How far the fraction is above the start of the range.
    offset: u64,
    range: u64,
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Decoder<'a> {
        let mut decoder = Decoder { bytes, offset: 0, range: 1 };
        while decoder.range < FULL_RANGE {
            decoder.shift();
        }
        decoder
    }

    #[inline(always)]
    pub fn take(&mut self, odds: Odds<'_>) -> Option<Entry> {
        let (unit, mut offset) = (self.range >> SHARE_BITS, self.offset);
        for (symbol, share) in odds.shares() {
            if offset < unit * share {
                (self.offset, self.range) = (offset, unit * share);
                while self.range < LEAST_RANGE {
                    self.shift();
                }
                return score(symbol);
            }
            offset -= unit * share;
        }
        None
    }

    #[inline(always)]
    fn shift(&mut self) {
        let byte = self.bytes.split_off_first().copied().unwrap_or(0);
        (self.offset, self.range) = (self.offset << 8 | u64::from(byte), self.range << 8);
    }
}
