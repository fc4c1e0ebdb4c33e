//! A run between two rounds, and the round that takes it further.

use std::collections::VecDeque;
use std::io::Write;
use std::iter::repeat_n;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, ensure};
use fourfold::Network;
use fourfold::tooling::files::{with_checksum, without_checksum, write_atomically};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Lesson};
use crate::learner::Learner;
use crate::pass::Errors;
use crate::plan::{Plan, Stream};
use crate::self_play::play_games;
use crate::syllabus::Syllabus;

const VERSION: &[u8] = b"fourfold training v2\n";
const BATCH: usize = 2048;
/// How often, on average, each position is learned from.
const REPEATS: usize = 5;
/// The games of this many rounds are kept, and at most of the later half of the run so far.
const MOST_ROUNDS_KEPT: usize = 20;
/// A round is examined on one in this many of its positions.
const EXAM_SHARE: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    fingerprint: String,
    round: u32,
    learner: Learner,
    /// The games of each recent round, oldest first.
    recent: VecDeque<Vec<Game>>,
}

impl Checkpoint {
    /// The start of a run.
    pub fn new(plan: &Plan, syllabus: &Syllabus) -> Checkpoint {
        let learner = Learner::new(plan, syllabus);
        Checkpoint { fingerprint: plan.fingerprint(), round: 0, learner, recent: VecDeque::new() }
    }

    /// The run that is saved at `path`, or else a new one.
    pub fn open(path: &Path, plan: &Plan, syllabus: &Syllabus) -> anyhow::Result<Checkpoint> {
        if !path.exists() {
            return Ok(Checkpoint::new(plan, syllabus));
        }
        ensure!(path.is_file(), "not a file");
        let bytes = std::fs::read(path)?;
        let body = bytes.strip_prefix(VERSION).context("not a checkpoint of this version")?;
        let body = without_checksum(body).context("the checkpoint is damaged")?;
        let saved: Checkpoint = postcard::from_bytes(body)?;
        ensure!(
            saved.fingerprint == plan.fingerprint(),
            "it belongs to another run ({}): repeat those flags, or delete it",
            saved.fingerprint
        );
        Ok(saved)
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let body = with_checksum(postcard::to_stdvec(self)?);
        Ok(write_atomically(path, |file| file.write_all(&[VERSION, &body].concat()))?)
    }

    /// The number of rounds that are done.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The bytes of the network as it stands.
    pub fn file(&self, syllabus: &Syllabus) -> Vec<u8> {
        self.learner.file(syllabus)
    }

    /// Plays and learns, and tells how the network did on the new games before it learned them.
    pub fn play_round(
        &mut self,
        plan: &Plan,
        syllabus: &Syllabus,
        threads: NonZeroUsize,
    ) -> anyhow::Result<String> {
        let has_learned = self.round > 0 || !plan.start.is_empty();
        let network = has_learned.then(|| Network::from_bytes("in training", &self.file(syllabus)));
        let games = play_games(plan, self.round, network.transpose()?.as_ref(), threads)?;
        let new = lessons_by_board(plan, &games);
        let exams = syllabus.subjects.iter().zip(&new).map(|(subject, lessons)| {
            self.learner.examine(subject, &lessons[..lessons.len().div_ceil(EXAM_SHARE)])
        });
        let errors: Errors = exams.sum();

        self.recent.push_back(games);
        let kept = (self.round as usize / 2 + 1).min(MOST_ROUNDS_KEPT);
        self.recent.drain(..self.recent.len().saturating_sub(kept));
        self.learn(plan, syllabus, new.iter().map(Vec::len));
        self.round += 1;
        Ok(format!("{} positions, {errors}", new.iter().map(Vec::len).sum::<usize>()))
    }

    /// Learns from the recent games, in proportion to the `new` lessons of each board. A batch is
    /// of one board, and the boards take turns at random.
    fn learn(&mut self, plan: &Plan, syllabus: &Syllabus, new: impl Iterator<Item = usize>) {
        let mut lessons = lessons_by_board(plan, self.recent.iter().flatten());
        let rate = plan.settings.rate * (1.0 - self.round as f32 / plan.settings.rounds as f32);
        let mut rng = plan.rng(Stream::Learning { round: self.round });
        let batches = new.map(|count| (REPEATS * count).div_ceil(BATCH)).enumerate();
        let mut turns: Vec<_> = batches.flat_map(|(board, count)| repeat_n(board, count)).collect();
        turns.shuffle(&mut rng);
        for (turn, &board) in turns.iter().enumerate() {
            // Full steps from the start would push some units where they never wake again.
            let warmth = if self.round == 0 { (turn + 1) as f32 / turns.len() as f32 } else { 1.0 };
            let (batch, _) = lessons[board].partial_shuffle(&mut rng, BATCH);
            self.learner.learn(&syllabus.subjects[board], batch, warmth * rate);
        }
    }
}

pub fn lessons_by_board<'a>(
    plan: &Plan,
    games: impl IntoIterator<Item = &'a Game>,
) -> Vec<Vec<Lesson>> {
    let mut lessons = vec![Vec::new(); plan.boards.len()];
    for game in games {
        lessons[game.board].extend(game.lessons(plan.boards[game.board].rules));
    }
    lessons
}
