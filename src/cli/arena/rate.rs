//! `arena rate`: rates a newcomer against the levels.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::ensure;

use super::Status;
use super::event::{DEFAULT_ROUNDS, EventArgs};
use super::players::Players;
use crate::arena::config::{Format, Millis, Shard, free_name, levels};

/// The time for each move of a program that is given no limit.
const DEFAULT_MOVE_TIME: Millis = Millis(Duration::from_millis(100));

const EXAMPLES: &str = "\
Examples:
  arena rate agent.py proto=kaggle
  arena rate ./bot proto=codingame
  arena rate ./my-engine st=0.5 --rounds 200 --concurrency 2 --out rating.jsonl
  arena rate mcts:nodes=1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program to rate, or a strategy of fourfold
    player: String,
    /// Engine keys, as for `arena run` [default: st=0.1 for UCI and UGI]
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// Pairs of games, each against the level nearest to the rating so far
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS)]
    rounds: NonZeroU32,
    #[command(flatten)]
    event: EventArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    ensure!(
        args.keys.iter().all(|key| key.contains('=')),
        "give one player, and then only KEY=VALUE"
    );
    let (mut engines, levels) = (Players::one(&args.player, &args.keys).configs()?, levels()?);
    let newcomer = &mut engines[0];
    // A strategy names itself, which would overrule the key.
    if let Some(name) = args.keys.iter().rev().find_map(|it| it.strip_prefix("name=")) {
        name.clone_into(&mut newcomer.name);
    }
    newcomer.name = free_name(&newcomer.name, |name| levels.iter().any(|it| it.name == name));
    if newcomer.limits.is_unlimited() {
        newcomer.limits.st = Some(DEFAULT_MOVE_TIME);
    }
    engines.extend(levels);
    args.event.play(args.event.tournament(engines, Format::Ladder, args.rounds)?, Shard::WHOLE)
}
