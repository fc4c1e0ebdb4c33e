//! The options that `setoption` changes: their names, their ranges and what they set.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use super::error::Error;
use crate::board::{Notation, Rules};
use crate::book::{Book, Books};
use crate::engine::Options;
use crate::network::{Network, Networks};
use crate::strategy::{Level, StrategyKind};
use crate::table::HashSize;

const LONGEST_OVERHEAD_MS: u64 = 60_000;
/// The largest seed that is announced, since front ends keep such numbers in 32 bits.
const LARGEST_ANNOUNCED_SEED: i32 = i32::MAX;
/// The value of `BookFile` and `EvalFile` that names no file.
const EMBEDDED: &str = "embedded";
/// How front ends send a string that has been cleared.
const CLEARED: [&str; 2] = ["", "<empty>"];
const NOTATIONS: [(&str, Option<Notation>); 3] =
    [("auto", None), ("digits", Some(Notation::Digits)), ("letters", Some(Notation::Letters))];

/// The value of every option.
#[derive(Clone)]
pub struct Settings {
    pub engine: Options,
    pub rules: Rules,
    /// `None` leaves it to the board and the dialect.
    pub notation: Option<Notation>,
    pub ponder: bool,
    /// The books that `engine` has whenever `UseBook` is on.
    pub books: Books,
    /// The networks that `engine` has whenever `UseNetwork` is on.
    pub networks: Networks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Hash,
    Threads,
    Width,
    Height,
    Size,
    Diagonals,
    Strategy,
    Level,
    UseBook,
    BookFile,
    UseNetwork,
    EvalFile,
    MultiPV,
    MoveOverhead,
    Seed,
    Notation,
    Ponder,
}

impl Settings {
    /// The settings that start with `engine` and `rules`.
    pub fn new(engine: Options, rules: Rules) -> Settings {
        let books = Some(engine.books.clone()).filter(|it| *it != Books::None);
        let networks = Some(engine.networks.clone()).filter(|it| *it != Networks::None);
        Settings {
            engine,
            rules,
            notation: None,
            ponder: false,
            books: books.unwrap_or(Books::Embedded),
            networks: networks.unwrap_or(Networks::Embedded),
        }
    }
}

impl Setting {
    pub const ALL: [Setting; 17] = [
        Setting::Hash,
        Setting::Threads,
        Setting::Width,
        Setting::Height,
        Setting::Size,
        Setting::Diagonals,
        Setting::Strategy,
        Setting::Level,
        Setting::UseBook,
        Setting::BookFile,
        Setting::UseNetwork,
        Setting::EvalFile,
        Setting::MultiPV,
        Setting::MoveOverhead,
        Setting::Seed,
        Setting::Notation,
        Setting::Ponder,
    ];

    /// Finds an option by name, ignoring case and spaces.
    pub fn named(name: &str) -> Result<Setting, Error> {
        let joined: String = name.split_whitespace().collect();
        if joined.eq_ignore_ascii_case("OwnBook") {
            return Ok(Setting::UseBook);
        }
        let found = Setting::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&joined));
        found.ok_or_else(|| Error::UnknownOption(name.into()))
    }

    /// The `option` line of the handshake.
    pub fn announce(self, defaults: &Settings) -> String {
        let Settings { engine, rules, .. } = defaults;
        let side = |default| spin(default, Rules::MIN_SIDE, Rules::MAX_SIDE);
        let kind = match self {
            Setting::Hash => spin(engine.hash, 1, HashSize::MAX),
            Setting::Threads => spin(engine.threads, 1, Options::MOST_THREADS),
            Setting::Width => side(rules.width()),
            Setting::Height => side(rules.height()),
            Setting::Size => format!("string default {}", rules.with_diagonals(true)),
            Setting::Diagonals => format!("check default {}", rules.diagonals()),
            Setting::Strategy => combo(engine.strategy.name(), &StrategyKind::names()),
            Setting::Level => spin(engine.level, Level::MIN, Level::MAX),
            Setting::UseBook => format!("check default {}", engine.books != Books::None),
            Setting::BookFile => match &defaults.books {
                Books::Custom(book) => format!("string default {}", book.path().display()),
                _ => format!("string default {EMBEDDED}"),
            },
            Setting::UseNetwork => format!("check default {}", engine.networks != Networks::None),
            Setting::EvalFile => match &defaults.networks {
                Networks::Custom(network) => format!("string default {}", network.path().display()),
                _ => format!("string default {EMBEDDED}"),
            },
            Setting::MultiPV => spin(engine.multi_pv, 1, Rules::MAX_SIDE),
            Setting::MoveOverhead => spin(engine.move_overhead.as_millis(), 0, LONGEST_OVERHEAD_MS),
            Setting::Seed => spin(engine.seed, 0, LARGEST_ANNOUNCED_SEED),
            Setting::Notation => combo(NOTATIONS[0].0, &NOTATIONS.map(|(name, _)| name)),
            Setting::Ponder => format!("check default {}", defaults.ponder),
        };
        format!("option name {} type {kind}", self.name())
    }

    /// Reads `value` into `settings`.
    pub fn set(self, settings: &mut Settings, value: &str) -> Result<(), Error> {
        let Settings { engine, rules, notation, ponder, books, networks } = settings;
        let value = Value { setting: self, text: value };
        let side = || value.number(Rules::MIN_SIDE, Rules::MAX_SIDE);
        let resized = |size: Rules| size.with_diagonals(rules.diagonals());
        match self {
            Setting::Hash => {
                engine.hash = HashSize::from_mib(value.number(1, HashSize::MAX.mib())?)?
            }
            Setting::Threads => engine.threads = value.count(Options::MOST_THREADS)?,
            Setting::Width => *rules = resized(Rules::new(side()?, rules.height())?),
            Setting::Height => *rules = resized(Rules::new(rules.width(), side()?)?),
            Setting::Size => *rules = resized(value.text.parse()?),
            Setting::Diagonals => *rules = rules.with_diagonals(value.flag()?),
            Setting::Strategy => {
                engine.strategy =
                    value.choice(StrategyKind::ALL.iter().map(|&it| (it.name(), it)))?;
            }
            Setting::Level => engine.level = value.number(Level::MIN, Level::MAX)?,
            Setting::UseBook => {
                engine.books = if value.flag()? { books.clone() } else { Books::None }
            }
            Setting::BookFile => {
                *books = value.books(*rules)?;
                if engine.books != Books::None {
                    engine.books = books.clone();
                }
            }
            Setting::UseNetwork => {
                engine.networks = if value.flag()? { networks.clone() } else { Networks::None }
            }
            Setting::EvalFile => {
                *networks = value.networks(*rules)?;
                if engine.networks != Networks::None {
                    engine.networks = networks.clone();
                }
            }
            Setting::MultiPV => engine.multi_pv = value.count(Rules::MAX_SIDE)?,
            Setting::MoveOverhead => {
                engine.move_overhead = Duration::from_millis(value.number(0, LONGEST_OVERHEAD_MS)?);
            }
            Setting::Seed => engine.seed = value.number(0, u64::MAX)?,
            Setting::Notation => *notation = value.choice(NOTATIONS.into_iter())?,
            Setting::Ponder => *ponder = value.flag()?,
        }
        Ok(())
    }

    fn name(self) -> String {
        format!("{self:?}")
    }
}

fn spin(default: impl Display, min: impl Display, max: impl Display) -> String {
    format!("spin default {default} min {min} max {max}")
}

fn combo(default: &str, names: &[&str]) -> String {
    format!("combo default {default} var {}", names.join(" var "))
}

/// The text given for an option.
#[derive(Clone, Copy)]
struct Value<'a> {
    setting: Setting,
    text: &'a str,
}

impl Value<'_> {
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

    fn books(self, rules: Rules) -> Result<Books, Error> {
        if self.names_no_file() {
            return Ok(Books::Embedded);
        }
        let book = Book::open(self.text)?;
        book.ensure_rules(rules)?;
        Ok(Books::Custom(book))
    }

    fn networks(self, rules: Rules) -> Result<Networks, Error> {
        if self.names_no_file() {
            return Ok(Networks::Embedded);
        }
        let network = Network::open(self.text)?;
        network.ensure_rules(rules)?;
        Ok(Networks::Custom(network))
    }

    fn names_no_file(self) -> bool {
        CLEARED.contains(&self.text) || self.text.eq_ignore_ascii_case(EMBEDDED)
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
            "" => Error::missing(&self.setting.name(), expected),
            text => Error::bad_value(&self.setting.name(), text, expected),
        }
    }
}
