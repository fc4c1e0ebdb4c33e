//! Every figure that a report shows. Its serialized form is the output of `--json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::warnings::warnings;
use crate::arena::config::{Format, LEVEL_RATINGS};
use crate::arena::engine::Reason;
use crate::arena::stats::{
    Comparison, Conclusion, Estimate, Meeting, PairCounts, Sprt, all_linked, fit_ratings,
};
use crate::arena::tournament::{Matchup, Score, Scoreboard, Tally};
use crate::board::Rules;

const VERSION: u32 = 1;
/// About the most points that the course of the LLR has.
const COURSE_POINTS: usize = 400;

#[derive(Serialize)]
pub struct Summary {
    version: u32,
    pub rules: String,
    /// What these rules call a winning line, such as "four in a row".
    #[serde(skip)]
    pub line_name: String,
    pub format: Scope,
    pub games: u64,
    pub scheduled_games: u64,
    /// In the order of the command line.
    pub players: Vec<Standing>,
    pub matches: Vec<Match>,
    pub sprt: Option<SprtState>,
    pub first_player: Score,
    pub endings: BTreeMap<Reason, u64>,
    pub repeated_games: u64,
    pub warnings: Vec<String>,
}

/// What the games are of.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    #[strum(to_string = "round robin")]
    RoundRobin,
    Gauntlet,
    /// A newcomer against the levels, with ratings on their scale.
    Ladder,
    /// Separate runs, rated together.
    Pool,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub limits: String,
    /// Elo above the anchor, whose own rating is 0 with no error; in a ladder, on its scale.
    pub rating: Option<Estimate>,
    #[serde(flatten)]
    pub score: Score,
    pub faults: u64,
    pub ms_per_move: Option<f64>,
}

/// The games of two players, from the side of the first.
#[derive(Serialize)]
pub struct Match {
    pub players: [String; 2],
    #[serde(flatten)]
    pub matchup: Matchup,
    #[serde(flatten)]
    pub comparison: Comparison,
}

#[derive(Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: Option<f64>,
    pub bounds: [f64; 2],
    pub conclusion: Conclusion,
    /// Numbers of pairs, each with the LLR after that many.
    pub course: Vec<(u64, f64)>,
}

impl Summary {
    /// `scheduled_games` is the number of games that `tally` has when it is complete.
    pub fn new(tally: &Tally, scheduled_games: u64) -> Summary {
        let scope = match tally.tournament.format {
            Format::RoundRobin => Scope::RoundRobin,
            Format::Gauntlet => Scope::Gauntlet,
            Format::Ladder => Scope::Ladder,
        };
        let mut summary = Summary::of(&tally.scoreboard, scope, scheduled_games);
        summary.rules = tally.tournament.game();
        if scope == Scope::Ladder {
            summary.put_on_the_scale(tally);
        }
        summary.sprt = tally.tournament.sprt.map(|test| sprt_state(test, tally));
        if summary.sprt.as_ref().is_some_and(|sprt| sprt.llr.is_none()) {
            let warning = "the LLR is undefined, because elo0 or elo1 is too far from 0";
            summary.warnings.push(warning.to_owned());
        }
        summary
    }

    /// The rating list of several runs, which have `scheduled_games` between them.
    pub fn of_pool(scoreboard: &Scoreboard, scheduled_games: u64) -> Summary {
        let mut summary = Summary::of(scoreboard, Scope::Pool, scheduled_games);
        // A ladder lists levels that never played, and those must not keep the others from a rating.
        let has_played = |&it: &usize| scoreboard.players[it].score.games() > 0;
        let active: Vec<_> = (0..scoreboard.players.len()).filter(has_played).collect();
        let renumbered = |Meeting { players: [first, second], pairs }| {
            let place = |player| active.binary_search(&player).ok();
            Some(Meeting { players: [place(first)?, place(second)?], pairs })
        };
        let met: Vec<_> = meetings(scoreboard).into_iter().filter_map(renumbered).collect();
        if !active.is_empty() && active.len() < scoreboard.players.len() {
            summary.players.retain(|it| it.score.games() > 0);
            summary.matches.retain(|it| it.matchup.score.games() > 0);
            let ratings = fit_ratings(active.len(), &met).unwrap_or_default();
            summary.players.iter_mut().zip(ratings).for_each(|(it, elo)| it.rating = Some(elo));
        }
        if active.is_empty() || !all_linked(active.len(), &met) {
            let warning = "no games connect some players with the rest, so there are no ratings: give the runs a player in common";
            summary.warnings.push(warning.to_owned());
        }
        summary
    }

    /// Gives a ladder its ratings, and leaves out the levels that have not played.
    fn put_on_the_scale(&mut self, tally: &Tally) {
        let levels = LEVEL_RATINGS.map(|value| Some(Estimate { value, ..Estimate::ANCHOR }));
        let ratings = [tally.ladder_rating()].into_iter().chain(levels);
        self.players.iter_mut().zip(ratings).for_each(|(player, rating)| player.rating = rating);
        let Standing { name, score, .. } = &self.players[0];
        let (name, percent) = (name.clone(), score.percent());
        self.players.retain(|player| player.name == name || player.score.games() > 0);
        self.matches.retain(|it| it.matchup.score.games() > 0);
        if let Some(percent @ (0.0 | 100.0)) = percent {
            let warning =
                format!("{name} took {percent}% of the points, so its rating is only a guess");
            self.warnings.push(warning);
        }
        if self.rules != Rules::STANDARD.to_string() {
            let warning = "the scale was set on 7x6, so compare this rating only with others under the same rules";
            self.warnings.push(warning.to_owned());
        }
    }

    fn of(scoreboard: &Scoreboard, format: Scope, scheduled_games: u64) -> Summary {
        let (rules, meetings) = (scoreboard.rules, meetings(scoreboard));
        let matches = scoreboard.matchups.iter().map(|(players, &matchup)| Match {
            players: players.map(|player| scoreboard.engines[player].name.clone()),
            matchup,
            comparison: Comparison::of(matchup.pairs),
        });
        Summary {
            version: VERSION,
            rules: rules.to_string(),
            line_name: rules.line_length_name().to_lowercase() + " in a row",
            format,
            games: scoreboard.games(),
            scheduled_games,
            players: standings(scoreboard, &meetings),
            matches: matches.collect(),
            sprt: None,
            first_player: scoreboard.first_player,
            endings: scoreboard.endings.clone(),
            repeated_games: scoreboard.repeated_games(),
            warnings: warnings(scoreboard, &meetings),
        }
    }
}

fn meetings(scoreboard: &Scoreboard) -> Vec<Meeting> {
    let matchups = scoreboard.matchups.iter();
    matchups.map(|(&players, matchup)| Meeting { players, pairs: matchup.pairs }).collect()
}

fn standings(scoreboard: &Scoreboard, meetings: &[Meeting]) -> Vec<Standing> {
    let ratings = match meetings {
        // A single match needs no fit, whose prior would make the two figures disagree.
        [only] => Comparison::of(only.pairs).elo.map(|elo| vec![elo, Estimate::ANCHOR]),
        _ => fit_ratings(scoreboard.players.len(), meetings),
    };
    let players = scoreboard.engines.iter().zip(&scoreboard.players).enumerate();
    players
        .map(|(index, (engine, totals))| Standing {
            name: engine.name.clone(),
            limits: engine.limits.describe(),
            rating: ratings.as_ref().map(|ratings| ratings[index]),
            score: totals.score,
            faults: totals.faults,
            ms_per_move: (totals.moves > 0)
                .then(|| 1000.0 * totals.time.as_secs_f64() / totals.moves as f64),
        })
        .collect()
}

fn sprt_state(test: Sprt, tally: &Tally) -> SprtState {
    let scores = tally.lead_pairs();
    let mut pairs = PairCounts::default();
    let mut course = vec![(0, 0.0)];
    for stretch in scores.chunks(scores.len().div_ceil(COURSE_POINTS).max(1)) {
        stretch.iter().for_each(|&score| pairs.add(score));
        course.extend(test.llr(pairs).map(|llr| (pairs.total(), llr)));
    }
    SprtState {
        test,
        llr: test.llr(pairs),
        bounds: test.bounds(),
        conclusion: test.conclusion(pairs),
        course,
    }
}
