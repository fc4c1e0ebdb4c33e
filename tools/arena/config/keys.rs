//! Reads the `key=value` words that describe engines and tests.

use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::{EngineConfig, Limits, Millis, Protocol, TimeControl};
use crate::arena::process::FOURFOLD;
use crate::arena::stats::{Model, Sprt};

const ENGINE_KEYS: &str = "cmd, args, arg, dir, name, proto, notation, option.NAME, level, tc, st, depth, plies, nodes, overage, timemargin, timeout, restart, initstr, stderr";
/// The keys of cutechess-cli that take no value, and so look like bare names.
const FOREIGN_SWITCHES: [&str; 4] = ["debug", "ponder", "trust", "whitepov"];
/// The starts of the keys that only a command can pass on.
const COMMAND_KEYS: [&str; 8] =
    ["tc=", "depth=", "plies=", "nodes=", "level=", "option.", "notation=", "initstr="];
const DEFAULT_ERROR_RATE: f64 = 0.05;

/// The engine that `own` keys describe, with `shared` keys for whatever they leave open.
pub fn parse_engine(shared: &[String], own: &[String]) -> anyhow::Result<EngineConfig> {
    let config = read_keys(shared, own)?;
    let Some((st, overage)) = config.proto.competition_times() else { return Ok(config) };
    let needs_commands = |word: &&String| COMMAND_KEYS.iter().any(|key| word.starts_with(key));
    if let Some(word) = own.iter().find(needs_commands) {
        bail!("{word}: proto={} cannot pass that on; its limits are st and overage", config.proto);
    }
    let shared: Vec<String> = shared.iter().filter(|it| !needs_commands(it)).cloned().collect();
    let mut config = read_keys(&shared, own)?;
    config.limits.st.get_or_insert(st);
    config.limits.overage.get_or_insert(overage);
    // A bot cannot be told that a game has ended.
    config.restart |= config.proto == Protocol::Codingame;
    Ok(config)
}

fn read_keys(shared: &[String], own: &[String]) -> anyhow::Result<EngineConfig> {
    let mut config = EngineConfig::default();
    for words in [shared, own] {
        let (tc, st) = (values(words, "tc=").last(), values(words, "st=").last());
        let has_clock = tc.is_some_and(|tc| !TimeControl::is_infinite(tc));
        ensure!(!(has_clock && st.is_some()), "tc and st exclude each other: give one of them");
        if tc.or(st).is_some() {
            config.limits = Limits { tc: None, tc_inf: false, st: None, ..config.limits };
        }
        for_each_key(words, |key, value| set_engine_key(&mut config, key, value))?;
    }
    // These add up. A player's own come first, as they may name the script that takes the others.
    for words in [own, shared] {
        config.args.extend(values(words, "arg=").map(str::to_owned));
        let lines = values(words, "initstr=").flat_map(|text| text.split("\\n"));
        config.initstr.extend(lines.filter(|line| !line.is_empty()).map(str::to_owned));
    }
    let file_name = config.cmd.file_stem().context("an engine needs cmd=PATH")?;
    if config.name.is_empty() {
        config.name = file_name.to_string_lossy().into_owned();
    }
    Ok(config)
}

/// Whether `word` has the form of a strategy with its keys, and not of a path or a key.
pub fn is_strategy(word: &str) -> bool {
    let name = word.split(':').next().unwrap_or(word);
    let is_name = name.chars().all(|character| character.is_ascii_alphanumeric());
    !name.is_empty() && is_name && !FOREIGN_SWITCHES.contains(&word)
}

/// The engine keys that a bare name such as `best:level=3,depth=8` stands for.
pub fn strategy_keys(word: &str) -> Vec<String> {
    let (strategy, keys) = word.split_once(':').unwrap_or((word, ""));
    let mut words = vec![
        format!("cmd={FOURFOLD}"),
        format!("name={word}"),
        format!("option.Strategy={strategy}"),
    ];
    words.extend(keys.split(',').filter(|key| !key.is_empty()).map(str::to_owned));
    words
}

pub fn parse_sprt(words: &[String]) -> anyhow::Result<Sprt> {
    let (mut elo0, mut elo1) = (None, None);
    let (mut alpha, mut beta, mut model) =
        (DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE, Model::Normalized);
    for_each_key(words, |key, value| {
        match key {
            "elo0" => elo0 = Some(value.parse()?),
            "elo1" => elo1 = Some(value.parse()?),
            "alpha" => alpha = value.parse()?,
            "beta" => beta = value.parse()?,
            "model" => {
                model = value.parse().ok().context("the models are normalized and logistic")?
            }
            _ => bail!("no such key; the keys are elo0, elo1, alpha, beta, model"),
        }
        Ok(())
    })?;
    let (elo0, elo1) = elo0.zip(elo1).context("give both elo0 and elo1")?;
    Ok(Sprt { elo0, elo1, alpha, beta, model })
}

/// What follows `start` in each of the `words` that have it.
fn values<'a>(words: &'a [String], start: &'a str) -> impl Iterator<Item = &'a str> {
    words.iter().filter_map(move |word| word.strip_prefix(start))
}

fn for_each_key(
    words: &[String],
    mut set: impl FnMut(&str, &str) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for word in words {
        // A line break would let a value smuggle a command to the engine.
        ensure!(!word.contains(char::is_control), "{word:?} contains a control character");
        ensure!(!FOREIGN_SWITCHES.contains(&word.as_str()), "the arena has no key {word}");
        let (key, value) =
            word.split_once('=').with_context(|| format!("{word:?} is not KEY=VALUE"))?;
        set(key, value).with_context(|| word.clone())?;
    }
    Ok(())
}

fn set_engine_key(config: &mut EngineConfig, key: &str, value: &str) -> anyhow::Result<()> {
    const WHOLE: &str = "expected a whole number above 0";
    const NOTATIONS: &str = "the notations are digits, letters and drops";
    let limits = &mut config.limits;
    match (key, value) {
        ("cmd", _) => config.cmd = value.into(),
        ("args", _) => config.args = shlex::split(value).context("a quote is not closed")?,
        ("arg" | "initstr", _) => {}
        ("restart", "on") => config.restart = true,
        ("restart", "off" | "auto") => config.restart = false,
        ("restart", _) => bail!("the modes are on, off and auto"),
        ("dir", _) => config.dir = Some(value.into()),
        ("stderr", _) => config.stderr = (!value.is_empty()).then(|| value.into()),
        ("name", _) => config.name = value.to_owned(),
        ("proto", _) => {
            config.proto =
                value.parse().ok().context("the protocols are uci, ugi, kaggle and codingame")?
        }
        ("notation", _) => config.notation = Some(value.parse().ok().context(NOTATIONS)?),
        ("tc", _) if TimeControl::is_infinite(value) => (limits.tc, limits.tc_inf) = (None, true),
        ("tc", _) => (limits.tc, limits.tc_inf) = (Some(value.parse()?), false),
        ("st", _) => limits.st = Some(at_least_a_millisecond(value)?),
        ("depth" | "plies", _) => limits.depth = Some(value.parse().ok().context(WHOLE)?),
        ("nodes", _) => limits.nodes = Some(value.parse().ok().context(WHOLE)?),
        ("timemargin", _) => {
            limits.timemargin = Some(Millis::parse(value, Duration::from_millis(1))?)
        }
        ("overage", _) => limits.overage = Some(Millis::parse_seconds(value)?),
        ("timeout", _) => limits.timeout = Some(at_least_a_millisecond(value)?),
        ("level", _) => set_option(config, "Level", value),
        _ => match key.strip_prefix("option.") {
            Some(name) => set_option(config, name, value),
            None => bail!("no such key; the keys are {ENGINE_KEYS}"),
        },
    }
    Ok(())
}

/// A new value keeps the old one's place, because some options only work after others.
fn set_option(config: &mut EngineConfig, name: &str, value: &str) {
    match config.options.iter_mut().find(|(set, _)| set.eq_ignore_ascii_case(name)) {
        Some((_, old)) => *old = value.to_owned(),
        None => config.options.push((name.to_owned(), value.to_owned())),
    }
}

fn at_least_a_millisecond(seconds: &str) -> anyhow::Result<Millis> {
    let time = Millis::parse_seconds(seconds)?;
    ensure!(time.0 >= Duration::from_millis(1), "expected at least 0.001 seconds");
    Ok(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        text.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn own_keys_beat_shared_ones() {
        let shared = words("tc=1+0.1 depth=9 option.Hash=16 option.Threads=2");
        let config = parse_engine(&shared, &words("cmd=bin/c4 st=0.5 option.hash=1")).unwrap();
        assert_eq!(config.name, "c4");
        assert_eq!(config.limits.describe(), "st=0.5 depth=9");
        assert_eq!(config.options, [("Hash".into(), "1".into()), ("Threads".into(), "2".into())]);
    }

    #[test]
    fn a_bare_name_carries_keys() {
        let config = parse_engine(&[], &strategy_keys("best:level=3,tc=1:30")).unwrap();
        assert_eq!(config.name, "best:level=3,tc=1:30");
        assert_eq!(config.limits.describe(), "tc=90+0");
        assert_eq!(
            config.options,
            [("Strategy".into(), "best".into()), ("Level".into(), "3".into())]
        );
    }
}
