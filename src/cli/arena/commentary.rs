//! What is shown on stderr while games are played.

use indicatif::ProgressBar;

use super::console;
use crate::arena::config::Fixture;
use crate::arena::game::GameRecord;
use crate::arena::report::{Summary, diagnosis, status_line};
use crate::arena::tournament::Tally;

/// Faults past this many for one player are only counted.
const MOST_FAULT_NOTES: u64 = 10;
/// If this many first games of a player end in the same fault, its set-up is in doubt.
const GAMES_TO_DIAGNOSE: u64 = 4;

pub struct Commentary {
    bar: ProgressBar,
    scheduled_games: u64,
    /// The games between two printings of the standings; 0 for none.
    rating_interval: u64,
}

impl Commentary {
    pub fn start(tally: &Tally, scheduled_games: u64, rating_interval: u64) -> Commentary {
        let bar = console::progress_bar("games", tally.games(), scheduled_games);
        Commentary { bar, scheduled_games, rating_interval }
    }

    /// Tells of `game`, which `tally` has just counted.
    pub fn finished(&self, game: &GameRecord, tally: &Tally) {
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            self.bar.set_message(status_line(tally));
        }
        self.show_fault(game, tally);
        if tally.games().is_multiple_of(self.rating_interval) {
            self.bar.suspend(|| console::note(Summary::new(tally, self.scheduled_games)));
        }
    }

    pub fn restarted(&self, Fixture { round, players }: Fixture, tally: &Tally) {
        let [first, second] = players.map(|player| &tally.tournament.engines[player].name);
        self.warn(format!(
            "round {round}: the arena was suspended, so {first} against {second} starts again"
        ));
    }

    fn show_fault(&self, game: &GameRecord, tally: &Tally) {
        let Some((name, fault)) = game.culprit() else { return };
        let player = |name| tally.tournament.player(name);
        let scoreboard = &tally.scoreboard;
        let faults = player(name).map_or(0, |culprit| scoreboard.players[culprit].faults);
        if faults <= MOST_FAULT_NOTES {
            let last =
                if faults == MOST_FAULT_NOTES { " (its later faults are not shown)" } else { "" };
            self.warn(format!("round {}: {name}: {fault}{last}", game.round));
        }
        let sides = [&game.first, &game.second].into_iter().filter_map(|name| player(name));
        sides
            .filter(|&side| scoreboard.players[side].score.games() == GAMES_TO_DIAGNOSE)
            .filter_map(|side| diagnosis(scoreboard, side))
            .for_each(|text| self.warn(text));
    }

    fn warn(&self, text: String) {
        self.bar.suspend(|| console::warn(text));
    }
}
