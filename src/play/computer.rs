//! The engine, as an opponent and as an adviser.

use std::time::{Duration, Instant};

use anyhow::Context;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::seat::Opponent;
use crate::board::{Column, Position, Rules, ScoreBounds, Verdict};
use crate::engine::{Engine, Options};
use crate::limits::{Control, Limits, Proof};
use crate::strategy::{Evaluation, Level, StrategyKind};

/// The most time that a hint spends on the results of all columns, and then on their lengths.
const HINT_PROOFS: [(Proof, Duration); 2] =
    [(Proof::Weak, Duration::from_millis(1200)), (Proof::Strong, Duration::from_millis(500))];
/// The most time that it then spends on choosing among the columns that may be best.
const HINT_CHOICE: Duration = Duration::from_millis(300);

/// One engine, which takes on each side's way of playing in turn.
pub struct Computer {
    engine: Engine,
    /// Gives each game its own seed, so that games differ and yet a whole sitting can be repeated.
    seeds: ChaCha8Rng,
}

/// Advice for the side to move.
pub struct Hint {
    pub column: Column,
    /// Each legal move, with what is proven of its score for the player who makes it.
    pub results: Vec<(Column, ScoreBounds)>,
}

impl Computer {
    pub fn new(options: Options) -> anyhow::Result<Computer> {
        let seeds = ChaCha8Rng::seed_from_u64(options.seed);
        Ok(Computer { engine: Engine::new(options)?, seeds })
    }

    /// Fails if a book or a network was named that is not for `rules`.
    pub fn ensure_files_fit(&self, rules: Rules) -> anyhow::Result<()> {
        Ok(self.engine.options().ensure_rules(rules)?)
    }

    pub fn new_game(&mut self) -> anyhow::Result<()> {
        let seed = self.seeds.random();
        self.engine.set_options(Options { seed, ..self.engine.options().clone() })?;
        self.engine.new_game();
        Ok(())
    }

    /// The move of `opponent` in an unfinished game.
    pub fn choose(&mut self, position: &Position, opponent: Opponent) -> anyhow::Result<Column> {
        let Opponent { strategy, level, depth, nodes, time } = opponent;
        let level = level.unwrap_or_default();
        // A lower level limits itself. The default move time would only let the machine's speed in.
        let depth = depth.or((level < Level::MAX).then_some(position.rules().cells()));
        let limits = Limits { depth, nodes, move_time: time, ..Limits::default() };
        self.search(position, strategy, level, &limits)
    }

    /// Advice in an unfinished game, within about two seconds.
    pub fn hint(&mut self, position: &Position) -> anyhow::Result<Hint> {
        let at_sight = |(column, child)| (column, -ScoreBounds::before_search(&child));
        let mut results: Vec<_> = position.children().map(at_sight).collect();
        for (proof, time) in HINT_PROOFS {
            self.prove(position, &mut results, proof, time)?;
        }
        let limits =
            Limits { search_moves: contenders(&results), ..Limits::move_time(HINT_CHOICE) };
        let column = self.search(position, StrategyKind::Best, Level::MAX, &limits)?;
        Ok(Hint { column, results })
    }

    /// Narrows `results`. Each column gets an even share of the time that is left, so that a hard
    /// one cannot starve the easy ones.
    fn prove(
        &mut self,
        position: &Position,
        results: &mut [(Column, ScoreBounds)],
        proof: Proof,
        time: Duration,
    ) -> anyhow::Result<()> {
        let (started, count) = (Instant::now(), results.len());
        for (index, (column, bounds)) in results.iter_mut().enumerate() {
            let share = time.saturating_sub(started.elapsed()) / (count - index) as u32;
            let limits = Limits { move_time: Some(share), ..Limits::solve(proof) };
            let reply =
                self.engine.search(&position.play(*column)?, &limits, &Control::new(), |_| {});
            if let Some(Evaluation::Proven(proven) | Evaluation::Open { bounds: proven, .. }) =
                reply.report.lines.first().map(|line| line.evaluation)
            {
                *bounds = bounds.intersect(-proven);
            }
        }
        Ok(())
    }

    fn search(
        &mut self,
        position: &Position,
        strategy: StrategyKind,
        level: Level,
        limits: &Limits,
    ) -> anyhow::Result<Column> {
        self.engine.set_options(Options { strategy, level, ..self.engine.options().clone() })?;
        self.engine.best_move(position, limits).context("the game is over")
    }
}

/// The columns that a hint may name without contradicting its own results.
fn contenders(results: &[(Column, ScoreBounds)]) -> Vec<Column> {
    let assured = results.iter().map(|(_, bounds)| bounds.lower).max();
    let contends = |bounds: &ScoreBounds| match assured {
        Some(score) if score.verdict() == Verdict::Win => bounds.lower == score,
        _ => Some(bounds.upper) >= assured,
    };
    results.iter().filter(|(_, bounds)| contends(bounds)).map(|&(column, _)| column).collect()
}
