//! What `run` and `rate` share: the flags of a new tournament, and its start.

use std::env;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use super::director::{Director, OutputArgs, parse_concurrency};
use super::openings::OpeningArgs;
use super::{RulesArgs, Status, console};
use crate::arena::config::{EngineConfig, Format, Shard, Tournament};
use crate::arena::engine::usual_game;
use crate::arena::journal::{Header, Writer};
use crate::arena::tournament::{Tally, try_engines};
use crate::board::SwapRule;

pub const DEFAULT_ROUNDS: NonZeroU32 = NonZeroU32::new(50).expect("not zero");

#[derive(clap::Args)]
pub struct EventArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// An opening rule: one player places 1 or 3 discs, and the other picks a side [default: 0]
    #[arg(long, value_name = "DISCS")]
    swap: Option<SwapRule>,
    #[command(flatten)]
    openings: OpeningArgs,
    /// Decides the openings, and the engines' seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_concurrency)]
    concurrency: NonZeroUsize,
    /// Write the journal, which `resume` and `report` read
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the journal if it exists
    #[arg(long, requires = "out")]
    overwrite: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl EventArgs {
    /// The tournament of `engines`, with no openings yet and no test.
    pub fn tournament(
        &self,
        engines: Vec<EngineConfig>,
        format: Format,
        rounds: NonZeroU32,
    ) -> anyhow::Result<Tournament> {
        let (rules, swap) = usual_game(&engines);
        Ok(Tournament {
            rules: self.rules.over(rules)?,
            swap: self.swap.unwrap_or(swap),
            engines,
            format,
            rounds,
            seed: self.seed,
            sprt: None,
            openings: Vec::new(),
            more_openings: false,
        })
    }

    /// Gives `tournament` its openings, and plays `shard` of it.
    pub fn play(&self, mut tournament: Tournament, shard: Shard) -> anyhow::Result<Status> {
        tournament.validate_setup()?;
        self.check_out()?;
        let directory = env::current_dir().context("cannot find the current directory")?;
        let Tournament { rules, swap, ref engines, .. } = tournament;
        let out = self.out.as_deref();
        let env = self.output.logging.environment((rules, swap), directory, engines, out)?;
        let builds = try_engines(engines, &env, console::warn)?;
        let source = self.openings.choose(&mut tournament, &env)?;
        tournament.validate_openings()?;

        let header =
            Header::new(tournament, shard, self.concurrency, env.directory.clone(), source, builds);
        let writer = out.map(|out| Writer::create(out, &header, self.overwrite)).transpose()?;
        Director { header: &header, env: &env, tally: Tally::new(&header.tournament), writer }
            .play(self.concurrency, &self.output)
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
