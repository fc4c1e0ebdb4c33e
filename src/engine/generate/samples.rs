//! Positions with the score of every column, to train players on and to grade them by.

use std::io;
use std::num::NonZeroUsize;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{MOST_POSITIONS, Phase, Walks};
use crate::board::{Position, Rules, Score, Verdict};
use crate::engine::{Control, Limits, Proof};
use crate::solver::Solver;

/// The nodes for a position of a game that may be too hard to solve.
const USUAL_NODES: u64 = 200_000;
/// The most candidates that threads work on between two looks at what is still wanted.
const LARGEST_ROUND: usize = 512;
/// The fewest, so that the last rare samples keep all threads busy.
const SMALLEST_ROUND: usize = 16;
/// The search for one more sample ends after this many candidates that are not wanted,
const MOST_UNWANTED: usize = 20_000;
/// or this many that are too hard.
const MOST_UNSOLVED: usize = 300;
/// Keeps the positions of an exam apart from those of a data set with the same seed.
const EXAM_SALT: u64 = 0x6578_616d << 32;
const RESULTS: [Verdict; 3] = [Verdict::Win, Verdict::Draw, Verdict::Loss];

/// A position, with the exact score of each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The position.
    pub position: Position,
    /// For each column, the score that the side to move gets by playing there, if it can.
    pub scores: Vec<Option<Score>>,
}

/// Which samples to make. Equal plans give equal samples, unless threads share a limit on nodes.
#[derive(Clone, Copy, Debug)]
pub struct SamplePlan {
    /// The game.
    pub rules: Rules,
    /// The number of samples.
    pub count: usize,
    /// The seed of the random games.
    pub seed: u64,
    /// The only phase to draw from.
    pub phase: Option<Phase>,
    /// Whether the phases get equal shares.
    pub balances_phases: bool,
    /// Whether wins, draws and losses get equal shares of each phase, or of the whole.
    pub balances_results: bool,
    /// A candidate that takes more nodes than this is left out.
    pub nodes: Option<u64>,
    needs_choice: bool,
}

/// Why there are not as many samples as were asked for.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    /// The count is beyond the limit.
    #[error("give a count from 1 to {MOST_POSITIONS}, not {0}")]
    Count(usize),
    /// The board has too few positions of some kind.
    #[error("found only {0}: ask for fewer, or for no balance")]
    Scarce(String),
    /// The limit on nodes lets too few through.
    #[error("found only {0}, as the others are too hard: give more nodes, or a later phase")]
    TooHard(String),
    /// The control has ended the work.
    #[error("stopped")]
    Stopped,
    /// A thread cannot start.
    #[error(transparent)]
    Threads(#[from] io::Error),
}

enum Miss {
    Unwanted,
    Unsolved,
}

impl Sample {
    /// The default limit for one position. The standard game needs none.
    pub fn usual_nodes(rules: Rules) -> Option<u64> {
        (rules != Rules::STANDARD).then_some(USUAL_NODES)
    }

    /// The sample of `position`, if all its moves are solved within `nodes`.
    pub fn solve(
        solver: &mut Solver,
        position: &Position,
        nodes: Option<u64>,
        control: &Control,
    ) -> Option<Sample> {
        let columns =
            solver.analyze_within(position, &Limits { nodes, ..Limits::default() }, control);
        let scores = columns.into_iter().map(|it| it.map_or(Some(None), |it| it.exact().map(Some)));
        Some(Sample { position: *position, scores: scores.collect::<Option<_>>()? })
    }

    /// The scores of the legal moves.
    pub fn legal_scores(&self) -> impl Iterator<Item = Score> + Clone {
        self.scores.iter().copied().flatten()
    }

    /// Whether the choice matters: some move gives a worse result than another.
    pub fn has_choice(&self) -> bool {
        let results = self.legal_scores().map(Score::verdict);
        results.clone().min() != results.max()
    }
}

impl SamplePlan {
    /// A data set of positions from [`Walks`], with no balance.
    pub fn new(rules: Rules, count: usize, seed: u64) -> SamplePlan {
        SamplePlan {
            rules,
            count,
            seed,
            phase: None,
            balances_phases: false,
            balances_results: false,
            nodes: Sample::usual_nodes(rules),
            needs_choice: false,
        }
    }

    /// Positions to grade a player on: those in which [the choice matters](Sample::has_choice).
    pub fn exam(rules: Rules, count: usize, seed: u64) -> SamplePlan {
        SamplePlan { needs_choice: true, ..SamplePlan::new(rules, count, seed ^ EXAM_SALT) }
    }

    /// The samples, in random order. The `threads` share the table of `solver`.
    pub fn make(
        self,
        solver: &Solver,
        threads: NonZeroUsize,
        control: &Control,
    ) -> Result<Vec<Sample>, SampleError> {
        if !(1..=MOST_POSITIONS).contains(&(self.count as u64)) {
            return Err(SampleError::Count(self.count));
        }
        let phases = match self.phase {
            None if self.balances_phases => Phase::ALL.map(Some).to_vec(),
            phase => vec![phase],
        };
        let mut samples = Vec::new();
        for (index, &phase) in phases.iter().enumerate() {
            let part = SamplePlan { phase, count: share(self.count, phases.len(), index), ..self };
            samples.append(&mut part.make_part(solver, threads, control)?);
        }
        // The rarest results would otherwise come last.
        samples.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        Ok(samples)
    }

    fn make_part(
        self,
        solver: &Solver,
        threads: NonZeroUsize,
        control: &Control,
    ) -> Result<Vec<Sample>, SampleError> {
        let plies = self.phase.map_or(1..=self.rules.cells(), |it| it.plies(self.rules));
        let mut candidates = Walks::new(self.rules, plies, self.seed).map(|it| it.position).fuse();
        let mut room = [0, 1, 2].map(|index| {
            if self.balances_results { share(self.count, RESULTS.len(), index) } else { self.count }
        });
        let (mut samples, mut unwanted, mut unsolved) = (Vec::new(), 0, 0);
        while samples.len() < self.count {
            let size = (self.count - samples.len()).clamp(SMALLEST_ROUND, LARGEST_ROUND);
            let round: Vec<Position> = candidates.by_ref().take(size).collect();
            let found = || self.describe(samples.len());
            if control.is_stopped() {
                return Err(SampleError::Stopped);
            } else if unsolved >= MOST_UNSOLVED {
                return Err(SampleError::TooHard(found()));
            } else if unwanted >= MOST_UNWANTED || round.is_empty() {
                return Err(SampleError::Scarce(found()));
            }
            let control = control.clone();
            let work = move |solver: &mut Solver, it| self.examine(solver, &it, room, &control);
            for outcome in solver.share().batch(threads, round.into_iter(), work)? {
                match outcome {
                    Ok((sample, result)) if room[result] > 0 && samples.len() < self.count => {
                        room[result] -= 1;
                        samples.push(sample);
                        (unwanted, unsolved) = (0, 0);
                    }
                    Ok(_) | Err(Miss::Unwanted) => unwanted += 1,
                    Err(Miss::Unsolved) => unsolved += 1,
                }
            }
        }
        Ok(samples)
    }

    /// The sample of `position` and the place of its result in [`RESULTS`], if that has `room`.
    fn examine(
        self,
        solver: &mut Solver,
        position: &Position,
        room: [usize; 3],
        control: &Control,
    ) -> Result<(Sample, usize), Miss> {
        // The result alone costs far less than the scores, and rules many candidates out.
        let weak = Limits { nodes: self.nodes, ..Limits::solve(Proof::Weak) };
        let verdict =
            solver.solve_within(position, &weak, control).verdict().ok_or(Miss::Unsolved)?;
        let result = RESULTS.iter().position(|&it| it == verdict).expect("all results are listed");
        if room[result] == 0 || (self.needs_choice && verdict == Verdict::Loss) {
            return Err(Miss::Unwanted);
        }
        let sample = Sample::solve(solver, position, self.nodes, control).ok_or(Miss::Unsolved)?;
        if self.needs_choice && !sample.has_choice() {
            Err(Miss::Unwanted)
        } else {
            Ok((sample, result))
        }
    }

    fn describe(self, found: usize) -> String {
        let phase = self.phase.map(|it| format!(" in the phase {it}")).unwrap_or_default();
        format!("{found} of {} positions{phase} on {}", self.count, self.rules)
    }
}

/// The part at `index`, when `total` is shared among `parts` as evenly as it can be.
fn share(total: usize, parts: usize, index: usize) -> usize {
    total / parts + usize::from(index < total % parts)
}
