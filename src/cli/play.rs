//! `fourfold play`: the terminal game.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Status;
use super::flags::Common;
use crate::cli::terminal::{Choices, Console, Opponent, Preset, Screen, Seat, play};
use crate::engine::{Level, Options};

const EXAMPLES: &str = "\
WHO is person, computer, or a STRATEGY.
STRATEGY is random, naive, minimax, alphabeta, mcts or best, followed by any of
:level=N (best only), :depth=N, :nodes=N and :time=SECONDS.

Examples:
  fourfold play
  fourfold play --level 3 --first person --size 8x7
  fourfold play --size 9x7 --connect 5
  fourfold play --preset two-player
  fourfold play --first mcts:time=0.2 --second alphabeta:depth=8 --position 4453";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game to play; other flags override it
    #[arg(long, value_name = "NAME", default_value = Preset::ALL[0].name, value_parser = presets())]
    preset: &'static Preset,
    /// Who moves first
    #[arg(long, value_name = "WHO")]
    first: Option<Seat>,
    /// Who moves second
    #[arg(long, value_name = "WHO")]
    second: Option<Seat>,
    /// The computer's level, from 1 to 10
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<Level>,
    /// How the computer plays, instead of a level
    #[arg(long, value_name = "STRATEGY", conflicts_with = "level")]
    opponent: Option<Opponent>,
    /// Diagonal lines win, whatever the preset says
    #[arg(long, conflicts_with = "no_diagonals")]
    diagonals: bool,
    /// Start each game from these moves, this FEN, or 'FEN moves MOVES'
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
    /// Makes the computer's random choices repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

fn presets() -> impl TypedValueParser<Value = &'static Preset> {
    let names =
        Preset::ALL.iter().map(|preset| PossibleValue::new(preset.name).help(preset.summary));
    PossibleValuesParser::new(names).try_map(|name| {
        Preset::ALL.iter().find(|preset| preset.name == name).context("no such preset")
    })
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    anyhow::ensure!(!common.json, "play has no JSON output: programs should use the protocol");
    let rules = common.rules_over(args.preset.rules)?;
    let choices = Choices {
        preset: args.preset,
        rules: rules.with_diagonals(rules.diagonals() || args.diagonals),
        is_sized: common.size.is_some(),
        seats: [args.first, args.second],
        opponent: args.opponent.or(args.level.map(Opponent::at_level)),
        position: args.position,
        numbering: common.notation(),
    };
    // The standard library seeds each `RandomState` from the system.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let options = Options { seed, ..common.engine_options() };

    let (stdin, stdout) = (io::stdin(), io::stdout());
    let colour = AutoStream::choice(&stdout) != ColorChoice::Never;
    let screen = Screen { marks: stdout.is_terminal(), colour };
    let echo = !(stdin.is_terminal() && stdout.is_terminal());
    let (mut input, mut output) = (stdin.lock(), AutoStream::auto(stdout));
    play(&choices, options, screen, Console::new(&mut input, &mut output, echo))?;
    Ok(Status::Success)
}
