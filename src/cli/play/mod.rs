//! `fourfold play`: the game for people, on a terminal or through pipes.

mod action;
mod computer;
mod console;
mod draw;
mod lines;
mod preset;
mod seat;
mod session;
mod setup;
mod swap;

use std::hash::{BuildHasher, RandomState};

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{Common, Status};
use crate::board::Rules;
use crate::engine::{Level, Options};
use computer::Computer;
use console::{Console, Quit};
use draw::Painter;
use preset::Preset;
use seat::{Opponent, Seat};
use session::Session;
use setup::Choices;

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

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    match play(args, common) {
        Err(error) if !error.is::<Quit>() => Err(error),
        _ => Ok(Status::Success),
    }
}

/// Plays games until the player leaves or the input ends.
fn play(args: &Args, common: &Common) -> anyhow::Result<()> {
    anyhow::ensure!(!common.json, "play has no JSON output: programs should use the protocol");
    let choices = Choices::new(args, common)?;
    // The standard library seeds each `RandomState` from the system.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let computer = Computer::new(Options { seed, ..common.engine_options() })?;
    let mut console = Console::new();
    let painter = Painter::new(&args.preset.look, common.notation());
    if args.preset.banner {
        let title = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
        let rule = "=".repeat(title.len() + 8);
        console.say(format_args!("{rule}\n    {title}\n{rule}"))?;
    }
    console.say(explanation(choices.rules))?;
    if let Some(text) = swap::explanation(common.swap) {
        console.say(text)?;
    }
    let start = choices.settle_start(&mut console)?;
    common.engine_options().ensure_rules(start.position.rules())?;
    let players = choices.settle_players(&mut console, painter, start.position.rules())?;
    let game = start.clone();
    Session { console, painter, computer, players, start, game, undone: Vec::new() }.play()
}

fn explanation(rules: Rules) -> String {
    let lines = if rules.diagonals() {
        "across, upright or diagonal"
    } else {
        "across or upright. Diagonals do not count"
    };
    let name = rules.line_length_name();
    let count = name.to_lowercase();
    format!(
        "Connect {name}: take turns to drop a disc into a column. To win, make a line of\n\
         {count} of your discs, {lines}.\n\
         On your turn, type a column, or undo, hint, help, resign or quit.\n"
    )
}
