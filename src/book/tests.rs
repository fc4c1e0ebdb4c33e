//! Checks keys, the format and the embedded books.

use ahash::{AHashMap, AHashSet};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::choice::EMBEDDED;
use super::*;
use crate::board::plain::{random_position, varied_rules};
use crate::board::{Player, ScoreBounds};

/// A book that holds exactly `scores`, and claims to be complete to `depth`.
pub fn book_of(rules: Rules, depth: usize, scores: &Scores) -> Book {
    load(encode(Header { rules, depth, is_shard: false }, scores)).unwrap()
}

fn load(bytes: Vec<u8>) -> Result<Book, Fault> {
    Book::in_place(Path::new("test.book"), bytes.into())?.checked()
}

fn sample() -> Book {
    Book::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/5x4-v1.book")).unwrap()
}

#[test]
fn a_key_gives_back_its_position_and_a_book_its_scores() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in varied_rules() {
        let plies = 0..=Key::MAX_PLY.min(rules.cells() - 4);
        let positions: Vec<_> =
            plies.map(|ply| random_position(rules, rules.cells() - ply, &mut rng)).collect();
        let score = |position: &Position| ScoreBounds::before_search(position).lower;
        let book =
            book_of(rules, 0, &positions.iter().map(|it| (Key::of(it), score(it))).collect());
        for position in positions {
            let (images, fen) = ([position, position.mirrored()], position.fen());
            assert!(images.contains(&Key::of(&position).position(rules).unwrap()), "{fen}");
            assert_eq!(images.map(|it| book.score(&it)), [Some(score(&position)); 2], "{fen}");
            assert_eq!(book.score(&Position::new(rules.with_diagonals(!rules.diagonals()))), None);
        }
    }
}

#[test]
fn the_codes_that_name_a_position_are_those_of_the_tree() {
    let (rules, ply) = (Rules::new(4, 4).unwrap(), 6);
    let keys = (0..1 << (2 * ply + 5)).map(|code| Key { ply, code });
    let named: AHashSet<_> = keys.filter(|key| key.position(rules).is_some()).collect();
    let tree = Tree::new(rules, ply.into()).unwrap();
    let reached: AHashSet<_> = tree.leaves(Shard::WHOLE).map(Key::of).collect();
    assert!(reached.is_subset(&named));
    // The others have the right discs, in an order that no game gives.
    assert!(named.len() < 2 * reached.len(), "{} and {}", named.len(), reached.len());
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = sample().bytes().to_vec();
    for length in 0..bytes.len() {
        assert!(load(bytes[..length].to_vec()).is_err(), "cut at {length}");
    }
    for bit in 0..8 * bytes.len() {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(load(altered).is_err(), "bit {bit}");
    }
}

#[test]
fn a_right_checksum_does_not_excuse_impossible_entries() {
    let refusal = |alter: fn(&mut [u8])| {
        let mut body = crate::files::without_checksum(sample().bytes()).unwrap().to_vec();
        alter(&mut body);
        load(crate::files::with_checksum(body)).unwrap_err().to_string()
    };
    assert!(refusal(|body| body[body.len() - 1] = 100).contains("impossible score"));
    assert!(refusal(|body| body[body.len() - 2] = 0).contains("out of order"));
    assert!(refusal(|body| body[8] = 2).contains("format version 2"));
    assert!(refusal(|body| body[12] = 5).contains("rules"));
}

#[test]
fn a_check_finds_missing_positions_and_parents_that_disagree() {
    let (book, root) = (sample(), Position::new(sample().rules()));
    let flaws = |alter: &dyn Fn(&mut Scores)| {
        let mut scores = book.entries().collect();
        alter(&mut scores);
        check(&book_of(book.rules(), book.header().depth, &scores)).unwrap().flaws
    };
    assert_eq!(flaws(&|_| {}), []);
    assert_eq!(flaws(&|scores| _ = scores.pop_first()), [Flaw::Missing(root)]);

    let (stated, found) = (Score::new(3), Score::DRAW);
    let wrong = Flaw::Wrong { position: root, stated, judge: "its children", found };
    assert_eq!(flaws(&|scores| scores.extend([(Key::of(&root), stated)])), [wrong]);
    let stray = Key { ply: 9, code: 1 };
    assert_eq!(flaws(&|scores| scores.extend([(stray, found)])), [Flaw::NoPosition(9)]);
}

#[test]
fn open_and_even_positions_look_costliest_and_forced_ones_are_left_out() {
    let ranked = costliest(&book_of(Rules::STANDARD, 4, &Scores::new()), 6).unwrap();
    let rank = |moves| {
        let key = Key::of(&Position::from_moves(Rules::STANDARD, moves).unwrap());
        ranked.iter().position(|position| Key::of(position) == key)
    };
    assert!(rank("17177").unwrap() < rank("44444").unwrap());
    assert!(rank("17177").unwrap() < rank("41415").unwrap());
    assert_eq!([rank("1717"), rank("17171")], [None, None]);
}

#[test]
fn the_embedded_books_are_sound_and_small() {
    for book in EMBEDDED.iter() {
        assert!(!book.clone().checked().unwrap().header().is_shard, "{book:?}");
        assert_eq!(check(book).unwrap().flaws, [], "{book:?}");
    }
    assert!(EMBEDDED.iter().map(|book| book.bytes().len()).sum::<usize>() <= 3 << 20);
}

#[test]
fn the_standard_book_has_the_published_counts_of_results() {
    let book = Books::Embedded.for_rules(Rules::STANDARD).unwrap();
    let published = include_str!("../../tests/data/7x6-by-ply.txt");
    let mut rows = published.lines().filter(|line| !line.starts_with('#'));
    let mut positions = AHashSet::from([Position::new(Rules::STANDARD)]);
    for ply in 0..=8 {
        let mut counts = AHashMap::new();
        for position in &positions {
            let score = match position.outcome() {
                Some(_) => ScoreBounds::before_search(position).lower,
                None => book.score(position).unwrap(),
            };
            let for_first = if position.side_to_move() == Player::First { score } else { -score };
            *counts.entry(for_first.value().signum()).or_insert(0) += 1;
        }
        let [won, drawn, lost] = [1, 0, -1].map(|sign| counts.get(&sign).copied().unwrap_or(0));
        let (row, found) = (rows.next().unwrap(), format!("{ply} {won} {drawn} {lost} "));
        assert!(row.starts_with(&found), "{found}against {row}");
        positions = positions.iter().flat_map(Position::children).map(|(_, it)| it).collect();
    }
}
