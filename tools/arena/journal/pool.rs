//! Opens separate runs, and works out which of their players are the same.

use std::path::{Path, PathBuf};

use ahash::AHashSet;
use anyhow::ensure;
use itertools::Itertools;

use super::{Entrant, Journal};
use crate::arena::config::{EngineConfig, free_name};

/// The work of fitting ratings grows with the fourth power of this.
const MOST_PLAYERS: usize = 200;
/// Keys that say how a player is spoken to, and not how it plays.
const PROTOCOL_KEYS: [&str; 5] = ["proto", "notation", "restart", "timemargin", "timeout"];

/// Runs under the same rules. Each player has one name in all of them.
pub struct Pool {
    pub engines: Vec<EngineConfig>,
    /// Each journal, with the places of its players in `engines`.
    pub runs: Vec<(Journal, Vec<usize>)>,
    /// Doubts about who is who.
    pub warnings: Vec<String>,
}

/// The players so far, each as its first run had it.
struct Roster<'a> {
    players: Vec<(Entrant<'a>, &'a Path)>,
    engines: Vec<EngineConfig>,
    /// The names in all the journals, which no namesake may be given.
    reserved: AHashSet<&'a str>,
    warnings: Vec<String>,
}

impl Pool {
    pub fn open(paths: &[PathBuf]) -> anyhow::Result<Pool> {
        let journals: Vec<Journal> = paths.iter().map(|path| Journal::open(path)).try_collect()?;
        let games = journals.iter().map(|it| (it.path(), it.header.tournament.game()));
        for ((path, rules), (other_path, other_rules)) in games.tuple_windows() {
            let [path, other_path] = [path, other_path].map(Path::display);
            ensure!(
                rules == other_rules,
                "{path} plays {rules} and {other_path} plays {other_rules}, but a pool has one game"
            );
        }

        let names = journals.iter().flat_map(|it| it.header.entrants()).map(|it| &*it.config.name);
        let reserved = names.collect();
        let mut roster = Roster { players: vec![], engines: vec![], reserved, warnings: vec![] };
        let mut places = Vec::new();
        for journal in &journals {
            let entrants = journal.header.entrants();
            places.push(entrants.map(|it| roster.place(it, journal.path())).collect::<Vec<_>>());
            let players = roster.engines.len();
            ensure!(players <= MOST_PLAYERS, "a pool has at most {MOST_PLAYERS} players");
        }

        let Roster { engines, warnings, .. } = roster;
        let mut runs: Vec<_> = journals.into_iter().zip(places).collect();
        for (journal, places) in &mut runs {
            journal.rename_players(places.iter().map(|&place| engines[place].name.clone()));
        }
        Ok(Pool { engines, runs, warnings })
    }
}

impl<'a> Roster<'a> {
    /// The place of `entrant`, from the journal at `path`. It is added if it is new.
    fn place(&mut self, entrant: Entrant<'a>, path: &'a Path) -> usize {
        let name = &entrant.config.name;
        let mut namesake = None;
        for (place, &(known, known_path)) in self.players.iter().enumerate() {
            if known.config.name != *name {
                continue;
            }
            let Some(difference) = known.difference(entrant, &PROTOCOL_KEYS) else {
                let name = &self.engines[place].name;
                let warning = format!("{name} is rated as one player, but is several builds");
                if known.build != entrant.build && !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
                return place;
            };
            namesake.get_or_insert((known_path, difference));
        }

        let mut config = entrant.config.clone();
        if let Some((known_path, difference)) = namesake {
            config.name = free_name(name, |name| {
                self.reserved.contains(name) || self.engines.iter().any(|it| it.name == name)
            });
            let [known_path, path] = [known_path, path].map(Path::display);
            self.warnings.push(format!(
                "{name} of {known_path} and {name} of {path} have {difference}, so the second is rated as {}",
                config.name
            ));
        }
        self.players.push((entrant, path));
        self.engines.push(config);
        self.engines.len() - 1
    }
}
