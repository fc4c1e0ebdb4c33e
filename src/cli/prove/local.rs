//! `fourfold prove`: begins or resumes a proof on this machine.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::status::Summary;
use super::{LeafArgs, name_damage};
use crate::board::Game;
use crate::cli::{BoardArgs, Common, Output, Status};
use crate::prove::Journal;
use crate::system::files::Choice;

/// The time between two lines of progress, on a terminal and in a log.
const LIVE_INTERVAL: Duration = Duration::from_secs(1);
const LOG_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[group(id = "local")]
pub struct Args {
    /// Moves, a FEN, or any other position of one line [default: startpos]
    position: Vec<String>,
    /// The proof to write; required
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Stop after this long, such as 90s, 30m or 8h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    leaves: LeafArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let started = Instant::now();
    let advice = "give --output FILE, or a subcommand directly after `prove`";
    let path = Journal::proof_of(args.output.as_deref().context(advice)?);
    let game = game(args, common)?;
    common.networks().ensure_rules(game.position.rules())?;
    let mut team = args.leaves.team(common)?;
    let (mut journal, contents) = Journal::open(&path, Some(&game), &mut name_damage)?;

    let (mut graph, output) = (contents.graph, Output::with_status(common.json));
    let interval = if output.is_live() { LIVE_INTERVAL } else { LOG_INTERVAL };
    let mut shown = Instant::now();
    let is_late = || args.time.is_some_and(|time| started.elapsed() >= time);
    let failure = team.run(&mut graph, &is_late, &mut |graph, answer| {
        if shown.elapsed() >= interval {
            output.show_status(Summary::of(graph));
            shown = Instant::now();
        }
        journal.append(answer).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    let concluded = journal.conclude(&graph);
    failure.map_or(concluded, Err)?;
    let status = if graph.result().is_some() { Status::Success } else { Status::BadData };
    status.after(output.result(&Summary::of(&graph)))
}

fn game(args: &Args, common: &Common) -> anyhow::Result<Game> {
    let game = Game::parse(args.board.over(common.conventions()?)?, &args.position.join(" "))?;
    game.ensure_unfinished()?;
    let whole = if game.start.ply() == 0 { Some(game) } else { Game::reaching(&game.position) };
    whole.context("no order of moves was found that reaches this position: give its moves")
}
