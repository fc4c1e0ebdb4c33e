//! The options that `setoption` changes: their names, their ranges and what they set.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use strum::VariantArray;

use super::error::Error;
use crate::board::{Notation, Rules};
use crate::book::{Book, Books};
use crate::engine::{Level, Options, StrategyKind};
use crate::network::{Network, Networks};
use crate::prove::ProofTree;
use crate::system::HashSize;
use crate::system::files::{Asset, Choice};

const LONGEST_OVERHEAD_MS: u64 = 60_000;
/// The largest seed that is announced, since front ends keep such numbers in 32 bits.
const LARGEST_ANNOUNCED_SEED: i32 = i32::MAX;
/// The value of `BookFile` and `EvalFile` that names no file.
const EMBEDDED: &str = "embedded";
/// How front ends send a string that has been cleared.
const CLEARED: [&str; 2] = ["", "<empty>"];
const NOTATIONS: [(&str, Option<Notation>); 4] = [
    ("auto", None),
    ("digits", Some(Notation::Digits)),
    ("letters", Some(Notation::Letters)),
    ("zero-based", Some(Notation::ZeroBased)),
];

/// The options that the engine does not hold.
#[derive(Clone)]
pub struct Settings {
    /// `None` leaves it to the board and the dialect.
    pub notation: Option<Notation>,
    pub ponder: bool,
    /// The files that were named, which are remembered while they are switched off.
    book: Option<Book>,
    network: Option<Network>,
}

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
pub enum Setting {
    Hash,
    Threads,
    Width,
    Height,
    Size,
    Connect,
    Diagonals,
    Strategy,
    Level,
    UseBook,
    /// What UCI calls `UseBook`.
    OwnBook,
    BookFile,
    UseNetwork,
    EvalFile,
    ProofFile,
    MultiPV,
    MoveOverhead,
    Seed,
    Notation,
    Ponder,
    #[strum(serialize = "Clear Hash")]
    ClearHash,
    /// Front ends send this unasked. Here the command tells whether a search is analysis.
    #[strum(serialize = "UCI_AnalyseMode")]
    AnalyseMode,
}

impl Settings {
    /// The settings that start with the options of `engine`.
    pub fn new(engine: &Options, notation: Option<Notation>) -> Settings {
        let (book, network) = (engine.books.named().cloned(), engine.networks.named().cloned());
        Settings { notation, ponder: false, book, network }
    }
}

impl Setting {
    /// Finds an option by name, ignoring case and spaces.
    pub fn named(name: &str) -> Result<Setting, Error> {
        let joined = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        let wanted = joined(name);
        let found = Setting::VARIANTS.iter().copied().find(|it| joined(it.name()) == wanted);
        found.ok_or_else(|| Error::UnknownOption(name.into()))
    }

    /// The `option` lines of the handshake, for a session that starts with these.
    pub fn announce_all(engine: &Options, rules: Rules, settings: &Settings) -> String {
        Setting::VARIANTS.iter().map(|it| it.announce(engine, rules, settings) + "\n").collect()
    }

    fn announce(self, engine: &Options, rules: Rules, settings: &Settings) -> String {
        let side = |default| spin(default, Rules::MIN_SIDE, Rules::MAX_SIDE);
        let kind = match self {
            Setting::Hash => spin(engine.hash, 1, HashSize::MAX),
            Setting::Threads => spin(engine.threads, 1, Options::MOST_THREADS),
            Setting::Width => side(rules.width()),
            Setting::Height => side(rules.height()),
            Setting::Size => format!("string default {}x{}", rules.width(), rules.height()),
            Setting::Connect => {
                spin(rules.line_length(), Rules::MIN_LINE_LENGTH, Rules::MAX_LINE_LENGTH)
            }
            Setting::Diagonals => format!("check default {}", rules.diagonals()),
            Setting::Strategy => combo(engine.strategy.name(), &StrategyKind::names()),
            Setting::Level => spin(engine.level, Level::MIN, Level::MAX),
            Setting::UseBook | Setting::OwnBook => {
                format!("check default {}", engine.books != Books::None)
            }
            Setting::BookFile => file(&engine.books),
            Setting::UseNetwork => format!("check default {}", engine.networks != Networks::None),
            Setting::EvalFile => file(&engine.networks),
            Setting::ProofFile => {
                let path = engine.proof.as_ref().map_or(Path::new(CLEARED[1]), ProofTree::path);
                format!("string default {}", path.display())
            }
            Setting::MultiPV => spin(engine.multi_pv, 1, Rules::MAX_SIDE),
            Setting::MoveOverhead => spin(engine.move_overhead.as_millis(), 0, LONGEST_OVERHEAD_MS),
            Setting::Seed => spin(engine.seed, 0, LARGEST_ANNOUNCED_SEED),
            Setting::Notation => {
                let default = NOTATIONS.iter().find(|(_, notation)| *notation == settings.notation);
                combo(default.unwrap_or(&NOTATIONS[0]).0, &NOTATIONS.map(|(name, _)| name))
            }
            Setting::Ponder | Setting::AnalyseMode => "check default false".into(),
            Setting::ClearHash => "button".into(),
        };
        format!("option name {} type {kind}", self.name())
    }

    /// Reads `value` into whichever of the others holds this option.
    pub fn set(
        self,
        value: &str,
        engine: &mut Options,
        rules: &mut Rules,
        settings: &mut Settings,
    ) -> Result<(), Error> {
        let Settings { notation, ponder, book, network } = settings;
        let value = OptionValue { setting: self, text: value };
        let side = || value.number(Rules::MIN_SIDE, Rules::MAX_SIDE);
        match self {
            Setting::Hash => {
                engine.hash = HashSize::from_mib(value.number(1, HashSize::MAX.mib())?)?
            }
            Setting::Threads => engine.threads = value.count(Options::MOST_THREADS)?,
            Setting::Width => *rules = rules.resized(side()?, rules.height())?,
            Setting::Height => *rules = rules.resized(rules.width(), side()?)?,
            Setting::Size => {
                let size: Rules = value.text.parse()?;
                *rules = rules.resized(size.width(), size.height())?;
            }
            Setting::Connect => {
                let length = value.number(Rules::MIN_LINE_LENGTH, Rules::MAX_LINE_LENGTH)?;
                *rules = rules.with_line_length(length)?;
            }
            Setting::Diagonals => *rules = rules.with_diagonals(value.flag()?),
            Setting::Strategy => {
                engine.strategy =
                    value.choice(StrategyKind::ALL.iter().map(|&it| (it.name(), it)))?;
            }
            Setting::Level => engine.level = value.number(Level::MIN, Level::MAX)?,
            Setting::UseBook | Setting::OwnBook => engine.books = value.switch(book)?,
            Setting::BookFile => value.name_file(*rules, book, &mut engine.books)?,
            Setting::UseNetwork => engine.networks = value.switch(network)?,
            Setting::EvalFile => value.name_file(*rules, network, &mut engine.networks)?,
            Setting::ProofFile => {
                let is_file = !CLEARED.contains(&value.text);
                engine.proof = is_file.then(|| ProofTree::open(value.text)).transpose()?;
                engine.proof.iter().try_for_each(|proof| proof.ensure_rules(*rules))?;
            }
            Setting::MultiPV => engine.multi_pv = value.count(Rules::MAX_SIDE)?,
            Setting::MoveOverhead => {
                engine.move_overhead = Duration::from_millis(value.number(0, LONGEST_OVERHEAD_MS)?);
            }
            Setting::Seed => engine.seed = value.number(0, u64::MAX)?,
            Setting::Notation => *notation = value.choice(NOTATIONS.into_iter())?,
            Setting::Ponder => *ponder = value.flag()?,
            Setting::AnalyseMode => _ = value.flag()?,
            // The session empties the tables. Some front ends give a button a value.
            Setting::ClearHash => {}
        }
        Ok(())
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

fn file(choice: &impl Choice) -> String {
    let path = choice.named().map_or(Path::new(EMBEDDED), |named| named.origin().0);
    format!("string default {}", path.display())
}

fn spin(default: impl Display, min: impl Display, max: impl Display) -> String {
    format!("spin default {default} min {min} max {max}")
}

fn combo(default: &str, names: &[&str]) -> String {
    format!("combo default {default} var {}", names.join(" var "))
}

/// The text given for an option.
#[derive(Clone, Copy)]
struct OptionValue<'a> {
    setting: Setting,
    text: &'a str,
}

impl OptionValue<'_> {
    fn number<T: FromStr + PartialOrd + Display>(self, min: T, max: T) -> Result<T, Error> {
        let number = self.text.parse().ok().filter(|number| min <= *number && *number <= max);
        number.ok_or_else(|| self.error(&format!("a whole number from {min} to {max}")))
    }

    fn count(self, max: usize) -> Result<NonZeroUsize, Error> {
        Ok(NonZeroUsize::MIN.saturating_add(self.number(1, max)? - 1))
    }

    fn flag(self) -> Result<bool, Error> {
        self.choice([("true", true), ("false", false)].into_iter())
    }

    fn switch<C: Choice>(self, named: &Option<C::Asset>) -> Result<C, Error> {
        Ok(if self.flag()? { C::with(named.clone()) } else { C::NONE })
    }

    /// Loads a file as `named`, which is also put `in_use` unless that is switched off.
    fn name_file<C: Choice>(
        self,
        rules: Rules,
        named: &mut Option<C::Asset>,
        in_use: &mut C,
    ) -> Result<(), Error> {
        let is_file = !CLEARED.contains(&self.text) && !self.text.eq_ignore_ascii_case(EMBEDDED);
        *named = is_file.then(|| C::Asset::load(Path::new(self.text))).transpose()?;
        named.iter().try_for_each(|it| it.ensure_rules(rules))?;
        if *in_use != C::NONE {
            *in_use = C::with(named.clone());
        }
        Ok(())
    }

    fn choice<T>(
        self,
        choices: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, Error> {
        let chosen = choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(self.text));
        chosen.map(|(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.map(|(name, _)| name).collect();
            self.error(&format!("one of {}", names.join(", ")))
        })
    }

    fn error(self, expected: &str) -> Error {
        match self.text {
            "" => Error::missing(self.setting.name(), expected),
            text => Error::bad_value(self.setting.name(), text, expected),
        }
    }
}
