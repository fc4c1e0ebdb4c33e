//! Reasons to trust a result less than its error bars suggest.

use super::diagnosis;
use crate::arena::stats::{Meeting, all_linked, all_linked_both_ways};
use crate::arena::tournament::Scoreboard;

/// With fewer pairs than this, most of them splitting can be chance.
const PAIRS_TO_JUDGE_OPENINGS: u64 = 20;
/// Two equal players who never draw split half their pairs on fair openings.
const SUSPICIOUS_SPLIT_SHARE: f64 = 0.75;

pub fn warnings(scoreboard: &Scoreboard, meetings: &[Meeting]) -> Vec<String> {
    let found = [
        faults(scoreboard),
        repeats(scoreboard),
        splits(scoreboard),
        unbounded(scoreboard, meetings),
    ];
    let diagnoses = (0..scoreboard.players.len()).map(|player| diagnosis(scoreboard, player));
    found.into_iter().chain(diagnoses).flatten().collect()
}

fn faults(scoreboard: &Scoreboard) -> Option<String> {
    let faults: u64 = scoreboard.players.iter().map(|player| player.faults).sum();
    (faults > 0).then(|| {
        format!("{faults} of {} games ended by a fault, and count as losses", scoreboard.games())
    })
}

fn repeats(scoreboard: &Scoreboard) -> Option<String> {
    let repeated = scoreboard.repeated_games();
    (repeated > 0).then(|| {
        format!(
            "{repeated} of {} games repeat another move for move, which makes the errors look smaller than they are: use more openings",
            scoreboard.games()
        )
    })
}

fn splits(scoreboard: &Scoreboard) -> Option<String> {
    let pairs: u64 = scoreboard.matchups.values().map(|matchup| matchup.pairs.total()).sum();
    let split: u64 = scoreboard.matchups.values().map(|matchup| matchup.split_pairs).sum();
    (pairs >= PAIRS_TO_JUDGE_OPENINGS && split as f64 > SUSPICIOUS_SPLIT_SHARE * pairs as f64).then(|| {
        format!("{split} of {pairs} pairs split 1-1, so the openings decide most games: use harder openings, a larger board or shorter limits")
    })
}

fn unbounded(scoreboard: &Scoreboard, meetings: &[Meeting]) -> Option<String> {
    let players = scoreboard.players.len();
    let all_met = meetings.iter().all(|meeting| meeting.pairs.total() > 0);
    (all_met && all_linked(players, meetings) && !all_linked_both_ways(players, meetings)).then(|| {
        "some players took every point from the rest, so that gap in the ratings has no upper limit".to_owned()
    })
}
