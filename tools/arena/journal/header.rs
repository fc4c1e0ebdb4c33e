//! The journal's first line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::{As, DisplayFromStr};

use super::origin::{OpeningSource, Timestamp, lossy};
use super::{Build, Entrant};
use crate::arena::config::{Format, Shard, Tournament};

const FORMAT: &str = "fourfold-arena";
/// The version that is written. Earlier ones lack some fields, and are read with their defaults.
const VERSION: u64 = 3;
/// The header holds every opening, so it can be far longer than a game's line.
pub(super) const LONGEST_LINE: usize = 32 << 20;
pub const MOST_CONCURRENCY: usize = 1024;

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    #[serde(with = "As::<DisplayFromStr>")]
    pub shard: Shard,
    pub concurrency: NonZeroUsize,
    /// Where the run was started, and so where its relative paths start.
    #[serde(serialize_with = "lossy")]
    pub directory: PathBuf,
    pub started: Option<Timestamp>,
    pub opening_source: Option<OpeningSource>,
    /// One for each engine.
    pub builds: Vec<Build>,
    pub tournament: Tournament,
}

impl Header {
    pub fn new(
        tournament: Tournament,
        shard: Shard,
        concurrency: NonZeroUsize,
        directory: PathBuf,
        opening_source: OpeningSource,
        builds: Vec<Build>,
    ) -> Header {
        Header {
            format: FORMAT.into(),
            version: VERSION,
            shard,
            concurrency,
            directory,
            started: Some(Timestamp::now()),
            opening_source: Some(opening_source),
            builds,
            tournament,
        }
    }

    /// This header for a longer `tournament`.
    pub fn extended(self, tournament: Tournament, opening_source: Option<OpeningSource>) -> Header {
        Header { version: VERSION, opening_source, tournament, ..self }
    }

    /// The first line of a journal, with its end.
    pub fn to_line(&self) -> anyhow::Result<String> {
        let line = serde_json::to_string(self)? + "\n";
        ensure!(
            line.len() <= LONGEST_LINE,
            "the openings take more than a journal's {LONGEST_LINE} bytes"
        );
        Ok(line)
    }

    pub(super) fn parse(line: &str) -> anyhow::Result<Header> {
        const NO_HEADER: &str = "this is not the header of an arena journal";
        serde_json::from_str::<IgnoredAny>(line).context("bad JSON").context(NO_HEADER)?;
        let version = stated_version(line).context(NO_HEADER)?;
        ensure!(
            (1..=VERSION).any(|known| version == known),
            "the journal has version {version}, and this arena reads versions 1 to {VERSION}"
        );
        let header: Header = serde_json::from_str(line).context("bad header")?;
        ensure!(
            header.concurrency.get() <= MOST_CONCURRENCY,
            "the concurrency must be at most {MOST_CONCURRENCY}, not {}",
            header.concurrency
        );
        let is_ladder = header.tournament.format == Format::Ladder;
        ensure!(!is_ladder || header.shard == Shard::WHOLE, "a ladder has no shards");
        header.tournament.validate_setup()?;
        header.tournament.validate_openings()?;
        Ok(header)
    }

    pub fn entrants(&self) -> impl Iterator<Item = Entrant<'_>> {
        let engines = self.tournament.engines.iter().enumerate();
        engines.map(|(place, config)| Entrant { config, build: self.builds.get(place) })
    }

    /// The names of the engines for which `builds` has another build than this journal.
    pub fn changed_engines<'a>(&'a self, builds: &'a [Build]) -> impl Iterator<Item = &'a str> {
        let changed =
            self.entrants().zip(builds).filter(|(old, new)| old.build.is_some_and(|it| it != *new));
        changed.map(|(old, _)| &*old.config.name)
    }
}

/// The format version, if `line` is a header of any version.
pub(super) fn stated_version(line: &str) -> Option<Value> {
    let mut header: Value = serde_json::from_str(line).ok()?;
    (header["format"] == FORMAT).then(|| header["version"].take())
}
