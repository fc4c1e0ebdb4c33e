//! How one player is started, spoken to and limited.

use std::num::{NonZeroU32, NonZeroU64};
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Millis, TimeControl};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// Engines spend all of a fixed move time, so their replies always come a little after it.
const DEFAULT_MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EngineConfig {
    pub name: String,
    pub cmd: PathBuf,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub proto: Protocol,
    pub notation: Option<MoveStyle>,
    /// Names and values, in the order in which they are sent.
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    /// Lines that are sent before the handshake.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub initstr: Vec<String>,
    /// Whether each game gets a new process.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub restart: bool,
    /// The file to which its stderr is added.
    pub stderr: Option<PathBuf>,
}

impl EngineConfig {
    /// Its settings as the command line has them, apart from `name` and `stderr`.
    pub fn keys(&self) -> Vec<(String, String)> {
        let EngineConfig {
            name: _,
            stderr: _,
            cmd,
            args,
            dir,
            proto,
            notation,
            options,
            limits,
            initstr,
            restart,
        } = self;
        let path = |path: &Path| path.display().to_string();
        let args = shlex::try_join(args.iter().map(String::as_str)).unwrap_or(args.join(" "));
        let keys = [
            ("cmd", Some(path(cmd))),
            ("args", Some(args).filter(|args| !args.is_empty())),
            ("dir", dir.as_deref().map(path)),
            ("proto", Some(proto.to_string())),
            ("notation", notation.map(|style| style.to_string())),
            ("initstr", (!initstr.is_empty()).then(|| initstr.join("\\n"))),
            ("restart", restart.then(|| "on".to_owned())),
            ("timemargin", limits.timemargin.map(|margin| f64::from(margin).to_string())),
            ("overage", limits.overage.map(|overage| overage.to_string())),
            ("timeout", limits.timeout.map(|timeout| timeout.to_string())),
        ];
        let keys = keys.into_iter().filter_map(|(key, value)| Some((key, value?)));
        let options = options.iter().map(|(name, value)| (format!("option.{name}"), value.clone()));
        keys.chain(limits.keys()).map(|(key, value)| (key.into(), value)).chain(options).collect()
    }

    /// Whether it is called after its file, perhaps with a number that tells it from a namesake.
    pub fn has_default_name(&self) -> bool {
        let stem = self.cmd.file_stem().unwrap_or_default().to_string_lossy();
        self.name.strip_prefix(&*stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
    }

    pub fn sets_option(&self, name: &str) -> bool {
        self.options.iter().any(|(set, _)| set.eq_ignore_ascii_case(name))
    }

    /// Whether the user tells the engine the rules, as a variant that the arena cannot check.
    pub fn names_variant(&self) -> bool {
        self.sets_option("UCI_Variant")
    }
}

/// The name of UCI or UGI is the handshake command, and starts those of `uciok` and `ucinewgame`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Protocol {
    #[default]
    Uci,
    Ugi,
    /// A Python file with an agent for Kaggle's ConnectX.
    Kaggle,
    /// A bot for CodinGame's Connect 4.
    Codingame,
}

impl Protocol {
    /// For a competition's protocol, its time for each move and its overage.
    pub fn competition_times(self) -> Option<(Millis, Millis)> {
        let millis = |count| Millis(Duration::from_millis(count));
        match self {
            Protocol::Uci | Protocol::Ugi => None,
            Protocol::Kaggle => Some((millis(2000), millis(60_000))),
            Protocol::Codingame => Some((millis(100), millis(900))),
        }
    }

    /// Whether its players are only shown boards, and take no commands.
    pub fn is_competition(self) -> bool {
        self.competition_times().is_some()
    }
}

/// How moves are written for an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoveStyle {
    Digits,
    Letters,
    /// Fairy-Stockfish's `P@d1`.
    Drops,
}

/// What ends a search, and how long the arena waits for that.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub tc: Option<TimeControl>,
    /// `tc=inf`: a move may take as long as its depth or its nodes need.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub tc_inf: bool,
    #[serde(rename = "st_ms")]
    pub st: Option<Millis>,
    /// The time that a game's moves may take beyond their own. On CodinGame only the first may.
    #[serde(rename = "overage_ms")]
    pub overage: Option<Millis>,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    #[serde(rename = "timemargin_ms")]
    pub timemargin: Option<Millis>,
    #[serde(rename = "timeout_ms")]
    pub timeout: Option<Millis>,
}

impl Limits {
    /// The limits on a search as keys, such as `tc=2+0.02 depth=8`. Empty if there are none.
    pub fn describe(&self) -> String {
        self.keys().map(|(key, value)| format!("{key}={value}")).join(" ")
    }

    fn keys(&self) -> impl Iterator<Item = (&'static str, String)> {
        let keys = [
            ("tc", self.tc.map(|tc| tc.to_string())),
            ("tc", self.tc_inf.then(|| "inf".to_owned())),
            ("st", self.st.map(|st| st.to_string())),
            ("depth", self.depth.map(|depth| depth.to_string())),
            ("nodes", self.nodes.map(|nodes| nodes.to_string())),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    pub fn is_unlimited(&self) -> bool {
        Limits { tc_inf: false, ..*self }.describe().is_empty()
    }

    /// How far a move may overrun its time.
    pub fn margin(&self) -> Duration {
        let default = if self.st.is_some() { DEFAULT_MOVE_TIME_MARGIN } else { Duration::ZERO };
        self.timemargin.map_or(default, |margin| margin.0)
    }

    /// The longest wait for a reply that no clock governs.
    pub fn patience(&self) -> Duration {
        self.timeout.map_or(DEFAULT_TIMEOUT, |timeout| timeout.0)
    }

    /// The longest wait for a move that no clock governs.
    pub fn untimed_patience(&self) -> Duration {
        if self.tc_inf && self.timeout.is_none() { Millis::LONGEST.0 } else { self.patience() }
    }
}

/// `name`, or if that is taken, the first of `name#2`, `name#3` and so on that is not.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut copies) = (name.to_owned(), 1);
    while is_taken(&free) {
        copies += 1;
        free = format!("{name}#{copies}");
    }
    free
}
