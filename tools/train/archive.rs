//! The samples of recent rounds. They run to gigabytes, so they stay on disk: a file for each
//! round, with the boards one after another, and the samples of each in random order.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bytemuck::Zeroable;
use fourfold::system::files::write_atomically;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::sample::SolverSample;

/// A batch is made of runs of this many samples, each from a random place.
const RUN: usize = 128;

/// Where the samples are, in a folder that the caller names.
#[derive(Default, Serialize, Deserialize)]
pub struct Archive {
    /// Oldest first.
    rounds: VecDeque<Round>,
}

#[derive(Serialize, Deserialize)]
struct Round {
    number: u32,
    checksum: u32,
    /// The samples of each board.
    boards: Vec<Range<usize>>,
}

impl Archive {
    /// Writes the shuffled samples of each board in round `number`, and keeps to the `kept` newest
    /// rounds.
    pub fn add(
        &mut self,
        folder: &Path,
        number: u32,
        samples: &[Vec<SolverSample>],
        kept: usize,
    ) -> anyhow::Result<()> {
        let path = path_of(folder, number);
        let parts = || samples.iter().map(|it| bytemuck::cast_slice(it));
        let write = |file: &mut File| parts().try_for_each(|part| file.write_all(part));
        (fs::create_dir_all(folder).and_then(|()| write_atomically(&path, write)))
            .with_context(|| path.display().to_string())?;
        let place = |end: &mut usize, samples: &Vec<_>| {
            *end += samples.len();
            Some(*end - samples.len()..*end)
        };
        let boards = samples.iter().scan(0, place).collect();
        let mut hasher = crc32fast::Hasher::new();
        parts().for_each(|part| hasher.update(part));
        self.rounds.push_back(Round { number, checksum: hasher.finalize(), boards });
        self.rounds.drain(..self.rounds.len().saturating_sub(kept));
        Ok(())
    }

    /// Fails unless the files are as they were written.
    pub fn check(&self, folder: &Path) -> anyhow::Result<()> {
        for round in &self.rounds {
            let path = path_of(folder, round.number);
            let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
            ensure!(crc32fast::hash(&bytes) == round.checksum, "{}: it is damaged", path.display());
        }
        Ok(())
    }

    /// Deletes all the files, and the folder unless it has others.
    pub fn remove(&self, folder: &Path) {
        self.rounds.iter().for_each(|round| drop(fs::remove_file(path_of(folder, round.number))));
        drop(fs::remove_dir(folder));
    }

    /// Deletes the files of the rounds that are not kept. A checkpoint must say so first.
    pub fn tidy(&self, folder: &Path) {
        for number in (0..self.rounds.front().map_or(0, |it| it.number)).rev() {
            if fs::remove_file(path_of(folder, number)).is_err() {
                return;
            }
        }
    }

    /// Up to `count` random samples of `board`.
    pub fn batch(
        &self,
        folder: &Path,
        board: usize,
        count: usize,
        rng: &mut ChaCha8Rng,
    ) -> anyhow::Result<Vec<SolverSample>> {
        let rounds: Vec<_> = self.rounds.iter().collect();
        let mut batch = Vec::with_capacity(count);
        for _ in 0..count / RUN {
            let Ok(round) = rounds.choose_weighted(rng, |it| it.boards[board].len() as u64) else {
                break;
            };
            let (all, path) = (&round.boards[board], path_of(folder, round.number));
            let length = RUN.min(all.len());
            let start = rng.random_range(all.start as u64..=(all.end - length) as u64);
            batch.extend(read(&path, start, length).with_context(|| path.display().to_string())?);
        }
        Ok(batch)
    }
}

fn path_of(folder: &Path, round: u32) -> PathBuf {
    folder.join(format!("round-{round}"))
}

fn read(path: &Path, start: u64, length: usize) -> io::Result<Vec<SolverSample>> {
    let (mut file, mut samples) = (File::open(path)?, vec![SolverSample::zeroed(); length]);
    file.seek(SeekFrom::Start(start * size_of::<SolverSample>() as u64))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut samples))?;
    Ok(samples)
}
