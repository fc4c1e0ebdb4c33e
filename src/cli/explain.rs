//! `fourfold explain`: says why a position is won, lost or drawn.

use anyhow::ensure;
use serde::Serialize;

use super::why::why;
use super::{BoardArgs, Common, LimitArgs, Output, Status};
use crate::board::Game;
use crate::engine::{Control, Engine, Explanation};

const EXAMPLES: &str = "\
Examples:
  fourfold explain 4455
  fourfold explain '7/7/7/7/3y3/2yrr2 r' --json
  fourfold explain --size 9x7 --movetime 5000 5546637

With neither --nodes nor --movetime, it takes up to a second to prove the result,
and another if the line to the idea is long.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position, as its moves, a FEN or 'FEN moves MOVES'
    #[arg(value_name = "MOVES")]
    position: String,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize, derive_more::Display)]
#[display("{}", why(_0.as_ref(), ["First", "Second"], ['x', 'o']))]
struct Explained(Option<Explanation>);

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let position = Game::parse(args.board.over(common.conventions()?)?, &args.position)?.position;
    common.engine_options().ensure_rules(position.rules())?;
    ensure!(position.outcome().is_none(), "the game is over: give a position before its end");
    let mut engine = Engine::new(common.engine_options())?;
    let explanation = engine.explain(&position, &args.limits.limits(), &Control::new());
    let status = if explanation.is_some() { Status::Success } else { Status::BadData };
    Output::new(common.json).result(&Explained(explanation)).map(|()| status)
}
