//! `fourfold generate`: makes solved suites, and openings for matches.

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{Common, Output, Status};
use crate::board::{Notation, Rules, Score};
use crate::engine::generate::{Class, Difficulty, OpeningPlan, Openings, Phase, Walks};
use crate::formats::{Setup, format_line};

/// Every candidate is remembered, so as not to repeat it; this bounds that memory.
const MOST_POSITIONS: u64 = 1_000_000;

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
    score: Option<i8>,
}

/// How positions are written.
#[derive(Clone, Copy)]
enum Form {
    Moves(Notation),
    Fen,
}

impl Generated {
    fn new(setup: &Setup, score: Option<Score>, form: Form) -> Generated {
        let position = match form {
            Form::Moves(notation) => setup.written(notation),
            Form::Fen => setup.position.fen(),
        };
        Generated { position, score: score.map(Score::value) }
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let rules = common.rules()?;
    let form = if args.fen { Form::Fen } else { Form::Moves(common.notation()) };
    let positions = if args.openings {
        openings(args, rules, form)?
    } else {
        suite(args, rules, form, common)?
    };
    let output = Output::with_progress(common.json, || Some(args.count));
    output.heading(format_line(common.conventions()?))?;
    let mut found = 0;
    for position in positions.take(args.count as usize) {
        output.result(&position)?;
        output.advance();
        found += 1;
    }
    ensure!(found == args.count, "found only {found} such positions on {rules}");
    Ok(Status::Success)
}

type Positions = Box<dyn Iterator<Item = Generated>>;

fn openings(args: &Args, rules: Rules, form: Form) -> anyhow::Result<Positions> {
    let quick = OpeningPlan::new(rules, args.seed);
    let plan = OpeningPlan { plies: args.plies.unwrap_or(quick.plies), nodes: args.nodes, ..quick };
    ensure!(
        plan.plies < plan.rules.cells(),
        "{} discs leave no move on {}",
        plan.plies,
        plan.rules
    );
    Ok(Box::new(Openings::new(plan)?.map(move |setup| Generated::new(&setup, None, form))))
}

fn suite(args: &Args, rules: Rules, form: Form, common: &Common) -> anyhow::Result<Positions> {
    let class = Class { phase: args.phase, difficulty: args.difficulty };
    let plies = class.plies(rules).with_context(|| {
        format!("on {rules}, that phase has too few empty cells for that difficulty")
    })?;
    let candidates = Walks::new(rules, plies, args.seed);
    let members = common.solver()?.batch(common.threads, candidates, move |solver, setup| {
        let score = class.score_of_member(solver, &setup.position)?;
        Some(Generated::new(&setup, Some(score), form))
    })?;
    Ok(Box::new(members.flatten()))
}
