//! A run between two rounds, as it is saved.

use std::collections::VecDeque;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use fourfold::system::files::{with_checksum, without_checksum, write_atomically};
use serde::{Deserialize, Serialize};

use crate::archive::Archive;
use crate::game::Game;
use crate::{evaluator, planner};

const VERSION: &[u8] = b"fourfold training v3\n";

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// That of the plan.
    pub fingerprint: String,
    /// The number of rounds that are done.
    pub round: u32,
    pub evaluator: evaluator::Weights,
    pub planner: planner::Weights,
    /// The games of each recent round, oldest first.
    pub games: VecDeque<Vec<Game>>,
    pub archive: Archive,
}

impl Checkpoint {
    /// The run that is saved at `path`, which must be of the plan with this `fingerprint`.
    pub fn open(path: &Path, fingerprint: &str) -> anyhow::Result<Checkpoint> {
        ensure!(path.is_file(), "not a file");
        let bytes = std::fs::read(path)?;
        let body = bytes.strip_prefix(VERSION).context("not a checkpoint of this version")?;
        let body = without_checksum(body).context("the checkpoint is damaged")?;
        let saved: Checkpoint = postcard::from_bytes(body)?;
        ensure!(
            saved.fingerprint == fingerprint,
            "it belongs to another run ({}): repeat those flags, or delete it",
            saved.fingerprint
        );
        Ok(saved)
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let body = with_checksum(postcard::to_stdvec(self)?);
        Ok(write_atomically(path, |file| file.write_all(&[VERSION, &body].concat()))?)
    }
}
