//! Damages a target's seeds at random, in the same way on every run.

use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_EDITS: usize = 3;
const LONGEST_SPAN: usize = 12;

/// An endless supply of inputs.
pub struct Mutator {
    rng: ChaCha8Rng,
    seeds: Vec<Vec<u8>>,
    tokens: Vec<Vec<u8>>,
}

impl Mutator {
    pub fn for_target(target: &str) -> Mutator {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
        let files = fs::read_dir(root.join("seeds").join(target)).expect("the target has seeds");
        let seeds = files.map(|file| fs::read(file?.path())).collect::<Result<Vec<_>, _>>();
        let mut seeds = seeds.expect("the seeds can be read");
        seeds.sort();
        let dictionary = fs::read_to_string(root.join(format!("dictionaries/{target}.dict")));
        let tokens = dictionary.expect("it has a dictionary").lines().filter_map(token).collect();
        Mutator { rng: ChaCha8Rng::seed_from_u64(1), seeds, tokens }
    }

    pub fn seeds(&self) -> &[Vec<u8>] {
        &self.seeds
    }

    fn edit(&mut self, input: &mut Vec<u8>) -> Option<()> {
        let rng = &mut self.rng;
        let start = rng.random_range(0..=input.len());
        let reach = |length: usize| start..input.len().min(start + length);
        let span = reach(rng.random_range(1..=LONGEST_SPAN));
        let (replaced, bytes) = match rng.random_range(0..8) {
            0 => (reach(1), vec![rng.random()]),
            1 => (reach(1), vec![input.get(start)? ^ (1 << rng.random_range(0..8))]),
            2 => (span, Vec::new()),
            3 => (reach(0), input[span].repeat(rng.random_range(1..8))),
            4 => (reach(0), self.tokens.choose(rng)?.clone()),
            5 => (span, self.tokens.choose(rng)?.clone()),
            6 => (reach(input.len()), Vec::new()),
            _ => {
                let other = self.seeds.choose(rng)?;
                (reach(input.len()), other[rng.random_range(0..=other.len())..].to_vec())
            }
        };
        input.splice(replaced, bytes);
        Some(())
    }
}

impl Iterator for Mutator {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut input = self.seeds.choose(&mut self.rng)?.clone();
        for _ in 0..self.rng.random_range(1..=MOST_EDITS) {
            self.edit(&mut input);
        }
        Some(input)
    }
}

/// The bytes on a line of a libFuzzer dictionary, whose escapes are `\\`, `\"` and `\xNN`.
fn token(line: &str) -> Option<Vec<u8>> {
    let mut text = line.strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut bytes = Vec::new();
    while let Some(character) = text.next() {
        bytes.push(match character {
            '\\' => match text.next()? {
                'x' => u8::from_str_radix(&text.by_ref().take(2).collect::<String>(), 16).ok()?,
                escaped => escaped as u8,
            },
            plain => plain as u8,
        });
    }
    Some(bytes)
}
