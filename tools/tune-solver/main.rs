//! Tunes the solver's choice of moves and seals for fewer nodes, by SPSA on generated positions.
//!
//! Each round solves one new position twice, with every weight nudged up or down at random and then
//! the other way, and moves the weights towards the cheaper side.

use std::ops::RangeInclusive;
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

/// The boards that rounds take in turn, with the discs that their positions have, and what is proven.
const BOARDS: [(&str, RangeInclusive<usize>, Proof); 8] = [
    ("7x6", 6..=14, Proof::Strong),
    ("12x5", 17..=26, Proof::Weak),
    ("9x5", 12..=22, Proof::Strong),
    ("8x6", 8..=16, Proof::Weak),
    ("7x6", 10..=20, Proof::Strong),
    ("11x5", 14..=22, Proof::Weak),
    ("7x7", 14..=22, Proof::Strong),
    ("10x5", 10..=18, Proof::Weak),
];
/// A position that costs more is cut short, so that no round takes long.
const MAX_NODES: u64 = 300_000;
/// Added to both node counts, so that trivial positions say little.
const NODE_FLOOR: f64 = 300.0;
/// A round counts in full at this many nodes, and for more or less by the power below.
const TYPICAL_NODES: f64 = 20_000.0;
const SIZE_POWER: f64 = 0.35;
/// One lucky position must not move the weights far.
const MAX_LOG_RATIO: f64 = 0.7;
/// A weight is nudged by this share of its starting size, plus a constant.
const NUDGE: (f64, f64) = (0.12, 4.0);
const ROUNDS_PER_CHECKPOINT: u64 = 500;
const CHECKPOINT_VERSION: u32 = 1;

#[derive(Parser)]
#[command(
    about = "Tunes the solver's choice of moves and seals, and prints weights for src/solver/tuned.rs"
)]
struct Arguments {
    /// Where progress is kept. If it exists, the run resumes from it
    checkpoint: PathBuf,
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
    round: u64,
    weights: Vec<f64>,
}

impl Checkpoint {
    fn open(path: &Path, start: &[i32]) -> anyhow::Result<Checkpoint> {
        if !path.exists() {
            let weights = start.iter().map(|&weight| weight.into()).collect();
            return Ok(Checkpoint { version: CHECKPOINT_VERSION, round: 0, weights });
        }
        let saved: Checkpoint = serde_json::from_slice(&std::fs::read(path)?)?;
        let fits = saved.version == CHECKPOINT_VERSION && saved.weights.len() == start.len();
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
    proof: Proof,
    weights: &[f64],
    nudges: &[f64],
) -> f64 {
    let mut limits = Limits::solve(proof);
    limits.nodes = Some(MAX_NODES);
    let [plus, minus] = [1.0, -1.0].map(|sign| {
        let nudged =
            rounded(weights.iter().zip(nudges).map(|(weight, nudge)| weight + sign * nudge));
        solver.set_weights(nudged);
        solver.forget();
        let before = solver.nodes();
        solver.solve_within(position, &limits, &Control::new());
        (solver.nodes() - before) as f64 + NODE_FLOOR
    });
    let size = ((plus + minus) / 2.0 / TYPICAL_NODES).powf(SIZE_POWER);
    (plus / minus).ln().clamp(-MAX_LOG_RATIO, MAX_LOG_RATIO) * size
}

fn main() -> anyhow::Result<()> {
    let Arguments { checkpoint: path, rounds, rate, seed } = Arguments::parse();
    let start: &[i32] = bytemuck::cast_slice(bytemuck::bytes_of(&TUNED));
    let mut state =
        Checkpoint::open(&path, start).with_context(|| format!("{}", path.display()))?;
    let mut solver = Solver::new(HashSize::from_mib(16)?)?;
    let bar = indicatif::ProgressBar::new(rounds).with_position(state.round);

    while state.round < rounds {
        // A seed for each round makes a resumed run equal an unbroken one.
        let mut rng = ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 | state.round);
        let (size, discs, proof) = BOARDS[state.round as usize % BOARDS.len()].clone();
        let mut walks = Walks::new(size.parse::<Rules>()?, discs, rng.random());
        let position = walks.next().context("no position found")?.position;
        let nudges: Vec<f64> = start
            .iter()
            .map(|&weight| NUDGE.0 * f64::from(weight.abs()) + NUDGE.1)
            .map(|size| if rng.random() { size } else { -size })
            .collect();

        let step = rate * (1.0 - state.round as f64 / rounds as f64);
        let gradient = gradient(&mut solver, &position, proof, &state.weights, &nudges);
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
