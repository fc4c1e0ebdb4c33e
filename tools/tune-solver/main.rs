//! Tunes the solver's choice of moves and seals for fewer nodes, by SPSA on generated positions.
//!
//! Each round solves one new position twice, with every weight nudged up or down at random and then
//! the other way, and moves the weights towards the cheaper side.

use std::mem::offset_of;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use fourfold::engine::generate::Walks;
use fourfold::solver::{TUNED, Weights};
use fourfold::system::files::write_atomically;
use fourfold::{Control, HashSize, Limits, Position, Proof, Rules, Solver};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

/// The weights that one run tunes, and the positions that it tunes them on.
struct Part {
    /// Their places among all weights.
    weights: Range<usize>,
    /// The boards that rounds take in turn, with the discs that their positions have, and what is proven.
    boards: [(&'static str, RangeInclusive<usize>, Proof); 8],
    /// A position that costs more is cut short, so that no round takes long.
    most_nodes: u64,
    /// A weight is nudged by this share of its starting size, plus a constant.
    nudge: (f64, f64),
}

const FIRST_PLAN_WEIGHT: usize = offset_of!(Weights, plans) / size_of::<i32>();
const FIXED_ORDER: Part = Part {
    weights: 0..FIRST_PLAN_WEIGHT,
    boards: [
        ("7x6", 6..=14, Proof::Strong),
        ("12x5", 17..=26, Proof::Weak),
        ("9x5", 12..=22, Proof::Strong),
        ("8x6", 8..=16, Proof::Weak),
        ("7x6", 10..=20, Proof::Strong),
        ("11x5", 14..=22, Proof::Weak),
        ("7x7", 14..=22, Proof::Strong),
        ("10x5", 10..=18, Proof::Weak),
    ],
    most_nodes: 300_000,
    nudge: (0.12, 4.0),
};
/// These matter only in dear solves, whose counts are so noisy that it takes a large nudge to show.
const PLANS: Part = Part {
    weights: FIRST_PLAN_WEIGHT..size_of::<Weights>() / size_of::<i32>(),
    boards: [
        ("7x6", 4..=8, Proof::Strong),
        ("7x7", 3..=6, Proof::Weak),
        ("8x6", 4..=7, Proof::Weak),
        ("8x7", 6..=9, Proof::Weak),
        ("8x8", 10..=14, Proof::Weak),
        ("9x7", 10..=14, Proof::Weak),
        ("9x8", 16..=21, Proof::Weak),
        ("12x5", 13..=18, Proof::Weak),
    ],
    most_nodes: 600_000,
    nudge: (0.25, 10.0),
};
/// Added to both node counts, so that trivial positions say little.
const NODE_FLOOR: f64 = 300.0;
/// A round counts in full at this many nodes, and for more or less by the power below.
const TYPICAL_NODES: f64 = 20_000.0;
const SIZE_POWER: f64 = 0.35;
/// One lucky position must not move the weights far.
const MAX_LOG_RATIO: f64 = 0.7;
const ROUNDS_PER_CHECKPOINT: u64 = 500;
const CHECKPOINT_VERSION: u32 = 2;

#[derive(Parser)]
#[command(
    about = "Tunes the solver's choice of moves and seals, and prints weights for src/solver/order/tuned.rs"
)]
struct Arguments {
    /// Where progress is kept. If it exists, the run resumes from it
    checkpoint: PathBuf,
    /// Tune the weights of the network's opinions, instead of the fixed order
    #[arg(long)]
    plans: bool,
    /// The number of positions to learn from
    #[arg(long, default_value_t = 30_000)]
    rounds: u64,
    /// How far a round moves the weights at first, in nudges. It falls to zero
    #[arg(long, default_value_t = 0.08)]
    rate: f64,
    /// Seed for the positions and the nudges
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    version: u32,
    plans: bool,
    round: u64,
    weights: Vec<f64>,
}

impl Checkpoint {
    fn open(path: &Path, plans: bool, start: &[i32]) -> anyhow::Result<Checkpoint> {
        if !path.exists() {
            let weights = start.iter().map(|&weight| weight.into()).collect();
            return Ok(Checkpoint { version: CHECKPOINT_VERSION, plans, round: 0, weights });
        }
        let saved: Checkpoint = serde_json::from_slice(&std::fs::read(path)?)?;
        let fits = (saved.version, saved.plans, saved.weights.len())
            == (CHECKPOINT_VERSION, plans, start.len());
        anyhow::ensure!(fits, "it was made for another set of weights");
        Ok(saved)
    }

    fn save(&self, path: &Path) -> anyhow::Result<()> {
        Ok(write_atomically(path, |file| Ok(serde_json::to_writer(file, self)?))?)
    }
}

fn rounded(values: impl Iterator<Item = f64>) -> Weights {
    let values: Vec<i32> = values.map(|value| value.round() as i32).collect();
    *bytemuck::from_bytes(bytemuck::cast_slice(&values))
}

/// How much dearer `position` is with `nudges` added than with them taken away.
fn gradient(
    solver: &mut Solver,
    position: &Position,
    limits: &Limits,
    weights: &[f64],
    nudges: &[f64],
) -> f64 {
    let [plus, minus] = [1.0, -1.0].map(|sign| {
        let nudged =
            rounded(weights.iter().zip(nudges).map(|(weight, nudge)| weight + sign * nudge));
        solver.set_weights(nudged);
        solver.forget();
        let before = solver.nodes();
        solver.solve_within(position, limits, &Control::new());
        (solver.nodes() - before) as f64 + NODE_FLOOR
    });
    let size = ((plus + minus) / 2.0 / TYPICAL_NODES).powf(SIZE_POWER);
    (plus / minus).ln().clamp(-MAX_LOG_RATIO, MAX_LOG_RATIO) * size
}

fn main() -> anyhow::Result<()> {
    let Arguments { checkpoint: path, plans, rounds, rate, seed } = Arguments::parse();
    let part = if plans { PLANS } else { FIXED_ORDER };
    let start: &[i32] = bytemuck::cast_slice(bytemuck::bytes_of(&TUNED));
    let mut state =
        Checkpoint::open(&path, plans, start).with_context(|| format!("{}", path.display()))?;
    let mut solver = Solver::new(HashSize::from_mib(16)?)?;
    let bar = indicatif::ProgressBar::new(rounds).with_position(state.round);

    while state.round < rounds {
        // A seed for each round makes a resumed run equal an unbroken one.
        let mut rng = ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 | state.round);
        let (size, discs, proof) = part.boards[state.round as usize % part.boards.len()].clone();
        let mut walks = Walks::new(size.parse::<Rules>()?, discs, rng.random());
        let position = walks.next().context("no position found")?.position;
        let mut nudges = vec![0.0; start.len()];
        for index in part.weights.clone() {
            let size = part.nudge.0 * f64::from(start[index].abs()) + part.nudge.1;
            nudges[index] = if rng.random() { size } else { -size };
        }
        let mut limits = Limits::solve(proof);
        limits.nodes = Some(part.most_nodes);

        let step = rate * (1.0 - state.round as f64 / rounds as f64);
        let gradient = gradient(&mut solver, &position, &limits, &state.weights, &nudges);
        for (weight, nudge) in state.weights.iter_mut().zip(nudges) {
            *weight -= step * gradient * nudge;
        }
        state.round += 1;
        bar.inc(1);
        if state.round % ROUNDS_PER_CHECKPOINT == 0 || state.round == rounds {
            state.save(&path).with_context(|| format!("{}", path.display()))?;
        }
    }
    bar.finish_and_clear();
    println!("pub const TUNED: Weights = {:#?};", rounded(state.weights.into_iter()));
    Ok(())
}
