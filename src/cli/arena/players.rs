//! The players of `arena run`, in the order in which the command line names them.

use std::num::NonZeroU64;

use anyhow::{Context, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use crate::arena::config::{EngineConfig, free_name, is_strategy, parse_engine, strategy_keys};
use crate::engine::StrategyKind;

/// The limit of a bare name that is given none. Nodes, unlike time, make a run repeatable.
const DEFAULT_NODES: NonZeroU64 = NonZeroU64::new(100_000).expect("not zero");

enum Entry {
    Strategy(String),
    Engine(Vec<String>),
}

/// Written out by hand, because derived arguments forget their grouping and their order.
pub struct Players {
    entries: Vec<Entry>,
    each: Vec<String>,
}

impl Players {
    pub fn configs(&self) -> anyhow::Result<Vec<EngineConfig>> {
        let mut configs: Vec<EngineConfig> = Vec::new();
        for entry in &self.entries {
            let mut config = self.config(entry)?;
            config.name = free_name(&config.name, |name| configs.iter().any(|it| it.name == name));
            configs.push(config);
        }
        Ok(configs)
    }

    /// One player: a bare name or a program, with `keys`.
    pub fn one(word: &str, keys: &[String]) -> Players {
        let is_bare =
            word.split(':').next().is_some_and(|name| name.parse::<StrategyKind>().is_ok());
        if is_bare {
            return Players {
                entries: vec![Entry::Strategy(word.to_owned())],
                each: keys.to_vec(),
            };
        }
        Players { entries: vec![Entry::Engine(program_keys(word, keys))], each: Vec::new() }
    }

    /// Whether a bare name comes first although there is an `--engine`.
    pub fn has_program_after_bare_name(&self) -> bool {
        let is_program = |entry: &Entry| matches!(entry, Entry::Engine(_));
        self.entries.iter().position(is_program).is_some_and(|place| place > 0)
    }

    fn config(&self, entry: &Entry) -> anyhow::Result<EngineConfig> {
        let own = if let Entry::Engine(keys) = entry { &keys[..] } else { &[] };
        if let Some(stray) = self.each.iter().chain(own).find(|word| is_strategy(word)) {
            anyhow::bail!("{stray:?} is not KEY=VALUE: put bare names before --engine and --each");
        }
        let Entry::Strategy(word) = entry else { return parse_engine(&self.each, own) };
        ensure!(
            is_strategy(word),
            "{word:?} is not a strategy: give a program as --engine cmd=PATH"
        );
        let strategy: StrategyKind = word.split(':').next().unwrap_or(word).parse()?;
        let keys = strategy_keys(word);
        ensure!(
            strategy == StrategyKind::Best || !keys.iter().any(|key| key.starts_with("level=")),
            "{word}: only best has levels"
        );
        let mut config = parse_engine(&self.each, &keys).with_context(|| word.clone())?;
        if config.limits.is_unlimited() {
            config.limits.nodes = Some(DEFAULT_NODES);
        }
        Ok(config)
    }
}

/// The keys of `program`, which may come with its `cmd=` or without.
pub fn program_keys(program: &str, keys: &[String]) -> Vec<String> {
    [&[format!("cmd={}", program.strip_prefix("cmd=").unwrap_or(program))], keys].concat()
}

impl clap::Args for Players {
    fn augment_args(command: Command) -> Command {
        let keys = |id| {
            Arg::new(id).long(id).value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append)
        };
        let strategies =
            Arg::new("strategies").value_name("STRATEGY[:KEY=VALUE,...]").action(ArgAction::Append);
        let names = StrategyKind::ALL.iter().map(|kind| kind.name()).join(", ");
        command
            .arg(strategies.help(format!("Players from fourfold: {names}")))
            .arg(keys("engine").help("A player that is any program"))
            .arg(keys("each").help("Keys for every player; a player's own keys win"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Players::augment_args(command)
    }
}

impl clap::FromArgMatches for Players {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Players, clap::Error> {
        let words = |id| matches.get_many::<String>(id).into_iter().flatten().cloned();
        let places = |id| matches.indices_of(id).into_iter().flatten();

        let mut entries: Vec<_> =
            places("strategies").map(Some).zip(words("strategies").map(Entry::Strategy)).collect();
        let mut key_places = places("engine");
        for keys in matches.get_occurrences::<String>("engine").into_iter().flatten() {
            let keys: Vec<String> = keys.cloned().collect();
            entries.push((key_places.by_ref().take(keys.len()).last(), Entry::Engine(keys)));
        }
        entries.sort_by_key(|&(place, _)| place);
        Ok(Players {
            entries: entries.into_iter().map(|(_, entry)| entry).collect(),
            each: words("each").collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Players::from_arg_matches(matches)?;
        Ok(())
    }
}
