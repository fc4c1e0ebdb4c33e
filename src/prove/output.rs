//! The file that a journal's proof goes to. Nothing but a proof of the same game is ever replaced,
//! and a proof goes once the journal speaks against it.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::extract::extract;
use super::graph::Graph;
use super::lines::{Fault, Lines, ProofTreeError};
use super::tree::ProofTree;
use crate::board::Game;
use crate::system::files::write_atomically;

pub const IN_THE_WAY: Fault = Fault::Unusable(
    "it exists already, and is not the proof of a journal beside it: move it, or choose another name",
);

/// Brings the file at `path` in line with `graph`: writes its proof, or removes one that it refutes.
pub fn update_proof(path: &Path, graph: &Graph) -> Result<(), ProofTreeError> {
    // The first look at the file may be days old.
    let exists = holds_proof_of(path, graph.game())?;
    let is_refuted = || {
        let proof = Lines::open(path).and_then(ProofTree::read);
        proof.is_ok_and(|proof| proof.is_refuted_by(&graph.verdicts))
    };
    let is_consistent = graph.ensure_consistent().is_ok();
    let changed = match is_consistent.then(|| extract(graph)).flatten() {
        Some(proof) => write_atomically(path, |file| file.write_all(proof.to_text().as_bytes())),
        None if exists && (!is_consistent || is_refuted()) => fs::remove_file(path),
        None => Ok(()),
    };
    changed.map_err(|error| Fault::from(error).at(path))
}

/// False if there is no file at `path`, and an error if there is one that is no proof of `game`.
pub fn holds_proof_of(path: &Path, game: &Game) -> Result<bool, ProofTreeError> {
    if !path.exists() {
        return Ok(false);
    }
    let is_ours = path.is_file() && ProofTree::is_about(Lines::open(path)?, game);
    if is_ours { Ok(true) } else { Err(IN_THE_WAY.at(path)) }
}
