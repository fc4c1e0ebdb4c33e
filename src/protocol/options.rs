//! The options that `setoption` changes, each with its name, its values and its handler.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use super::error::Error;
use super::values::{Values, button, check, combo, spin, string};
use crate::board::{Notation, Rules, SwapRule};
use crate::book::{Book, Books};
use crate::engine::{Engine, Level, Options, StrategyKind};
use crate::formats::Conventions;
use crate::network::{Network, Networks};
use crate::prove::ProofTree;
use crate::system::HashSize;
use crate::system::files::{Asset, Choice};

const LONGEST_OVERHEAD_MS: u64 = 60_000;
/// The value of `BookFile` and `EvalFile` that names no file.
const EMBEDDED: &str = "embedded";
/// How front ends send a string that has been cleared.
const CLEARED: [&str; 2] = ["", "<empty>"];
const SWAP_RULES: [(&str, SwapRule); 3] =
    [("0", SwapRule::None), ("1", SwapRule::One), ("3", SwapRule::Three)];
const NOTATIONS: [(&str, Option<Notation>); 4] = [
    ("auto", None),
    ("digits", Some(Notation::Digits)),
    ("letters", Some(Notation::Letters)),
    ("zero-based", Some(Notation::ZeroBased)),
];

/// All that options set. A handler changes a copy, so one that fails changes nothing.
#[derive(Clone)]
pub struct Settings {
    pub engine: Options,
    pub rules: Rules,
    pub swap_rule: SwapRule,
    /// `None` leaves it to the board and the dialect.
    pub notation: Option<Notation>,
    pub ponder: bool,
    /// What the engine is to do now, even if the option has only repeated its value.
    pub effect: Option<fn(&mut Engine)>,
    /// The files that were named, which are remembered while they are switched off.
    book: Option<Book>,
    network: Option<Network>,
}

/// One option.
pub struct Setting {
    pub name: &'static str,
    /// What follows `type` in the handshake.
    pub announced: String,
    pub set: Handler,
}

type Handler = Box<dyn Fn(&mut Settings, &str) -> Result<(), Error>>;

impl Settings {
    pub fn new(engine: Options, conventions: Conventions) -> Settings {
        let Conventions { rules, swap_rule, zero_based, .. } = conventions;
        let (book, network) = (engine.books.named().cloned(), engine.networks.named().cloned());
        let notation = zero_based.then_some(Notation::ZeroBased);
        Settings { engine, rules, swap_rule, notation, ponder: false, effect: None, book, network }
    }

    /// Every option, with these settings as the defaults.
    pub fn options(&self) -> Vec<Setting> {
        let Settings { engine, rules, .. } = self;
        let side = |default| spin(default, Rules::MIN_SIDE, Rules::MAX_SIDE);
        let size = string(format!("{}x{}", rules.width(), rules.height()));
        let length = spin(rules.line_length(), Rules::MIN_LINE_LENGTH, Rules::MAX_LINE_LENGTH);
        let strategies = StrategyKind::ALL.iter().map(|&it| (it.name(), it)).collect();
        let use_book = |name| {
            option(name, check(engine.books != Books::None), |it, is_on| {
                it.engine.books = switched(is_on, &it.book)
            })
        };
        let proof = engine.proof.as_ref().map_or(Path::new(CLEARED[1]), ProofTree::path);
        let overhead = spin(engine.move_overhead.as_millis() as u64, 0, LONGEST_OVERHEAD_MS);
        // Front ends keep such numbers in 32 bits, so a smaller range is announced.
        let announced = spin(engine.seed, 0, i32::MAX as u64).announced;
        vec![
            option("Hash", spin(engine.hash, HashSize::MIN, HashSize::MAX), |it, size| {
                it.effect = (size == it.engine.hash).then_some(Engine::wipe_tables);
                it.engine.hash = size;
            }),
            option("Threads", count(engine.threads, Options::MOST_THREADS), |it, count| {
                it.engine.threads = count
            }),
            rule("Width", side(rules.width()), |it, width| Ok(it.resized(width, it.height())?)),
            rule("Height", side(rules.height()), |it, height| Ok(it.resized(it.width(), height)?)),
            rule("Size", size, |it, text| {
                let size: Rules = text.parse()?;
                Ok(it.resized(size.width(), size.height())?)
            }),
            rule("Connect", length, |it, length| Ok(it.with_line_length(length)?)),
            rule("Diagonals", check(rules.diagonals()), |it, win| Ok(it.with_diagonals(win))),
            option("Swap", combo(self.swap_rule, SWAP_RULES.into()), |it, rule| {
                it.swap_rule = rule
            }),
            option("Strategy", combo(engine.strategy, strategies), |it, strategy| {
                it.engine.strategy = strategy
            }),
            option("Level", spin(engine.level, Level::MIN, Level::MAX), |it, level| {
                it.engine.level = level
            }),
            use_book("UseBook"),
            // What UCI calls it.
            use_book("OwnBook"),
            fallible("BookFile", file(&engine.books), |it, path| {
                name_file(&path, it.rules, &mut it.book, &mut it.engine.books)
            }),
            option("UseNetwork", check(engine.networks != Networks::None), |it, is_on| {
                it.engine.networks = switched(is_on, &it.network)
            }),
            fallible("EvalFile", file(&engine.networks), |it, path| {
                name_file(&path, it.rules, &mut it.network, &mut it.engine.networks)
            }),
            fallible("ProofFile", string(proof.display()), |it, path| {
                let is_file = !CLEARED.contains(&path.as_str());
                it.engine.proof = is_file.then(|| ProofTree::open(path)).transpose()?;
                Ok(it.engine.proof.iter().try_for_each(|proof| proof.ensure_rules(it.rules))?)
            }),
            option("MultiPV", count(engine.multi_pv, Rules::MAX_SIDE), |it, count| {
                it.engine.multi_pv = count
            }),
            option("MoveOverhead", overhead, |it, ms| {
                it.engine.move_overhead = Duration::from_millis(ms)
            }),
            option("Seed", Values { announced, ..spin(engine.seed, 0, u64::MAX) }, |it, seed| {
                it.effect = Some(Engine::reseed);
                it.engine.seed = seed;
            }),
            option("Notation", combo(self.notation, NOTATIONS.into()), |it, notation| {
                it.notation = notation
            }),
            option("Ponder", check(self.ponder), |it, is_on| it.ponder = is_on),
            option("Clear Hash", button(), |it, _| it.effect = Some(Engine::wipe_tables)),
            // Front ends send this unasked. Here the command tells whether a search is analysis.
            option("UCI_AnalyseMode", check(false), |_, _| {}),
        ]
    }
}

/// Finds an option by name, ignoring case and spaces.
pub fn find<'a>(options: &'a [Setting], name: &str) -> Result<&'a Setting, Error> {
    let joined = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
    let wanted = joined(name);
    let found = options.iter().find(|it| joined(it.name) == wanted);
    found.ok_or_else(|| Error::UnknownOption(name.into()))
}

/// An option whose handler may refuse a value.
fn fallible<T: 'static>(
    name: &'static str,
    Values { announced, expected, read }: Values<T>,
    handle: impl Fn(&mut Settings, T) -> Result<(), Error> + 'static,
) -> Setting {
    let set: Handler = Box::new(move |settings, text| match read(text) {
        Some(value) => handle(settings, value),
        None if text.is_empty() => Err(Error::missing(name, &expected)),
        None => Err(Error::bad_value(name, text, &expected)),
    });
    Setting { name, announced, set }
}

fn option<T: 'static>(name: &'static str, values: Values<T>, set: fn(&mut Settings, T)) -> Setting {
    fallible(name, values, move |settings, value| {
        set(settings, value);
        Ok(())
    })
}

fn rule<T: 'static>(
    name: &'static str,
    values: Values<T>,
    change: fn(Rules, T) -> Result<Rules, Error>,
) -> Setting {
    fallible(name, values, move |it, value| change(it.rules, value).map(|rules| it.rules = rules))
}

fn count(default: NonZeroUsize, most: usize) -> Values<NonZeroUsize> {
    spin(default, NonZeroUsize::MIN, NonZeroUsize::MIN.saturating_add(most - 1))
}

fn file(choice: &impl Choice) -> Values<String> {
    string(choice.named().map_or(Path::new(EMBEDDED), |named| named.origin().0).display())
}

fn switched<C: Choice>(is_on: bool, named: &Option<C::Asset>) -> C {
    if is_on { C::with(named.clone()) } else { C::NONE }
}

/// Loads a file as `named`, which is also put `in_use` unless that is switched off.
fn name_file<C: Choice>(
    path: &str,
    rules: Rules,
    named: &mut Option<C::Asset>,
    in_use: &mut C,
) -> Result<(), Error> {
    let is_file = !CLEARED.contains(&path) && !path.eq_ignore_ascii_case(EMBEDDED);
    *named = is_file.then(|| C::Asset::load(Path::new(path))).transpose()?;
    *in_use = switched(*in_use != C::NONE, named);
    Ok(named.iter().try_for_each(|it| it.ensure_rules(rules))?)
}
