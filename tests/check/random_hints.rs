//! No hints make the checker accept what plain minimax denies.

use std::collections::HashMap;

use fourfold::checker::{self, Claim, Failure, Hint, Hints, Step};
use fourfold::{Column, Outcome, Player, Position, Rules};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The checker remembers what failed tries have proven on the way, so many tries add up to a search.
const TRIES: usize = 150;

struct RandomHints {
    rng: ChaCha8Rng,
    width: usize,
    /// How often a hint was wanted within a seal, and within the second part of a split.
    reached: [usize; 2],
}

impl Hints for RandomHints {
    fn next(&mut self, path: &[Step]) -> Result<Hint, Failure> {
        for (count, step) in self.reached.iter_mut().zip([Step::Sealed, Step::MainPart]) {
            *count += usize::from(path.contains(&step));
        }
        let RandomHints { rng, width, .. } = self;
        Ok(match rng.random_range(0..8) {
            0..2 => Hint::Move(rng.random_range(0..*width)),
            2..4 => Hint::EveryMove,
            4..6 => Hint::Seal(rng.random()),
            _ => {
                let duties = (0..20).filter(|_| rng.random_bool(0.5)).collect();
                Hint::Split { held: rng.random(), duties }
            }
        })
    }
}

/// 1 if the first player wins, -1 if the second does, and otherwise 0.
fn minimax(position: Position, known: &mut HashMap<Position, i8>) -> i8 {
    match position.outcome() {
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(winner)) => sign(winner),
        None if known.contains_key(&position) => known[&position],
        None => {
            let sign = sign(position.side_to_move());
            let best = position.children().map(|(_, it)| sign * minimax(it, known)).max().unwrap();
            *known.entry(position).or_insert(sign * best)
        }
    }
}

fn sign(player: Player) -> i8 {
    if player == Player::First { 1 } else { -1 }
}

/// Moves that leave `empty` cells and no win at once, if these random ones get so far.
fn quiet_game(rules: Rules, empty: usize, rng: &mut ChaCha8Rng) -> Option<(Vec<usize>, Position)> {
    let (mut moves, mut position) = (Vec::new(), Position::new(rules));
    while moves.len() + empty < rules.cells() {
        let is_quiet = |(_, it): &(Column, Position)| {
            it.outcome().is_none() && it.children().all(|(_, next)| next.outcome().is_none())
        };
        let (column, next) = position.children().filter(is_quiet).choose(rng)?;
        moves.push(column.index());
        position = next;
    }
    Some((moves, position))
}

#[test]
fn random_hints_prove_many_true_claims_and_no_false_one() {
    let (mut rng, mut reached, mut proven) = (ChaCha8Rng::seed_from_u64(1), [0; 2], 0);
    let boards = [("5x4", 4), ("6x4", 4), ("7x4", 4), ("5x5", 4), ("4x6", 4), ("5x4", 3)];
    for (size, connect) in boards {
        let rules = size.parse::<Rules>().unwrap().with_line_length(connect).unwrap();
        let rules = rules.with_diagonals(connect == 4);
        let word =
            if connect == 4 { size.into() } else { format!("{size},connect=3,no-diagonals") };
        // One checker for all, so that proofs are also used in other positions than their own.
        let mut checker = checker::new_checker(checker::Rules::parse(&word).unwrap(), 100_000);
        let (hint_rng, width) = (ChaCha8Rng::seed_from_u64(2), rules.width());
        let (mut hints, mut known) =
            (RandomHints { rng: hint_rng, width, reached }, HashMap::new());
        for round in 0..500 {
            let Some((moves, position)) = quiet_game(rules, 6 + round % 7, &mut rng) else {
                continue;
            };
            let value = minimax(position, &mut known);
            for (player, must_win) in
                itertools::iproduct!([Player::First, Player::Second], [true, false])
            {
                let is_for_first_player = player == Player::First;
                let claim = Claim { moves: moves.clone(), is_for_first_player, must_win };
                if (0..TRIES).any(|_| checker.accept(&claim, Some(&mut hints)).is_ok()) {
                    assert!(sign(player) * value >= must_win.into(), "{word}: {}", position.fen());
                    proven += 1;
                }
            }
        }
        reached = hints.reached;
    }
    assert!(proven > 2000 && reached.iter().all(|&count| count > 200), "{proven}, {reached:?}");
}
