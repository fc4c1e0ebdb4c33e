//! Reads the openings of a tournament from a file, each as packed moves.

use std::path::Path;

use anyhow::Context;
use fourfold::board::moves_to;
use fourfold::formats::read_openings_as;
use fourfold::{Conventions, Format, Notation, Setup};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::config::Tournament;

pub fn read_openings(
    path: &Path,
    conventions: Conventions,
    format: Option<Format>,
    tournament: &Tournament,
    shuffle: bool,
) -> anyhow::Result<Vec<String>> {
    let mut openings = read_openings_as(path, conventions, format)?;
    if shuffle {
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(tournament.seed.into()));
    }
    openings.truncate(tournament.rounds.get() as usize);
    openings
        .into_iter()
        .map(packed)
        .collect::<anyhow::Result<_>>()
        .with_context(|| path.display().to_string())
}

pub(super) fn packed(Setup { position, moves }: Setup) -> anyhow::Result<String> {
    let moves = moves
        .or_else(|| moves_to(&position))
        .with_context(|| format!("found no moves that lead to {}", position.fen()))?;
    Ok(Notation::pack(position.rules(), &moves))
}
