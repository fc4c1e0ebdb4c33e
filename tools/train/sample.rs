//! The solver's records, as they are chosen and kept.

use fourfold::network::planner::BIT;
use fourfold::solver::record::Record;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// A record of this many nodes is always kept, and a smaller one in proportion. Most are tiny, and
/// matter little.
const AMPLE_NODES: u32 = 64;
/// The solver asks for next to no forecast that is closer to its deadline.
const FEWEST_PLIES_LEFT: usize = 16;

const MOVER_ATTACKS: u8 = 1;
const SUCCEEDED: u8 = 2;

/// A [`Record`], in the bytes that a file has for it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct SolverSample {
    discs: [[u8; 16]; 2],
    cost: [u8; 2],
    plies_left: u8,
    flags: u8,
}

impl SolverSample {
    /// The sample of `record`, if it is one to keep.
    pub fn draw(record: Record, rng: &mut ChaCha8Rng) -> Option<SolverSample> {
        let is_kept = record.plies_left >= FEWEST_PLIES_LEFT
            && u64::from(rng.random_range(0..AMPLE_NODES)) < record.nodes;
        is_kept.then(|| SolverSample {
            discs: record.discs.map(u128::to_le_bytes),
            cost: ((libm::log2f(record.nodes as f32) * BIT as f32) as u16).to_le_bytes(),
            plies_left: record.plies_left as u8,
            flags: MOVER_ATTACKS * u8::from(record.mover_attacks)
                + SUCCEEDED * u8::from(record.succeeded),
        })
    }

    pub fn discs(&self) -> [u128; 2] {
        self.discs.map(u128::from_le_bytes)
    }

    /// The logarithm of the nodes, to base 2.
    pub fn cost(&self) -> f32 {
        f32::from(u16::from_le_bytes(self.cost)) / BIT as f32
    }

    pub fn plies_left(&self) -> usize {
        self.plies_left.into()
    }

    pub fn mover_attacks(&self) -> bool {
        self.flags & MOVER_ATTACKS != 0
    }

    pub fn succeeded(&self) -> bool {
        self.flags & SUCCEEDED != 0
    }
}
