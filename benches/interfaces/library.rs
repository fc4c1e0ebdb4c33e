//! The Rust library, against which the other interfaces are measured.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Context;
use fourfold::board::perft;
use fourfold::engine::generate::{
    Difficulty, OpeningPlan, Openings, Phase, Sample, SamplePlan, Walks,
};
use fourfold::engine::{PhaseGrade, Scorecard};
use fourfold::{Books, Control, Engine, Game, HashSize, Limits, Options, Score, Solver};
use serde::Serialize;
use serde_json::{Value, json};

use crate::job::{Job, Run, Task, time_calls};

pub fn run(job: &Job) -> anyhow::Result<Run> {
    let control = &Control::new();
    match job.task {
        Task::Solve => time(job, solver()?, |solver, game| solver.solve(&game.position)),
        Task::Scores => time(job, solver()?, |solver, game| solver.analyze(&game.position)),
        Task::Analyze { nodes } => time(job, engine(Options::default())?, |engine, game| {
            engine.analyze(&game.position, &Limits::nodes(nodes), control, |_| {})
        }),
        Task::Review { nodes } => time(job, engine(Options::default())?, |engine, game| {
            engine.new_game();
            engine.review(&game.start, &game.moves, &Limits::nodes(nodes), control, |_| {}).ok()
        }),
        Task::Move { strategy, level, depth, nodes } => {
            let (mut options, mut limits) = (Options::default(), Limits::default());
            (options.strategy, options.level) = (strategy.parse()?, level.to_string().parse()?);
            (limits.depth, limits.nodes) = (depth, nodes);
            time(job, engine(options)?, |engine, game| engine.best_move(&game.position, &limits))
        }
        Task::Perft { depth } => time(job, (), |(), game| {
            perft(&game.position, depth, &|| false).map(|counts| counts.total)
        }),
        Task::Suite => time_generating(job, || {
            let (mut solver, easy) = (solver()?, Difficulty::Easy);
            let plies = easy.plies(Phase::Middle, job.rules).context("the board is too small")?;
            Ok(Walks::new(job.rules, plies, job.seed).filter_map(move |game| {
                easy.score_of_member(&mut solver, &game.position).map(|score| (game, Some(score)))
            }))
        }),
        Task::Openings => time_generating(job, || {
            Ok(Openings::new(OpeningPlan::new(job.rules, job.seed))?.map(|game| (game, None)))
        }),
        Task::DataSet => {
            let mut plan = SamplePlan::new(job.rules, job.calls, job.seed);
            (plan.balances_phases, plan.balances_results) = (true, true);
            time_samples(plan, |samples| samples.iter().map(|it| json!(it.scores)).collect())
        }
        Task::Grade => time_samples(SamplePlan::exam(job.rules, job.calls, job.seed), |samples| {
            let mut scorecard = Scorecard::default();
            for it in samples {
                scorecard.add(it, it.position.legal_moves().next().ok_or_else(String::new));
            }
            let hits = |it: &PhaseGrade| {
                json!(
                    [it.keeps_result, it.best_move]
                        .map(|rate| (rate.value * it.positions as f64).round() as u64)
                )
            };
            scorecard.grading().phases.iter().map(hits).collect()
        }),
    }
}

fn solver() -> anyhow::Result<Solver> {
    Ok(Solver::new(HashSize::default())?.with_books(Books::Embedded))
}

/// Its memory is touched off the clock, as Python's is.
fn engine(options: Options) -> anyhow::Result<Engine> {
    let mut engine = Engine::new(options)?;
    engine.wipe_tables();
    Ok(engine)
}

fn time<S, R: Serialize>(
    job: &Job,
    mut searcher: S,
    call: impl Fn(&mut S, &Game) -> R,
) -> anyhow::Result<Run> {
    time_calls(&job.games, |game| Ok(call(&mut searcher, game)), |result| Ok(json!(result)))
}

fn time_samples(plan: SamplePlan, answer: impl Fn(&[Sample]) -> Vec<Value>) -> anyhow::Result<Run> {
    let start = Instant::now();
    let answers = answer(&plan.make(&solver()?, NonZeroUsize::MIN, &Control::new())?);
    Ok(Run { answers, seconds: start.elapsed().as_secs_f64() })
}

fn time_generating<G: Iterator<Item = (Game, Option<Score>)>>(
    job: &Job,
    generator: impl FnOnce() -> anyhow::Result<G>,
) -> anyhow::Result<Run> {
    let start = Instant::now();
    let made: Vec<_> = generator()?.take(job.calls).collect();
    let seconds = start.elapsed().as_secs_f64();
    let answers = made.iter().map(|(game, score)| json!([game.to_string(), score])).collect();
    Ok(Run { answers, seconds })
}
