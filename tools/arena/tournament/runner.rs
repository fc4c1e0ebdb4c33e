//! Spreads games over threads, each with a referee and engines of its own.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;

use crate::config::{Fixture, Tournament};
use crate::engine::Venue;
use crate::game::{GameRecord, Referee};

/// Plays `fixtures`, and gives each game to `finished` on the calling thread. If that breaks or
/// anything fails, the venue is halted and games in progress are abandoned. No engine is left
/// running on return.
pub fn play_games(
    tournament: &Tournament,
    venue: &Venue,
    fixtures: impl Iterator<Item = Fixture> + Send,
    concurrency: NonZeroUsize,
    mut finished: impl FnMut(GameRecord) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let fixtures = Mutex::new(fixtures);
    let next_fixture = || fixtures.lock().ok()?.next().filter(|_| !venue.halt.is_set());
    let referee_games = |results: mpsc::SyncSender<_>| {
        let mut referee = Referee::new(tournament, venue);
        while let Some(game) = next_fixture().and_then(|fixture| referee.play(fixture).transpose())
        {
            if results.send(game).is_err() {
                break;
            }
        }
    };

    thread::scope(|scope| {
        let mut supervise = || {
            let (sender, games) = mpsc::sync_channel(concurrency.get());
            for results in vec![sender; concurrency.get()] {
                thread::Builder::new()
                    .spawn_scoped(scope, || referee_games(results))
                    .context("cannot start a thread")?;
            }
            for game in games {
                // The signal that halts the arena may have hit engines too, and that is no crash.
                if venue.halt.is_set() {
                    break;
                }
                if finished(game?)?.is_break() {
                    venue.halt.set();
                }
            }
            Ok(())
        };
        supervise().inspect_err(|_| venue.halt.set())
    })
}
