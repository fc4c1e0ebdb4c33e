//! Grades a player's moves against the scores in a suite.

use std::time::Instant;

use super::stated_score;
use super::summary::{Finding, Trial};
use crate::board::{Position, Score, Verdict};
use crate::cli::{Common, LimitArgs};
use crate::engine::{Control, Engine, Level, Limits, Options, StrategyKind};
use crate::formats::{ReadError, ReadFault, Record};
use crate::solver::Solver;

#[derive(clap::Args)]
#[command(next_help_heading = "Grading a player")]
pub struct PlayerArgs {
    /// Grade this strategy's moves instead of checking the solver. With no limit, a move gets a second
    #[arg(long, value_name = "NAME")]
    strategy: Option<StrategyKind>,
    /// The strength of the strategy best, from 1 to 10
    #[arg(long, value_name = "N", default_value_t, requires = "strategy")]
    level: Level,
    /// The most plies to look ahead
    #[arg(long, value_name = "PLIES", requires = "strategy")]
    depth: Option<usize>,
    /// The seed of the player's random choices
    #[arg(long, value_name = "N", default_value_t, requires = "strategy")]
    seed: u64,
}

impl PlayerArgs {
    /// The grader that these flags ask for, if any. It judges moves with `solver`.
    pub fn grader(
        &self,
        common: &Common,
        limits: LimitArgs,
        solver: &Solver,
    ) -> anyhow::Result<Option<Grader>> {
        let Some(strategy) = self.strategy else { return Ok(None) };
        let options =
            Options { strategy, level: self.level, seed: self.seed, ..common.engine_options() };
        options.validate()?;
        let limits = Limits { depth: self.depth, ..limits.limits() };
        let mut judge = solver.share();
        judge.set_threads(common.threads());
        Ok(Some(Grader { player: Engine::new(options)?, limits, judge }))
    }
}

pub struct Grader {
    pub player: Engine,
    limits: Limits,
    /// Its table is its own, so the player learns nothing from it.
    judge: Solver,
}

impl Grader {
    /// Lets the player move in a record of `file`. The record's score is taken on trust.
    pub fn grade(&mut self, file: &str, record: &Record, cold: bool) -> Result<Trial, ReadError> {
        if cold {
            self.player.wipe_tables();
        }
        let (position, score) = (&record.setup.position, stated_score(record));
        let start = Instant::now();
        let decision = self.player.search(position, &self.limits, &Control::new(), |_| {});
        let time = start.elapsed();
        let Some(child) = decision.best_move.and_then(|column| position.play(column).ok()) else {
            return Err(ReadError::at(file, record.line, ReadFault::Finished));
        };
        let optimal = self.move_scores_at_least(&child, score);
        let keeps_result = match score.verdict() {
            Verdict::Win => optimal || self.move_scores_at_least(&child, Score::new(1)),
            Verdict::Draw => optimal,
            Verdict::Loss => true,
        };
        let finding = Finding::Move { keeps_result, optimal };
        Ok(Trial { line: record.line, finding, time, nodes: decision.report.effort.nodes })
    }

    fn move_scores_at_least(&mut self, child: &Position, score: Score) -> bool {
        !self.judge.reaches(child, Score::new(1 - score.value()))
    }
}
