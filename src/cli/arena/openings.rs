//! `--openings` and its flags, for a new run and for the rounds that extend one.

use std::num::NonZeroU32;
use std::path::{self, Path, PathBuf};

use ahash::AHashSet;
use anyhow::{Context, ensure};
use clap::ValueEnum;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::console;
use crate::arena::config::Tournament;
use crate::arena::engine::Environment;
use crate::arena::journal::{Header, OpeningFile, OpeningSource};
use crate::arena::tournament::generate_ahead;
use crate::board::{Game, Notation};
use crate::cli::FileArgs;
use crate::formats::{Conventions, Format, Setup, read_openings};

#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.requires("openings")))]
#[command(mut_arg("marks", |marks| marks.requires("openings")))]
#[command(mut_arg("layout", |layout| layout.requires("openings")))]
#[command(mut_arg("first", |first| first.requires("openings")))]
pub struct OpeningArgs {
    /// A file of positions, taken in order [default: generated from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The columns of the file's openings count from 0
    #[arg(long, requires = "openings")]
    zero_based: bool,
    #[command(flatten)]
    reading: FileArgs,
    /// Take the file's openings in an order drawn from the seed
    #[arg(long, requires = "openings")]
    shuffle: bool,
}

impl OpeningArgs {
    /// Gives a new `tournament` its openings.
    pub fn choose(
        &self,
        tournament: &mut Tournament,
        env: &Environment,
    ) -> anyhow::Result<OpeningSource> {
        let Some(file) = self.file() else {
            return generate_ahead(tournament, &env.halt).map(|()| OpeningSource::Seed);
        };
        tournament.openings = read(&file, &file.path, tournament)?;
        Ok(OpeningSource::File(file))
    }

    /// `header` with more `rounds`. Those that it has keep their openings.
    pub fn extend(
        &self,
        header: Header,
        rounds: NonZeroU32,
        env: &Environment,
    ) -> anyhow::Result<Header> {
        let mut tournament = Tournament { rounds, ..header.tournament.clone() };
        let mut source = header.opening_source.clone();
        // Played rounds have gone past the end of the list, so adding to it would change theirs.
        let is_fixed = tournament.openings.len() < header.tournament.rounds.get() as usize;
        match (self.file(), &header.opening_source) {
            (Some(file), _) => {
                ensure!(
                    !is_fixed,
                    "the run already goes past its list of {} openings, so no file can add to it",
                    tournament.openings.len()
                );
                add_unused(read(&file, &file.path, &tournament)?, &mut tournament);
                let path = path::absolute(&file.path)?;
                source = Some(OpeningSource::File(OpeningFile { path, ..file }));
            }
            (None, _) if is_fixed => {}
            (None, Some(OpeningSource::File(file))) => {
                let path = env.directory.join(&file.path);
                ensure!(
                    path.is_file(),
                    "the openings came from {path:?}, which is not a file now: give --openings"
                );
                add_unused(read(file, &path, &tournament)?, &mut tournament);
            }
            (None, Some(OpeningSource::Seed)) => generate_ahead(&mut tournament, &env.halt)?,
            (None, None) => {
                console::warn(
                    "the journal does not say where its openings came from, so the new rounds get generated ones",
                );
                generate_ahead(&mut tournament, &env.halt)?;
                source = Some(OpeningSource::Seed);
            }
        }
        Ok(header.extended(tournament, source))
    }

    fn file(&self) -> Option<OpeningFile> {
        let format = self.reading.format.and_then(|format| format.to_possible_value());
        Some(OpeningFile {
            path: self.openings.clone()?,
            format: format.map(|format| format.get_name().to_owned()),
            zero_based: self.zero_based,
            swapped_marks: false,
            marks: self.reading.board.marks.clone(),
            layout: self.reading.board.layout.clone(),
            first: self.reading.board.first.clone(),
            shuffle: self.shuffle,
        })
    }
}

/// The openings of `file`, which is found at `path`.
fn read(file: &OpeningFile, path: &Path, tournament: &Tournament) -> anyhow::Result<Vec<String>> {
    let OpeningFile { zero_based, swapped_marks, ref marks, ref layout, ref first, .. } = *file;
    let conventions = Conventions { zero_based, swapped_marks, ..tournament.rules.into() }
        .with_board_options(marks.as_deref(), layout.as_deref(), first.as_deref())?;
    let format = file.format.as_deref().map(|name| {
        Format::from_str(name, false).ok().with_context(|| format!("there is no format {name:?}"))
    });
    let mut openings = read_openings(path, conventions, format.transpose()?)?;
    if file.shuffle {
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(tournament.seed.into()));
    }
    let used = openings.into_iter().take(tournament.rounds.get() as usize);
    used.map(packed).collect::<anyhow::Result<_>>().with_context(|| path.display().to_string())
}

fn add_unused(mut openings: Vec<String>, tournament: &mut Tournament) {
    // The file of the earlier rounds goes on as it would in a longer run, repeats included.
    if openings.starts_with(&tournament.openings) {
        tournament.openings = openings;
        return;
    }
    let used: AHashSet<&String> = tournament.openings.iter().collect();
    openings.retain(|opening| !used.contains(opening));
    tournament.openings.append(&mut openings);
    tournament.openings.truncate(tournament.rounds.get() as usize);
}

/// An opening as a tournament's list has it.
fn packed(Setup { position, moves }: Setup) -> anyhow::Result<String> {
    let moves = moves
        .or_else(|| Game::reaching(&position).map(|game| game.moves))
        .with_context(|| format!("found no moves that lead to {}", position.fen()))?;
    Ok(Notation::pack(position.rules(), &moves))
}
