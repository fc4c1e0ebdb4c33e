//! Grades a player's moves against the scores in a suite.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::program::Program;
use super::stated_score;
use super::summary::{Finding, Trial};
use crate::arena::config::{EngineConfig, Millis, parse_engine};
use crate::board::{Column, Game, Position, Score, SwapRule, Verdict};
use crate::cli::{Common, LimitArgs, input};
use crate::engine::generate::Sample;
use crate::engine::{Control, Engine, Level, Limits, Options, StrategyKind};
use crate::formats::{ReadError, ReadFault, Record};
use crate::solver::Solver;

/// A player that fails this often in a row is broken, and each hang would take its whole time.
const MOST_FAULTS_IN_A_ROW: usize = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Grading a player")]
pub struct PlayerArgs {
    /// Grade this strategy's moves instead of checking the solver. With no limit, a move gets a second
    #[arg(long, value_name = "NAME", group = "player")]
    strategy: Option<StrategyKind>,
    /// Grade a program instead, with the keys of `arena run`. Name the files first
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., group = "player")]
    engine: Vec<String>,
    /// The strength of the strategy best, from 1 to 10
    #[arg(
        long,
        value_name = "N",
        default_value_t,
        requires = "strategy",
        conflicts_with = "engine"
    )]
    level: Level,
    /// The most plies to look ahead
    #[arg(long, value_name = "PLIES", requires = "player")]
    depth: Option<usize>,
    /// The seed of the player's random choices
    #[arg(long, value_name = "N", default_value_t, requires = "player")]
    seed: u64,
}

impl PlayerArgs {
    /// The program that `--engine` names, with `limits` where its keys are silent.
    pub fn program(&self, limits: LimitArgs) -> anyhow::Result<Option<EngineConfig>> {
        if self.engine.is_empty() {
            return Ok(None);
        }
        let Limits { nodes, move_time, .. } = limits.limits();
        let shared = [
            self.depth.map(|depth| format!("depth={depth}")),
            nodes.map(|nodes| format!("nodes={nodes}")),
            move_time.map(|time| format!("st={}", Millis(time))),
        ];
        let mut config = parse_engine(&Vec::from_iter(shared.into_iter().flatten()), &self.engine)?;
        if config.limits.is_unlimited() {
            config.limits.st = Some(Millis(Limits::DEFAULT_MOVE_TIME));
        }
        Ok(Some(config))
    }

    /// The grader that these flags ask for, if any. It judges moves with `solver`.
    pub fn grader<'a>(
        &self,
        common: &Common,
        limits: LimitArgs,
        program: Option<&'a EngineConfig>,
        solver: &Solver,
    ) -> anyhow::Result<Option<Grader<'a>>> {
        let player = if let Some(config) = program {
            let seed = self.seed.try_into().ok().context("a program's --seed is below 2^32")?;
            Player::Program(Box::new(Program::new(config, seed)?))
        } else if let Some(strategy) = self.strategy {
            let options =
                Options { strategy, level: self.level, seed: self.seed, ..common.engine_options() };
            options.validate()?;
            let limits = Limits { depth: self.depth, ..limits.limits() };
            Player::Own(Box::new(Engine::new(options)?), limits)
        } else {
            return Ok(None);
        };
        let mut judge = solver.share();
        judge.set_threads(common.threads());
        Ok(Some(Grader { player, judge, faults_in_a_row: 0 }))
    }
}

enum Player<'a> {
    Own(Box<Engine>, Limits),
    Program(Box<Program<'a>>),
}

/// What a player did in a position.
pub struct Answer {
    /// Its move, or its fault.
    pub column: Result<Column, String>,
    pub time: Duration,
    pub nodes: u64,
}

pub struct Grader<'a> {
    player: Player<'a>,
    /// Its table is its own, so the player learns nothing from it.
    judge: Solver,
    faults_in_a_row: usize,
}

impl Grader<'_> {
    /// Has the player forget all earlier files.
    pub fn start_file(&mut self) {
        match &mut self.player {
            Player::Own(engine, _) => engine.new_game(),
            Player::Program(program) => program.forget(),
        }
    }

    /// Lets the player move in a record of `file`. The record's scores are taken on trust. An error
    /// that is no [`ReadError`] means that the player cannot go on.
    pub fn grade(&mut self, file: &str, record: &Record, cold: bool) -> anyhow::Result<Trial> {
        let (position, score) = (&record.setup.position, stated_score(record));
        ensure!(
            position.outcome().is_none(),
            ReadError::at(file, record.line, ReadFault::Finished)
        );
        ensure!(
            self.faults_in_a_row < MOST_FAULTS_IN_A_ROW,
            "the player has failed in {MOST_FAULTS_IN_A_ROW} positions in a row"
        );
        let Answer { column, time, nodes } = self.ask(file, record, cold)?;
        self.faults_in_a_row = if column.is_ok() { 0 } else { self.faults_in_a_row + 1 };

        let child = column.as_ref().ok().and_then(|&column| position.play(column).ok());
        let mut reaches = |score| child.is_some_and(|it| self.move_scores_at_least(&it, score));
        let optimal = reaches(score);
        let keeps_result = match score.verdict() {
            Verdict::Win => optimal || reaches(Score::new(1)),
            Verdict::Draw => optimal,
            Verdict::Loss => child.is_some(),
        };
        // In a lost position the choice cannot matter, which spares solving its other moves.
        let sample = (score >= Score::DRAW).then(|| self.sample(record));
        let is_too_hard = sample == Some(None);
        let finding =
            Finding::Move { keeps_result, optimal, column, sample: sample.flatten(), is_too_hard };
        Ok(Trial { line: record.line, finding, time, nodes })
    }

    fn ask(&mut self, file: &str, record: &Record, cold: bool) -> anyhow::Result<Answer> {
        let position = &record.setup.position;
        match &mut self.player {
            Player::Own(engine, limits) => {
                if cold {
                    engine.wipe_tables();
                }
                let start = Instant::now();
                let decision = engine.search(position, limits, &Control::new(), |_| {});
                let column = decision.best_move.ok_or_else(|| "no move".to_owned());
                Ok(Answer { column, time: start.elapsed(), nodes: decision.report.effort.nodes })
            }
            Player::Program(program) => {
                if cold {
                    program.forget();
                }
                let given = Some(record.game.clone()).filter(|game| game.start.ply() == 0);
                let game = given.or_else(|| Game::reaching(position));
                let cause =
                    || input::unusable(file, record, "found no moves that lead to this board");
                program.answer(&game.ok_or_else(cause)?.under(SwapRule::None))
            }
        }
    }

    fn sample(&mut self, record: &Record) -> Option<Sample> {
        let (position, scores) = (record.setup.position, record.column_scores.clone());
        if !scores.is_empty() {
            return Some(Sample { position, scores });
        }
        let nodes = Sample::usual_nodes(position.rules());
        Sample::solve(&mut self.judge, &position, nodes, &Control::new())
    }

    fn move_scores_at_least(&mut self, child: &Position, score: Score) -> bool {
        !self.judge.reaches(child, Score::new(1 - score.value()))
    }
}
