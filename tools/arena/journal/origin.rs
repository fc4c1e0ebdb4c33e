//! What a header says of how its run began. None of it decides a game, and older journals lack it.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::SystemTime;

use serde::{Deserialize, Serialize, Serializer};
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// A moment, written as RFC 3339 in UTC, to the second.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    derive_more::Display,
    SerializeDisplay,
    DeserializeFromStr,
)]
#[display("{}", humantime::format_rfc3339_seconds(*_0))]
pub struct Timestamp(SystemTime);

impl Timestamp {
    pub fn now() -> Timestamp {
        Timestamp(SystemTime::now())
    }

    /// The day, as in `2026-12-31`.
    pub fn date(self) -> String {
        self.to_string().chars().take_while(|&character| character != 'T').collect()
    }
}

impl FromStr for Timestamp {
    type Err = humantime::TimestampError;

    fn from_str(text: &str) -> Result<Timestamp, Self::Err> {
        humantime::parse_rfc3339(text).map(Timestamp)
    }
}

/// Where further rounds get their openings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpeningSource {
    Seed,
    File(OpeningFile),
}

/// `--openings`, with the flags that say how the file is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpeningFile {
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    pub format: Option<String>,
    pub zero_based: bool,
    /// What journals of the first release have in place of `first`.
    #[serde(default)]
    pub swapped_marks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    pub shuffle: bool,
}

/// JSON cannot hold every path, which is no reason to refuse a run.
pub(super) fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}
