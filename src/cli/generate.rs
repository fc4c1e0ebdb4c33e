//! `fourfold generate`: makes solved suites, and openings for matches.

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{Common, Output, Status};
use crate::board::{Game, Rules, Score};
use crate::engine::generate::{Difficulty, MOST_POSITIONS, OpeningPlan, Openings, Phase, Walks};
use crate::formats::format_line;

const EXAMPLES: &str = "\
Examples:
  fourfold generate --phase middle --difficulty medium --count 100 > suite.txt
  fourfold generate --size 8x8 --phase end --seed 7
  fourfold generate --openings --size 9x7 --count 200 > openings.txt
  fourfold generate --openings --fen > cutegames.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of positions
    #[arg(long, value_name = "N", default_value = "100")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_POSITIONS))]
    count: u64,
    /// The seed of the random games
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// How full the board is
    #[arg(long, default_value = "middle", conflicts_with = "openings")]
    phase: Phase,
    /// How long perfect play lasts
    #[arg(long, default_value = "easy", conflicts_with = "openings")]
    difficulty: Difficulty,
    /// Write FENs instead of moves, as cutegames needs them
    #[arg(long)]
    fen: bool,
    /// Make balanced openings, without scores, instead of a suite
    #[arg(long)]
    openings: bool,
    /// The discs in each opening [default: 8, or a quarter of a small board]
    #[arg(long, value_name = "N", requires = "openings")]
    plies: Option<usize>,
    /// Drop an opening if the solver proves a win within this many nodes
    #[arg(long, value_name = "N", requires = "openings", default_value_t = OpeningPlan::QUICK_NODES)]
    nodes: u64,
}

#[derive(Serialize, derive_more::Display)]
#[display("{position}{}", score.map(|score| format!(" {score}")).unwrap_or_default())]
struct Generated {
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let rules = common.rules()?;
    let games = if args.openings { openings(args, rules)? } else { suite(args, rules, common)? };
    let output = Output::with_progress(common.json, || Some(args.count));
    output.heading(format_line(common.conventions()?))?;
    let mut found = 0;
    for (game, score) in games.take(args.count as usize) {
        let position = if args.fen { game.position.fen() } else { game.written(common.notation()) };
        output.result(&Generated { position, score })?;
        output.advance();
        found += 1;
    }
    ensure!(found == args.count, "found only {found} such positions on {rules}");
    Ok(Status::Success)
}

type Games = Box<dyn Iterator<Item = (Game, Option<Score>)>>;

fn openings(args: &Args, rules: Rules) -> anyhow::Result<Games> {
    let quick = OpeningPlan::new(rules, args.seed);
    let plies = args.plies.unwrap_or(quick.plies);
    ensure!(plies < rules.cells(), "{plies} discs leave no move on {rules}");
    let plan = OpeningPlan { plies, nodes: args.nodes, ..quick };
    Ok(Box::new(Openings::new(plan)?.map(|game| (game, None))))
}

fn suite(args: &Args, rules: Rules, common: &Common) -> anyhow::Result<Games> {
    let difficulty = args.difficulty;
    let plies = difficulty.plies(args.phase, rules).with_context(|| {
        format!("on {rules}, that phase has too few empty cells for that difficulty")
    })?;
    let candidates = Walks::new(rules, plies, args.seed);
    let members = common.solver()?.batch(common.threads(), candidates, move |solver, game| {
        let score = difficulty.score_of_member(solver, &game.position)?;
        Some((game, Some(score)))
    })?;
    Ok(Box::new(members.flatten()))
}
