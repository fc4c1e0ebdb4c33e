//! Whose turn it is among the moves of a dear node, and for how long. It can make no score wrong.
//!
//! Most of a large search goes into moves that fail in the end. They often show it early, by taking
//! long and by getting their side into trouble further down. Both lower a move's rank.

use arrayvec::ArrayVec;

use super::picker::{MovePicker, Pick};
use super::weights::TurnWeights;
use crate::board::Rules;
use crate::network::planner::BIT;

/// The moves of one node that may still succeed.
pub struct Turns {
    weights: TurnWeights,
    /// The nodes that each move counts as having had at the start.
    head_start: f32,
    /// That of the first choice, even if it has failed.
    top_rank: i32,
    /// In order of rank.
    open: ArrayVec<Candidate, { Rules::MAX_SIDE }>,
}

struct Candidate {
    pick: Pick,
    nodes: f32,
    /// Its rank, less what its turns have shown.
    standing: i32,
}

impl Turns {
    /// For the moves in `picker`, of a node that is forecast to have this `cost`.
    pub fn new(weights: TurnWeights, cost: i32, picker: &mut MovePicker) -> Turns {
        let head_start = libm::exp2f((cost + weights.head_start) as f32 / BIT as f32);
        let open: ArrayVec<_, _> =
            picker.map(|pick| Candidate { pick, nodes: head_start, standing: pick.rank }).collect();
        Turns { weights, head_start, top_rank: open.first().map_or(0, |it| it.pick.rank), open }
    }

    /// The move that stands best. Any that `must_wait` comes after all others.
    pub fn choice(&self, must_wait: impl Fn(usize) -> bool) -> Option<usize> {
        let best = self.open.iter().min_by_key(|it| (must_wait(it.pick.index), -it.standing));
        best.map(|it| it.pick.index)
    }

    /// The nodes for a turn of move `index`, which are enough to put it behind its best rival.
    pub fn length(&self, index: usize) -> u64 {
        let rivals = self.open.iter().filter(|it| it.pick.index != index);
        let Some(rival) = rivals.map(|it| it.standing).max() else { return u64::MAX };
        let own = &self.open[self.place(index)];
        let lead = (own.standing - rival).max(0) + self.weights.margin;
        (own.nodes * (libm::exp2f(lead as f32 / self.weights.doubling as f32) - 1.0)) as u64
    }

    /// Notes that move `index` has had `nodes` more, and has left its side in this much `trouble`.
    pub fn adjourn(&mut self, index: usize, nodes: u64, trouble: i32) {
        let place = self.place(index);
        let own = &mut self.open[place];
        own.nodes += nodes as f32;
        let delay = self.weights.doubling as f32 * libm::log2f(own.nodes / self.head_start);
        own.standing = own.pick.rank - delay as i32 - trouble;
    }

    /// Notes that move `index` has failed.
    pub fn rule_out(&mut self, index: usize) {
        self.open.remove(self.place(index));
    }

    /// The trouble of the side to move. The move in hand has odds `lower` than the node's, and has
    /// led to trouble `beneath`.
    pub fn trouble(&self, lower: i32, beneath: i32) -> i32 {
        let lost_rank = self.top_rank - self.open[0].pick.rank;
        let weights = self.weights;
        (weights.lost_rank * lost_rank + weights.lost_odds * lower + weights.beneath * beneath)
            / 100
    }

    fn place(&self, index: usize) -> usize {
        self.open.iter().position(|it| it.pick.index == index).expect("the move is open")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WEIGHTS: TurnWeights = TurnWeights {
        head_start: 0,
        doubling: 100,
        margin: 100,
        lost_rank: 50,
        lost_odds: 100,
        beneath: 10,
    };

    /// Moves with these ranks, and a head start of 1,024 nodes.
    fn turns_of(ranks: &[i32]) -> Turns {
        let mut picker = MovePicker::new();
        ranks.iter().enumerate().for_each(|(index, &rank)| picker.add(index, rank));
        Turns::new(WEIGHTS, 10 * BIT, &mut picker)
    }

    #[test]
    fn a_turn_lasts_until_the_move_is_behind() {
        let mut turns = turns_of(&[-200, 0]);
        assert_eq!((turns.choice(|_| false), turns.length(1)), (Some(1), 7 * 1024));
        turns.adjourn(1, 7 * 1024, 0);
        assert_eq!((turns.choice(|_| false), turns.length(0)), (Some(0), 3 * 1024));
        assert_eq!(turns.choice(|index| index == 0), Some(1));
        turns.rule_out(0);
        assert_eq!((turns.choice(|_| true), turns.length(1)), (Some(1), u64::MAX));
        turns.rule_out(1);
        assert_eq!(turns.choice(|_| false), None);
    }

    #[test]
    fn trouble_counts_against_a_move_and_is_passed_up() {
        let mut turns = turns_of(&[0, -200]);
        turns.adjourn(0, 7 * 1024, -150);
        assert_eq!(turns.choice(|_| false), Some(0));
        turns.adjourn(0, 0, -50);
        assert_eq!(turns.choice(|_| false), Some(1));
        turns.rule_out(0);
        assert_eq!(turns.trouble(30, -50), 100 + 30 - 5);
    }
}
