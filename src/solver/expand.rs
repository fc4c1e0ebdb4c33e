//! Makes the children of a node, a vector of them at a time.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::child::{Answer, Child, Node, across};
use super::entry::Place;
use super::follow_up::{FollowUp, follow_up};
use super::forced::{Unforced, play_forced_moves};
use super::key::Essence;
use super::order::{MoveOrder, MoveTraits};
use super::question::Question;
use super::tiers::Tiers;
use crate::board::{Bits, Geometry, Grid, Rules, Score, ScoreBounds};
use crate::cpu::Lanes;

/// The children of one node, while the answer there is open.
pub struct Children<'a, B> {
    /// Those that might reach the target.
    pub open: ArrayVec<Child<'a, B>, { Rules::MAX_SIDE }>,
    /// The most that any of the others can score.
    pub best_refuted: Score,
}

impl<B: Bits> Children<'_, B> {
    #[inline(always)]
    pub fn new() -> Self {
        Children { open: ArrayVec::new(), best_refuted: Score::new(i8::MIN) }
    }
}

/// Takes in what is known of the move to `cell`, and says whether it needs more work.
#[inline(always)]
pub fn weigh<B>(
    question: Question,
    cell: B,
    bounds: ScoreBounds,
    best_refuted: &mut Score,
) -> ControlFlow<Answer<B>, bool> {
    if bounds.lower >= question.target {
        return ControlFlow::Break(Answer { score: bounds.lower, cell });
    }
    let is_open = bounds.upper >= question.target;
    *best_refuted =
        std::hint::select_unpredictable(is_open, *best_refuted, bounds.upper.max(*best_refuted));
    ControlFlow::Continue(is_open)
}

/// All that making children depends on.
#[derive(Clone, Copy)]
pub struct Expander<'a, G, L: Lanes> {
    pub geometry: G,
    pub cpu: L::Cpu,
    pub order: &'a MoveOrder,
    pub tiers: Tiers<'a>,
}

/// A child in each lane.
struct Batch<L> {
    cells: L,
    traits: MoveTraits<L>,
    unforced: Unforced<L>,
    followed: FollowUp<L>,
    essence: Essence<L>,
}

impl<'a, G: Geometry, L: Lanes> Expander<'a, G, L> {
    /// Fills `children` and starts loading their entries, or breaks at the first child, from the
    /// left, that reaches the target by static rules. So the number of lanes changes no result.
    #[inline(always)]
    pub fn expand(
        &self,
        node: &Node<G::Bits>,
        question: Question,
        children: &mut Children<'a, G::Bits>,
    ) -> ControlFlow<Answer<G::Bits>> {
        let grid = self.geometry.grid();
        let ply = node.board.ply();
        let ranking = self.order.ranking(question);
        let mut moves = node.moves;
        while moves.any() {
            let lanes_in_use = L::COUNT.min(moves.count() as usize);
            let batch = self.next_batch(node, &mut moves);
            for index in 0..lanes_in_use {
                let board = batch.unforced.lane::<G::Bits>(index);
                let safe_moves: G::Bits = batch.unforced.safe_moves.lane(index);
                let cell = batch.cells.lane(index);
                let child_ply = board.ply();
                let keeps_turn = (child_ply - ply).is_multiple_of(2);

                let mut bounds = without_winning_move(grid, child_ply, safe_moves);
                if let Some(upper) = batch.followed.upper_bound(grid, index) {
                    bounds.upper = bounds.upper.min(upper);
                }
                let bounds = across(bounds, keeps_turn);
                if !weigh(question, cell, bounds, &mut children.best_refuted)? {
                    continue;
                }

                let essence = batch.essence.lane::<G::Bits>(index);
                let place = self.tiers.table(question.plies_left(child_ply)).map(
                    #[inline(always)]
                    |table| Place::prefetched(table, essence.key(grid, child_ply)),
                );
                let node = Node { board, moves: safe_moves & !essence.redundant_moves() };
                let rank = ranking.rank(cell, keeps_turn, &batch.traits, index);
                children.open.push(Child { node, cell, keeps_turn, bounds, rank, place });
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes a move from `moves` for each lane, and plays it.
    #[inline(always)]
    fn next_batch(&self, node: &Node<G::Bits>, moves: &mut G::Bits) -> Batch<L> {
        let (cpu, rules) = (self.cpu, self.geometry.grid().rules);
        let splat = |bits: G::Bits| L::splat(cpu, bits);
        let grid = self.geometry.grid().map(splat);
        let is_odd = (rules.cells() - node.board.ply()) % 2 == 1;
        let odd = splat(if is_odd { !G::Bits::EMPTY } else { G::Bits::EMPTY });

        // Idle lanes repeat the first move, so they never make a loop over lanes run longer.
        let first = splat(moves.lowest());
        let cells = L::from_fn(
            cpu,
            #[inline(always)]
            |_| {
                let cell = moves.lowest();
                *moves = *moves ^ cell;
                cell
            },
        );
        let cells = cells.if_any(cells, first);

        let parent = node.board.map(splat);
        let child = parent.play(grid, cells);
        let unforced = play_forced_moves(grid, child);
        Batch {
            cells,
            traits: MoveTraits::new(grid, parent, cells, child, odd),
            unforced,
            followed: follow_up(grid, unforced.board, !odd ^ unforced.turned),
            essence: Essence::new(grid, unforced.board),
        }
    }
}

/// Bounds for a side to move that cannot win at once. Without a safe move it loses to the next
/// disc, or the board is full; with one, it outlives that disc.
#[inline(always)]
pub fn without_winning_move<B: Bits>(grid: Grid<B>, ply: usize, safe_moves: B) -> ScoreBounds {
    let win_in = |plies| Score::win_with_disc(grid.rules, ply + plies);
    let with_safe_move = ScoreBounds { lower: -win_in(4), upper: win_in(3) };
    std::hint::select_unpredictable(
        safe_moves.any(),
        with_safe_move,
        ScoreBounds::exactly(-win_in(2)),
    )
}
