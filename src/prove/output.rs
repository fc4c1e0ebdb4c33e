//! The file that a journal's proof goes to. Nothing but a proof of the same game is ever replaced,
//! and a proof goes once the journal speaks against it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::extract::extract;
use super::graph::Graph;
use super::lines::{Fault, Lines, ProofTreeError};
use super::question::Game;
use super::tree::ProofTree;
use crate::system::files::write_atomically;

pub const IN_THE_WAY: Fault = Fault::Unusable(
    "it exists already, and is not the proof of a journal beside it: move it, or choose another name",
);

pub struct Output(PathBuf);

impl Output {
    /// Fails if a file that is no proof of `game` is at `path`.
    pub fn new(path: &Path, game: &Game) -> Result<Output, ProofTreeError> {
        let output = Output(path.into());
        output.holds_proof_of(game).map(|_| output)
    }

    /// Brings the file in line with `graph`: writes its proof, or removes one that it refutes.
    pub fn update(&self, graph: &Graph) -> Result<(), ProofTreeError> {
        // The first look at the file may be days old.
        let (path, exists) = (&self.0, self.holds_proof_of(graph.game())?);
        let is_refuted = || {
            let proof = Lines::open(path).and_then(ProofTree::read);
            proof.is_ok_and(|proof| proof.is_refuted_by(graph.facts()))
        };
        let is_consistent = graph.ensure_consistent().is_ok();
        let changed = match is_consistent.then(|| extract(graph)).flatten() {
            Some(proof) => {
                write_atomically(path, |file| file.write_all(proof.to_text().as_bytes()))
            }
            None if exists && (!is_consistent || is_refuted()) => fs::remove_file(path),
            None => Ok(()),
        };
        changed.map_err(|error| Fault::from(error).at(path))
    }

    /// False if there is no file, and an error if there is another.
    fn holds_proof_of(&self, game: &Game) -> Result<bool, ProofTreeError> {
        let path = &self.0;
        if !path.exists() {
            return Ok(false);
        }
        let is_ours = path.is_file() && ProofTree::is_about(Lines::open(path)?, game);
        if is_ours { Ok(true) } else { Err(IN_THE_WAY.at(path)) }
    }
}
