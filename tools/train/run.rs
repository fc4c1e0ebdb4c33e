//! A run, and the round that takes it further.

use std::iter::repeat_n;
use std::path::Path;

use fourfold::Network;
use fourfold::network::evaluator::Layout;
use fourfold::network::planner::Lister;
use fourfold::network::{FeatureWeights, Parameters};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::checkpoint::Checkpoint;
use crate::game::{Game, samples_by_board};
use crate::learner::WEIGHT_STEP;
use crate::plan::{Plan, Stream};
use crate::recording::solve_boards;
use crate::sample::SolverSample;
use crate::self_play::{Guides, play_games};
use crate::trainer::Trainer;
use crate::{evaluator, planner};

const EVALUATOR_BATCH: usize = 2048;
const PLANNER_BATCH: usize = 4096;
/// How often, on average, each sample is learned from.
const EVALUATOR_REPEATS: usize = 5;
const PLANNER_REPEATS: usize = 4;
/// The games and the samples of this many rounds are kept, and at most of the later two thirds of the run
/// so far.
const MOST_ROUNDS_OF_GAMES: usize = 20;
const MOST_ROUNDS_OF_SAMPLES: usize = 60;

pub struct Run<'a> {
    plan: &'a Plan,
    pub evaluator: evaluator::Trainer,
    pub planner: planner::Trainer,
    pub state: Checkpoint,
}

impl Run<'_> {
    pub fn new(plan: &Plan) -> Run<'_> {
        let evaluator = Trainer::new(plan, Layout::new, &plan.start.evaluator);
        let planner = Trainer::new(plan, Lister::new, &plan.start.planner);
        let rng = &mut plan.rng(Stream::FirstWeights);
        let state = Checkpoint {
            fingerprint: plan.fingerprint(),
            round: 0,
            evaluator: evaluator::Weights::new(&evaluator.index, &plan.start.evaluator, rng),
            planner: planner::Weights::new(&planner.index, &plan.start.planner, rng),
            games: Default::default(),
            archive: Default::default(),
        };
        Run { plan, evaluator, planner, state }
    }

    /// The network as it stands. A part that has learned nothing is as it was at the start.
    pub fn parameters(&self) -> Parameters {
        let (Plan { start, boards, .. }, state) = (self.plan, &self.state);
        let mut parameters = Parameters { rules: boards[0].rules, ..start.clone() };
        if state.evaluator.has_learned() {
            parameters.evaluator = state.evaluator.rounded(&self.evaluator.index);
        }
        if state.planner.has_learned() {
            parameters.planner = state.planner.rounded(&self.planner.index);
        }
        parameters
    }

    /// The network that lies halfway between this one and the start.
    pub fn averaged(&self) -> Parameters {
        let mut mean = self.parameters();
        average(&mut mean.evaluator, &self.plan.start.evaluator);
        average(&mut mean.planner, &self.plan.start.planner);
        mean
    }

    /// Plays, solves and learns, with the samples in `folder`. Tells how the network did on what is
    /// new, before it learned that.
    pub fn play_round(&mut self, folder: &Path) -> anyhow::Result<String> {
        let (plan, round, mut summary) = (self.plan, self.state.round, Vec::new());
        let parameters = self.parameters();
        let network = &Network::from_bytes("in training", &parameters.encode())?;
        let guides = Guides {
            evaluator: (!parameters.evaluator.is_empty()).then_some(network),
            planner: (!parameters.planner.is_empty()).then_some(network),
        };
        let mut games = play_games(plan, round, guides)?;
        let rng = &mut plan.rng(Stream::Learning { round });
        if plan.settings.study_nodes > 0 {
            let mut samples = Vec::new();
            for recording in solve_boards(plan, round, guides)? {
                games.extend(recording.games);
                samples.push(recording.samples);
            }
            summary.push(self.train_planner(folder, samples, rng)?);
        }
        if plan.settings.games > 0 {
            summary.push(self.train_evaluator(games, rng));
        }
        self.state.round += 1;
        Ok(summary.join("; "))
    }

    fn train_evaluator(&mut self, games: Vec<Game>, rng: &mut ChaCha8Rng) -> String {
        let new = samples_by_board(self.plan, &games);
        let errors = self.evaluator.validate(&self.state.evaluator, &new);

        let kept = self.rounds_kept(MOST_ROUNDS_OF_GAMES);
        let recent = &mut self.state.games;
        recent.push_back(games);
        recent.drain(..recent.len().saturating_sub(kept));
        let mut samples = samples_by_board(self.plan, recent.iter().flatten());
        let batches = new.iter().map(|it| (EVALUATOR_REPEATS * it.len()).div_ceil(EVALUATOR_BATCH));
        for (board, rate) in self.schedule(batches, rng) {
            let (batch, _) = samples[board].partial_shuffle(rng, EVALUATOR_BATCH);
            self.evaluator.step(&mut self.state.evaluator, board, batch, rate);
        }
        format!("{} positions, {errors}", new.iter().map(Vec::len).sum::<usize>())
    }

    fn train_planner(
        &mut self,
        folder: &Path,
        new: Vec<Vec<SolverSample>>,
        rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<String> {
        let errors = self.planner.validate(&self.state.planner, &new);

        let kept = self.rounds_kept(MOST_ROUNDS_OF_SAMPLES);
        self.state.archive.add(folder, self.state.round, &new, kept)?;
        let batches = new.iter().map(|it| (PLANNER_REPEATS * it.len()).div_ceil(PLANNER_BATCH));
        for (board, rate) in self.schedule(batches, rng) {
            let batch = self.state.archive.batch(folder, board, PLANNER_BATCH, rng)?;
            self.planner.step(&mut self.state.planner, board, &batch, rate);
        }
        Ok(format!("{} records, {errors}", new.iter().map(Vec::len).sum::<usize>()))
    }

    fn rounds_kept(&self, most: usize) -> usize {
        (self.state.round as usize * 2 / 3 + 1).min(most)
    }

    /// The board and the rate of each step, given the `batches` of each board. A batch is of one
    /// board, and the boards take turns at random.
    fn schedule(
        &self,
        batches: impl Iterator<Item = usize>,
        rng: &mut ChaCha8Rng,
    ) -> Vec<(usize, f32)> {
        let (settings, round) = (self.plan.settings, self.state.round);
        let rate = settings.rate * (1.0 - round as f32 / settings.rounds as f32);
        let mut turns: Vec<_> =
            batches.enumerate().flat_map(|(board, count)| repeat_n(board, count)).collect();
        turns.shuffle(rng);
        // Full steps from the start would push some units where they never wake again.
        let warmth = |turn| if round == 0 { (turn + 1) as f32 / turns.len() as f32 } else { 1.0 };
        turns.iter().enumerate().map(|(turn, &board)| (board, warmth(turn) * rate)).collect()
    }
}

fn average<const UNITS: usize>(new: &mut FeatureWeights<UNITS>, old: &FeatureWeights<UNITS>) {
    let round = |it: i16| (f32::from(it) / f32::from(WEIGHT_STEP)).round_ties_even() as i16;
    for (new, old) in new.iter_mut().filter_map(|(feature, new)| Some((new, old.get(feature)?))) {
        *new = std::array::from_fn(|unit| round(new[unit].midpoint(old[unit])) * WEIGHT_STEP);
    }
}
