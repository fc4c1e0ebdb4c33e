use std::collections::HashMap;
use std::ops::BitOr;

use super::board::Cells;
use super::game::Game;
use super::lines::Lines;

/// The most proofs for one key. More would take longer to look through than they save.
const MOST_PER_KEY: usize = 16;

/// All that a proof uses of its game. It holds in every game that meets these needs, and has the
/// same empty cells, turn and claim.
#[derive(Clone, Copy)]
pub struct Needs<const N: usize> {
    /// The prover has these lines.
    pub lines: Lines<N>,
    /// The prover has these threats, by whichever lines.
    pub threats: Cells,
    /// The other side has none of these lines.
    pub blocked: Lines<N>,
}

impl<const N: usize> Needs<N> {
    pub const NONE: Self = Needs { lines: Lines::NONE, threats: 0, blocked: Lines::NONE };

    pub fn are_met_by(&self, game: &Game<N>) -> bool {
        let lacking = (self.lines - game.prover.lines) | (self.blocked & game.other.lines);
        lacking.is_empty() && self.threats & !game.prover.threats == 0
    }
}

impl<const N: usize> BitOr for Needs<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Needs {
            lines: self.lines | other.lines,
            threats: self.threats | other.threats,
            blocked: self.blocked | other.blocked,
        }
    }
}

/// The proofs so far, each with the work that it took. Forgetting one can never make a check pass.
pub struct Memory<const N: usize> {
    proofs: HashMap<Key, Vec<(Needs<N>, u64)>>,
    count: usize,
    capacity: usize,
}

type Key = (Cells, bool, bool);

fn key<const N: usize>(game: &Game<N>) -> Key {
    (game.empty, game.is_provers_turn, game.must_win)
}

impl<const N: usize> Memory<N> {
    pub fn new(capacity: usize) -> Self {
        Memory { proofs: HashMap::new(), count: 0, capacity }
    }

    /// The needs of the latest proof that holds in `game`.
    pub fn find(&self, game: &Game<N>) -> Option<Needs<N>> {
        let proofs = self.proofs.get(&key(game))?.iter().rev();
        proofs.map(|(needs, _)| needs).find(|needs| needs.are_met_by(game)).copied()
    }

    pub fn store(&mut self, game: &Game<N>, needs: Needs<N>, work: u64) {
        let proofs = self.proofs.entry(key(game)).or_default();
        if proofs.len() == MOST_PER_KEY {
            let cheapest = (0..MOST_PER_KEY).min_by_key(|&place| proofs[place].1);
            proofs.remove(cheapest.unwrap_or(0));
            self.count -= 1;
        }
        proofs.reserve_exact(1);
        proofs.push((needs, work));
        self.count += 1;
        if self.count > self.capacity {
            while self.count > self.capacity / 4 * 3 {
                self.fade();
            }
        }
    }

    /// Halves the work of each proof, and forgets those that are left with none.
    fn fade(&mut self) {
        self.proofs.retain(|_, proofs| {
            proofs.iter_mut().for_each(|(_, work)| *work /= 2);
            proofs.retain(|&(_, work)| work > 0);
            proofs.shrink_to_fit();
            !proofs.is_empty()
        });
        self.count = self.proofs.values().map(Vec::len).sum();
    }
}
