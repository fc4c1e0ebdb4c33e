//! Opens the shards of one tournament.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde_json::json;

use super::{Entrant, Header, Journal};
use crate::arena::config::Tournament;

/// The journals at `paths`, which must be different shards of one tournament. Their players go by
/// the names that they have in the first.
pub fn open_shards(paths: &[PathBuf]) -> anyhow::Result<Vec<Journal>> {
    let mut journals: Vec<Journal> = Vec::new();
    for path in paths {
        let mut journal = Journal::open(path)?;
        // Sameness carries over, so only the first and a twin need a close look.
        let twin = journals.iter().find(|earlier| earlier.header.shard == journal.header.shard);
        for earlier in journals.first().into_iter().chain(twin) {
            check_siblings(&earlier.header, &journal.header).with_context(|| {
                let earlier = earlier.path().display();
                format!("{earlier} and {} do not belong together", path.display())
            })?;
        }
        if let Some(first) = journals.first() {
            journal.rename_players(first.header.entrants().map(|it| it.config.name.clone()));
        }
        journals.push(journal);
    }
    Ok(journals)
}

fn check_siblings(ours: &Header, theirs: &Header) -> anyhow::Result<()> {
    if let Some(difference) = tournament_difference(ours, theirs) {
        let can_pool = ours.tournament.game() == theirs.tournament.game();
        let hint = if can_pool { "; --pool rates separate runs together" } else { "" };
        bail!("they differ in their {difference}{hint}");
    }
    let (shard, other_shard) = (ours.shard, theirs.shard);
    ensure!(shard != other_shard, "both hold shard {shard}");
    ensure!(
        shard.count() == other_shard.count(),
        "shards {shard} and {other_shard} divide the rounds differently"
    );
    Ok(())
}

/// Causes come before their effects: the rules, the rounds and the seed also decide the openings.
fn tournament_difference(ours: &Header, theirs: &Header) -> Option<String> {
    let [(settings, openings), (other_settings, other_openings)] = [ours, theirs].map(|header| {
        let Tournament {
            rules,
            swap,
            engines,
            format,
            rounds,
            seed,
            sprt,
            openings,
            more_openings,
        } = &header.tournament;
        let settings = [
            ("rules", rules.to_string()),
            ("swap", swap.to_string()),
            ("engines", format!("{} players", engines.len())),
            ("format", json!(format).to_string()),
            ("rounds", rounds.to_string()),
            ("seed", seed.to_string()),
            ("sprt", sprt.map_or("none".to_owned(), |test| json!(test).to_string())),
        ];
        (settings, (openings, more_openings))
    });
    let mut pairs = settings.iter().zip(&other_settings);
    if let Some(((name, ours), (_, theirs))) = pairs.find(|(ours, theirs)| ours != theirs) {
        return Some(format!("{name}: {ours} against {theirs}"));
    }
    let engine = ours.entrants().zip(theirs.entrants()).find_map(engine_difference);
    let engine = engine.map(|difference| format!("engines: {difference}"));
    engine.or_else(|| (openings != other_openings).then(|| "openings".to_owned()))
}

fn engine_difference((ours, theirs): (Entrant, Entrant)) -> Option<String> {
    let (name, other_name) = (&ours.config.name, &theirs.config.name);
    // One file under two names gives its players two names.
    let is_alias = ours.config.has_default_name() && theirs.config.has_default_name();
    if name != other_name && !is_alias {
        return Some(format!("name={name} against name={other_name}"));
    }
    ours.difference(theirs, &[]).map(|difference| format!("{name} has {difference}"))
}
