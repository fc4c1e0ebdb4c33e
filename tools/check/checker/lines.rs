use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// Some of a board's lines, with a bit for the number of each. `&`, `|` and `-` are the
/// intersection, the union and the difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lines<const N: usize>([u64; N]);

impl<const N: usize> Lines<N> {
    pub const NONE: Self = Lines([0; N]);

    /// The set of these `numbers`, which are below `64 * N`.
    pub fn of(numbers: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; N];
        for number in numbers {
            words[number / 64] |= 1 << (number % 64);
        }
        Lines(words)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The numbers of the lines, lowest first.
    pub fn numbers(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros();
            *word ^= 1 << bit;
            Some(64 * place + bit as usize)
        })
    }
}

impl<const N: usize> BitAnd for Lines<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Lines(from_fn(|place| self.0[place] & other.0[place]))
    }
}

impl<const N: usize> BitOr for Lines<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Lines(from_fn(|place| self.0[place] | other.0[place]))
    }
}

impl<const N: usize> Sub for Lines<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Lines(from_fn(|place| self.0[place] & !other.0[place]))
    }
}
