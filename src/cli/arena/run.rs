//! `arena run`: sets up a tournament, and plays it.

use std::num::NonZeroU32;

use anyhow::Context;

use super::event::{DEFAULT_ROUNDS, EventArgs};
use super::players::Players;
use super::{Status, console};
use crate::arena::config::{Format, Shard, Tournament, parse_sprt};

const DEFAULT_SPRT_ROUNDS: NonZeroU32 = NonZeroU32::new(10_000).expect("not zero");

const KEYS_AND_EXAMPLES: &str = "\
Engine keys:
  cmd=PATH  args='A B'  dir=PATH  name=NAME    What to run, with what, where, and what to call it
  arg=A  initstr=TEXT  restart=on|off|auto     One more argument; a first line; a process for each game
  stderr=FILE                                  Add its stderr to a file
  proto=uci|ugi|kaggle|codingame  notation=digits|letters|drops
  option.NAME=VALUE  level=N                   Options, sent in this order; level is option.Level
  tc=[MOVES/][MINUTES:]SECONDS[+INCREMENT]     A clock
  st=SECONDS                                   A time for each move
  depth=N  plies=N  nodes=N  tc=inf            A bare name with no limit gets nodes=100000
  overage=SECONDS                              Extra time in a game [default: as on Kaggle or CodinGame]
  timemargin=MS                                Allowed overrun [default: 0 with tc, 100 with st]
  timeout=SECONDS                              Longest wait that no clock governs [default: 30]

Examples:
  arena run random naive minimax:depth=4 alphabeta:depth=8 mcts:nodes=5000 best
  arena run best:level=3 best:level=4 --rounds 200 --size 8x8
  arena run --engine cmd=./new --engine cmd=./old option.Hash=16 --each tc=2+0.02 \\
      --sprt elo0=0 elo1=5 --concurrency 2 --out run.jsonl";

#[derive(clap::Args)]
#[command(after_help = KEYS_AND_EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    players: Players,
    /// Openings that each pairing plays from both sides [default: 50, or 10000 with --sprt]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    /// The first player meets each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Stop once a sequential test decides: elo0=E elo1=E [alpha=P] [beta=P] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Play only every Nth round, from round I on
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    event: EventArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let sprt = args.sprt.as_deref().map(parse_sprt).transpose().context("--sprt")?;
    let usual_rounds = if sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS };
    let format = if args.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
    let engines = args.players.configs()?;
    if args.gauntlet && engines.len() > 2 && args.players.has_program_after_bare_name() {
        console::warn(format_args!(
            "the gauntlet tests {}, the first player: to test a program, write \
             --engine KEY=VALUE... --gauntlet NAMES..., or use `arena rate`",
            engines[0].name
        ));
    }
    let tournament = args.event.tournament(engines, format, args.rounds.unwrap_or(usual_rounds))?;
    args.event.play(Tournament { sprt, ..tournament }, args.shard.unwrap_or(Shard::WHOLE))
}
