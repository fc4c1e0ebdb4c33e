//! Tells whether two runs had the same player.

use crate::board::excerpt;
use serde::{Deserialize, Serialize};

use crate::arena::config::EngineConfig;

/// The most characters of a key that a message repeats.
const LONGEST_KEY: usize = 200;

/// What tells one build of an engine from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// The engine's `id name`.
    pub id: Option<String>,
    /// The checksum of the file that was run, if it can be read.
    pub crc32: Option<u32>,
}

/// A player as one run had it.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub config: &'a EngineConfig,
    pub build: Option<&'a Build>,
}

impl Entrant<'_> {
    /// Whether both ran the same bytes, from whatever path.
    fn has_file_of(self, other: Entrant) -> bool {
        self.build.is_some_and(|build| build.crc32.is_some()) && self.build == other.build
    }

    /// The first key outside `ignored` in which they differ, as in "depth=1 against depth=2".
    pub(super) fn difference(self, other: Entrant, ignored: &[&str]) -> Option<String> {
        let sides = [self, other].map(|side| side.config.keys());
        let is_path = |key: &str| matches!(key, "cmd" | "dir");
        let mut keys = sides.iter().flatten().map(|(key, _)| key.as_str());
        keys.find_map(|key| {
            let [ours, theirs] = [&sides[0], &sides[1]].map(|keys| {
                let found = keys.iter().find(|(name, _)| name == key);
                found.map_or(format!("no {key}"), |(_, value)| format!("{key}={value}"))
            });
            let is_excused = ignored.contains(&key) || (is_path(key) && self.has_file_of(other));
            (ours != theirs && !is_excused).then(|| {
                let [ours, theirs] = [ours, theirs].map(|text| excerpt(&text, LONGEST_KEY));
                let remark = if is_path(key) { ", and the files differ" } else { "" };
                format!("{ours} against {theirs}{remark}")
            })
        })
    }
}
