//! `fourfold perft`: counts move sequences or distinct positions.

use anyhow::Context;
use serde::Serialize;

use super::{BoardArgs, Common, Output, Status};
use crate::board::{Notation, Position, distinct_positions, perft};
use crate::formats::Setup;

const EXAMPLES: &str = "\
Examples:
  fourfold perft 8
  fourfold perft 6 4453
  fourfold perft --unique 10
  fourfold perft --size 9x7 --connect 5 --json 7";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of moves to look ahead
    #[arg(allow_negative_numbers = true, value_parser = depth)]
    depth: usize,
    /// Moves, a FEN, or any other position of one line [default: startpos]
    position: Vec<String>,
    /// Count the distinct positions at each ply instead (at most 25 million in all)
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    board: BoardArgs,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "a depth is a whole number, 0 or more")
}

#[derive(Serialize, derive_more::Display)]
#[display("{text}")]
struct Sequences {
    depth: usize,
    moves: Vec<MoveCount>,
    nodes: u64,
    #[serde(skip)]
    text: String,
}

#[derive(Serialize)]
struct MoveCount {
    r#move: String,
    nodes: u64,
}

#[derive(Serialize, derive_more::Display)]
#[display("ply {ply} positions {positions} finished {finished}")]
struct Ply {
    ply: usize,
    positions: u64,
    finished: u64,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let position =
        Setup::parse(args.board.over(common.conventions()?)?, &args.position.join(" "))?.position;
    let output = Output::with_spinner(common.json);
    if args.unique {
        for (ply, count) in (position.ply()..).zip(distinct_positions(&position, args.depth)?) {
            output.result(&Ply { ply, positions: count.positions, finished: count.finished })?;
        }
    } else {
        output.result(&sequences(&position, args.depth, common.notation())?)?;
    }
    Ok(Status::Success)
}

fn sequences(position: &Position, depth: usize, notation: Notation) -> anyhow::Result<Sequences> {
    let counts = perft(position, depth, &|| false).context("the count was stopped")?;
    let notation = notation.packable(position.rules());
    let named = |&(column, nodes)| MoveCount { r#move: notation.column(column), nodes };
    let moves = counts.moves.iter().map(named).collect();
    Ok(Sequences { depth, moves, nodes: counts.total, text: counts.written(notation) })
}
