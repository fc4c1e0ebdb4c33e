//! The null-window search: does the side to move score at least a target?

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::entry;
use super::follow_up::follow_up;
use super::forced::play_forced_moves;
use super::key::{Essence, Key};
use super::knob;
use super::order::MoveOrder;
use crate::board::{Bits, Board, Geometry, Rules, Score, ScoreBounds, Word};
use crate::cpu::{Cpu, Lanes};
use crate::table::Table;

const POLL_NODES: u64 = 256;

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: Board<B>,
    pub moves: B,
}

#[derive(Clone, Copy)]
struct Child<B> {
    node: Node<B>,
    key: Key,
    cell: B,
    priority: i32,
    /// From the parent's view.
    bounds: ScoreBounds,
    same_mover: bool,
}

pub struct Stopped;

pub struct Search<'a, G: Geometry, L: Lanes> {
    pub geometry: G,
    pub cpu: L::Cpu,
    pub table: &'a Table,
    pub order: &'a MoveOrder,
    pub nodes: u64,
    pub witness: G::Bits,
    pub poll: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

#[inline(always)]
fn view(bounds: ScoreBounds, same_mover: bool) -> ScoreBounds {
    std::hint::select_unpredictable(same_mover, bounds, -bounds)
}

impl<G: Geometry, L: Lanes> Search<'_, G, L> {
    pub fn search(&mut self, node: &Node<G::Bits>, target: Score) -> Result<Score, Stopped> {
        self.cpu.enable(
            #[inline(always)]
            || self.search_inline(node, target),
        )
    }

    #[inline(always)]
    fn search_inline(&mut self, node: &Node<G::Bits>, target: Score) -> Result<Score, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) && (self.poll)(self.nodes).is_break() {
            return Err(Stopped);
        }
        let cpu = self.cpu;
        let grid = self.geometry.grid();
        let rules = grid.rules;
        let grids = grid.map(
            #[inline(always)]
            |bits| L::splat(cpu, bits),
        );
        let parent = node.board.map(
            #[inline(always)]
            |bits| L::splat(cpu, bits),
        );
        let ply = node.board.ply();
        let odd = L::splat(
            cpu,
            if (rules.cells() - ply) % 2 == 0 { !G::Bits::EMPTY } else { G::Bits::EMPTY },
        );
        let mut best = Score::new(-60);
        let mut children = ArrayVec::<Child<G::Bits>, { Rules::MAX_SIDE }>::new();
        let mut moves = node.moves;
        while moves.any() {
            let count = (moves.count() as usize).min(L::COUNT);
            let first = moves.lowest();
            let cells = L::from_fn(
                cpu,
                #[inline(always)]
                |_| {
                    let cell = moves.lowest();
                    moves = moves ^ cell;
                    cell
                },
            );
            let cells = cells.if_any(cells, L::splat(cpu, first));
            let child = parent.play(grids, cells);
            let features = MoveOrder::features(grids, child);
            let unforced = play_forced_moves(grids, child);
            let followed = follow_up(grids, unforced.board, odd ^ unforced.turned);
            let essence = Essence::new(grids, unforced.board);
            let child_moves = unforced.safe_moves & !essence.redundant_moves();
            let occupied = unforced.board.occupied();
            for lane in 0..count {
                let child_ply = occupied.lane::<G::Bits>(lane).count() as usize;
                let win_in = |plies| Score::win_with_disc(rules, child_ply + plies);
                let moves: G::Bits = child_moves.lane(lane);
                let mut bounds = if moves.any() {
                    ScoreBounds { lower: -win_in(4), upper: win_in(3) }
                } else {
                    ScoreBounds::exactly(-win_in(2))
                };
                if let Some(upper) = followed.upper_bound(grid, lane) {
                    bounds.upper = bounds.upper.min(upper);
                }
                let same_mover = (child_ply - ply) % 2 == 0;
                let bounds = view(bounds, same_mover);
                if bounds.lower >= target {
                    self.witness = cells.lane(lane);
                    return Ok(bounds.lower);
                }
                if bounds.upper < target {
                    best = best.max(bounds.upper);
                    continue;
                }
                let key = essence.lane(lane).key(grid, child_ply);
                entry::prefetch(self.table, key);
                let cell = cells.lane(lane);
                let b = &unforced.board;
                children.push(Child {
                    node: Node {
                        board: Board {
                            mover: b.mover.lane(lane),
                            opponent: b.opponent.lane(lane),
                            mover_threats: b.mover_threats.lane(lane),
                            opponent_threats: b.opponent_threats.lane(lane),
                        },
                        moves,
                    },
                    key,
                    cell,
                    priority: self.order.priority(
                        ply,
                        cell,
                        [features[0].lane(lane), features[1].lane(lane), features[2].lane(lane)],
                    ),
                    bounds,
                    same_mover,
                });
            }
        }
        let mut queue = [i32::MIN; 12];
        for (index, child) in children.iter_mut().enumerate() {
            child.bounds =
                child.bounds.intersect(view(entry::probe(self.table, child.key), child.same_mover));
            if child.bounds.lower >= target {
                self.witness = child.cell;
                return Ok(child.bounds.lower);
            }
            if child.bounds.upper < target {
                best = best.max(child.bounds.upper);
            } else {
                queue[index] = child.priority * 16 + index as i32;
            }
        }
        loop {
            let next = queue.iter().copied().max().unwrap_or(i32::MIN);
            if next == i32::MIN {
                return Ok(best);
            }
            let index = (next & 15) as usize;
            queue[index] = i32::MIN;
            let child = &children[index];
            let mut bounds = child.bounds;
            if knob(1) != 0 {
                bounds =
                    bounds.intersect(view(entry::probe(self.table, child.key), child.same_mover));
            }
            if bounds.lower < target && bounds.upper >= target {
                let before = self.nodes;
                let score = if child.same_mover {
                    self.search(&child.node, target)?
                } else {
                    -self.search(&child.node, Score::new(1 - target.value()))?
                };
                if score >= target {
                    bounds.lower = score
                } else {
                    bounds.upper = score
                }
                entry::store(
                    self.table,
                    child.key,
                    view(bounds, child.same_mover),
                    self.nodes - before,
                );
            }
            if bounds.lower >= target {
                self.witness = child.cell;
                return Ok(bounds.lower);
            }
            best = best.max(bounds.upper);
        }
    }
}
