//! The `connect-four-ai` crate, made to answer like `fourfold suite --json -`.
//!
//! It is a program of its own so that it can be built with other compiler flags than `fourfold`.

use std::time::Instant;

use anyhow::{Context, anyhow};
use connect_four_ai::{Position, Solver};

fn main() -> anyhow::Result<()> {
    let with_book = !std::env::args().any(|flag| flag == "--no-book");
    let mut solver = if with_book { Solver::new() } else { Solver::empty() };
    let (mut times, mut nodes, mut wrong) = (Vec::new(), 0, 0);
    for line in std::io::stdin().lines() {
        let line = line?;
        let (moves, score) = line.split_once(' ').context("a line should be MOVES SCORE")?;
        let position = match moves {
            "startpos" => Position::new(),
            _ => Position::from_moves(moves).map_err(|error| anyhow!("{moves}: {error}"))?,
        };
        let start = Instant::now();
        let found = solver.solve(&position);
        times.push(start.elapsed().as_secs_f64());
        nodes += solver.explored_positions;
        wrong += usize::from(found != score.parse::<i8>()?);
    }
    let summary = serde_json::json!({
        "positions": times.len(),
        "wrong": wrong,
        "seconds": times.iter().sum::<f64>(),
        "worst_seconds": times.iter().copied().fold(0.0, f64::max),
        "nodes": nodes,
    });
    println!("{summary}");
    Ok(())
}
