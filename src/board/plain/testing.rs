//! Random positions, and a search with no pruning, for tests to compare with.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::PlainBoard;
use crate::board::{Game, Outcome, Position, Rules, Score, ScoreBounds};

/// Odd and even widths and heights, in both word types, with every length of line, with and
/// without diagonals. 8x7 fills a
/// `u64`, and 8x8 and 7x9 put a column across the halves of a `u128`.
pub fn varied_rules() -> impl Iterator<Item = Rules> {
    let sizes = [
        "4x4", "5x4", "4x7", "5x5", "6x5", "7x6", "7x7", "8x7", "8x8", "7x9", "9x7", "10x6",
        "12x9", "9x12",
    ];
    // Lines of three end the game early on all but small boards. Some of the longer ones fit only
    // across, or only upright.
    let others = [
        ("4x4", 3),
        ("5x4", 3),
        ("4x5", 3),
        ("5x4", 5),
        ("6x5", 5),
        ("9x7", 5),
        ("4x12", 6),
        ("7x6", 6),
        ("12x9", 6),
    ];
    sizes.map(|size| (size, 4)).into_iter().chain(others).flat_map(|(size, length)| {
        let rules = size.parse::<Rules>().unwrap().with_line_length(length).unwrap();
        [true, false].map(|diagonals| rules.with_diagonals(diagonals))
    })
}

/// The end of a [`random_game`].
pub fn random_position(rules: Rules, empty: usize, rng: &mut ChaCha8Rng) -> Position {
    random_game(rules, empty, rng).position
}

/// An unfinished game that leaves `empty` cells, of random moves that neither win nor, where it can
/// be helped, let the opponent win.
pub fn random_game(rules: Rules, empty: usize, rng: &mut ChaCha8Rng) -> Game {
    let is_quiet =
        |position: &Position| position.children().all(|(_, next)| next.outcome().is_none());
    let mut line = vec![Position::new(rules)];
    let mut dead_ends = 0;
    while line.len() + empty <= rules.cells() {
        let unfinished = line[line.len() - 1]
            .children()
            .map(|(_, child)| child)
            .filter(|child| child.outcome().is_none());
        match unfinished.clone().filter(is_quiet).choose(rng).or_else(|| unfinished.choose(rng)) {
            Some(child) => line.push(child),
            None => {
                dead_ends += 1;
                line.truncate(line.len().saturating_sub(4 * dead_ends).max(1));
            }
        }
    }
    let played = |pair: &[Position]| pair[0].children().find(|it| it.1 == pair[1]).unwrap().0;
    let moves = line.windows(2).map(played).collect();
    Game { moves, position: line[line.len() - 1], ..Game::new(line[0]) }
}

/// Runs `check` on `cases` values, the same ones each time, and shrinks the first that makes it panic.
pub fn for_any<S: Strategy>(cases: u32, values: S, check: impl FnMut(S::Value)) {
    let (rng_seed, check) = (RngSeed::Fixed(1), RefCell::new(check));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let run = |value| {
        check.borrow_mut()(value);
        Ok(())
    };
    TestRunner::new(config).run(&values, run).unwrap();
}

/// Runs `check` on `count` random positions under `rules`, with a number of `empty` cells. A failure
/// shrinks to a later position of its game.
pub fn for_positions(
    rules: Rules,
    count: u32,
    empty: RangeInclusive<usize>,
    check: impl FnMut(Position),
) {
    let position =
        move |(empty, seed)| random_position(rules, empty, &mut ChaCha8Rng::seed_from_u64(seed));
    for_any(count, (empty, any::<u64>().no_shrink()).prop_map(position), check);
}

/// The exact score of `position`, whose game may be over.
pub fn plain_score(position: &Position, known: &mut HashMap<PlainBoard, Score>) -> Score {
    match position.outcome() {
        Some(_) => ScoreBounds::before_search(position).lower,
        None => PlainBoard::new(position).solve(known),
    }
}

impl PlainBoard {
    /// The exact score of an unfinished game, by visiting every position that can follow.
    pub fn solve(&mut self, known: &mut HashMap<PlainBoard, Score>) -> Score {
        if let Some(&score) = known.get(self) {
            return score;
        }
        let mut best = None;
        for column in self.rules.columns() {
            if self.has_room(column) {
                let score = match self.play(column) {
                    Some(Outcome::Win(_)) => {
                        Score::new(1 + (self.rules.cells() - self.ply()) as i8 / 2)
                    }
                    Some(Outcome::Draw) => Score::DRAW,
                    None => -self.solve(known),
                };
                self.undo(column);
                best = best.max(Some(score));
            }
        }
        known.insert(self.clone(), best.unwrap());
        best.unwrap()
    }
}
