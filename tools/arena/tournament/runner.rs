//! Spreads games over threads, each with a referee and engines of its own.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::Context;

use crate::arena::config::{Fixture, Tournament};
use crate::arena::engine::Environment;
use crate::arena::game::{GameRecord, Referee};

/// What happens in a running tournament.
pub enum Event {
    Finished(GameRecord),
    /// A game starts again, because the arena was suspended.
    Restarted(Fixture),
}

type Events = SyncSender<anyhow::Result<Event>>;

/// Plays `fixtures`, each from its opening, and gives each event to `observe` on the calling thread.
/// If that breaks or anything fails, the run is halted and games in progress are abandoned. No
/// engine is left running on return.
pub fn play_games(
    tournament: &Tournament,
    env: &Environment,
    fixtures: impl Iterator<Item = anyhow::Result<(Fixture, String)>> + Send,
    concurrency: NonZeroUsize,
    mut observe: impl FnMut(Event) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let fixtures = Mutex::new(fixtures);
    let next_fixture = || fixtures.lock().ok()?.next().filter(|_| !env.halt.is_stopped());
    let referee_games = |events: &Events| -> anyhow::Result<()> {
        let mut referee = Referee::new(tournament, env);
        while let Some((fixture, opening)) = next_fixture().transpose()? {
            let game = loop {
                match referee.play(fixture, &opening)? {
                    Some(game) => break game,
                    None => events.send(Ok(Event::Restarted(fixture)))?,
                }
            };
            events.send(Ok(Event::Finished(game)))?;
        }
        Ok(())
    };
    let work = |events: Events| {
        referee_games(&events).unwrap_or_else(|error| drop(events.send(Err(error))));
    };

    thread::scope(|scope| {
        let mut supervise = || {
            let (sender, events) = mpsc::sync_channel(concurrency.get());
            for sender in vec![sender; concurrency.get()] {
                thread::Builder::new()
                    .spawn_scoped(scope, || work(sender))
                    .context("cannot start a thread")?;
            }
            for event in events {
                // The signal that halts the arena may have hit engines too, and that is no crash.
                if env.halt.is_stopped() {
                    break;
                }
                if observe(event?)?.is_break() {
                    env.halt.stop();
                }
            }
            Ok(())
        };
        supervise().inspect_err(|_| env.halt.stop())
    })
}
