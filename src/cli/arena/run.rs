//! `arena run`: sets up a tournament, and plays it.

use std::env;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use super::director::{Director, OutputArgs, parse_concurrency};
use super::openings::OpeningArgs;
use super::players::Players;
use super::{RulesArgs, Status, console};
use crate::arena::config::{Format, Shard, Tournament, parse_sprt};
use crate::arena::journal::{Header, Writer};
use crate::arena::tournament::{Tally, try_engines};

const DEFAULT_ROUNDS: NonZeroU32 = NonZeroU32::new(50).expect("not zero");
const DEFAULT_SPRT_ROUNDS: NonZeroU32 = NonZeroU32::new(10_000).expect("not zero");

const KEYS_AND_EXAMPLES: &str = "\
Engine keys:
  cmd=PATH  args='A B'  dir=PATH  name=NAME    What to run, with what, where, and what to call it
  arg=A  initstr=TEXT  restart=on|off          One more argument; a first line; a process for each game
  stderr=FILE                                  Add its stderr to a file
  proto=uci|ugi  notation=digits|letters|drops
  option.NAME=VALUE  level=N                   Options, sent in this order; level is option.Level
  tc=[MOVES/]SECONDS[+INCREMENT]  st=SECONDS   A clock, or a time for each move
  depth=N  plies=N  nodes=N  tc=inf            A bare name with no limit gets nodes=100000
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
    #[command(flatten)]
    rules: RulesArgs,
    /// Openings that each pairing plays from both sides [default: 50, or 10000 with --sprt]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    /// The first player meets each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Decides the openings, and the engines' seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Stop once a sequential test decides: elo0=E elo1=E [alpha=P] [beta=P] [model=normalized|logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_concurrency)]
    concurrency: NonZeroUsize,
    /// Play only every Nth round, from round I on
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Write the journal, which `resume` and `report` read
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the journal if it exists
    #[arg(long, requires = "out")]
    overwrite: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut tournament = args.tournament_without_openings()?;
    args.check_out()?;
    let directory = env::current_dir().context("cannot find the current directory")?;
    let (rules, engines) = (tournament.rules, &tournament.engines);
    let env = args.output.logging.environment(rules, directory, engines, args.out.as_deref())?;
    let builds = try_engines(engines, &env, console::warn)?;
    let source = args.openings.choose(&mut tournament, &env)?;

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let header =
        Header::new(tournament, shard, args.concurrency, env.directory.clone(), source, builds);
    let writer = args.out.map(|out| Writer::create(&out, &header, args.overwrite)).transpose()?;
    Director { header: &header, env: &env, tally: Tally::new(&header.tournament), writer }
        .play(args.concurrency, &args.output)
}

impl Args {
    fn tournament_without_openings(&self) -> anyhow::Result<Tournament> {
        let sprt = self.sprt.as_deref().map(parse_sprt).transpose().context("--sprt")?;
        let usual_rounds = if sprt.is_some() { DEFAULT_SPRT_ROUNDS } else { DEFAULT_ROUNDS };
        let tournament = Tournament {
            rules: self.rules.rules()?,
            engines: self.players.configs()?,
            format: if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            rounds: self.rounds.unwrap_or(usual_rounds),
            seed: self.seed,
            sprt,
            openings: Vec::new(),
            more_openings: false,
        };
        tournament.validate_setup()?;
        Ok(tournament)
    }

    /// Finds a bad `--out` before any engine is started.
    fn check_out(&self) -> anyhow::Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        let name = out.display();
        ensure!(!out.is_dir(), "cannot write {name}: it is a directory");
        ensure!(
            out.is_file() || !out.exists(),
            "cannot write {name}: a journal must be a regular file"
        );
        ensure!(
            self.overwrite || !out.exists(),
            "{name} exists: continue it with `arena resume`, or add --overwrite"
        );
        ensure!(
            path::absolute(out)?.parent().is_some_and(Path::is_dir),
            "cannot write {name}: its directory does not exist"
        );
        Ok(())
    }
}
