//! Results for a terminal.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::summary::{Match, Scope, SprtState, Standing, Summary};
use crate::arena::config::{Format, nearest_level};
use crate::arena::engine::Reason;
use crate::arena::stats::{Comparison, Estimate, Sprt};
use crate::arena::tournament::{Matchup, Score, Tally};

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Summary { rules, format, games, scheduled_games, .. } = self;
        writeln!(f, "{rules}, {format}: {games} of {scheduled_games} games\n")?;
        let ranking = self.ranking();
        write_table(f, &ratings_table(&ranking))?;
        if !matches!(self.format, Scope::Gauntlet | Scope::Ladder) && ranking.len() > 2 {
            writeln!(f, "Percentage of the points that each row took from each column:")?;
            write_table(f, &self.crosstable(&ranking))?;
        } else {
            self.matches.iter().try_for_each(|pairing| writeln!(f, "{pairing}"))?;
        }
        self.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}\n"))?;
        self.write_footer(f)?;
        let newcomer = self.players.first().filter(|_| self.format == Scope::Ladder);
        newcomer.iter().try_for_each(|it| writeln!(f, "\n{}", verdict(&it.name, it.rating)))
    }
}

impl Summary {
    fn ranking(&self) -> Vec<&Standing> {
        // Either all players have a rating or none has.
        let strength = |player: &Standing| {
            player.rating.map(|rating| rating.value).or(player.score.percent()).unwrap_or(0.0)
        };
        self.players.iter().sorted_by(|a, b| strength(b).total_cmp(&strength(a))).collect()
    }

    fn crosstable(&self, ranking: &[&Standing]) -> Vec<Vec<String>> {
        let percent = |row: &str, column: &str| {
            let find = |players: [&str; 2]| {
                let pairing = self.matches.iter().find(|pairing| pairing.players == players)?;
                pairing.matchup.score.percent()
            };
            find([row, column]).or_else(|| Some(100.0 - find([column, row])?))
        };
        let ranks = (1..=ranking.len()).map(|rank| rank.to_string());
        let mut rows = vec![["#".into(), "Name".into()].into_iter().chain(ranks).collect()];
        for (rank, row) in (1..).zip(ranking) {
            let cells = ranking.iter().map(|column| cell(percent(&row.name, &column.name), 1));
            rows.push([rank.to_string(), row.name.clone()].into_iter().chain(cells).collect());
        }
        rows
    }

    fn write_footer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let total = |count: fn(&Matchup) -> u64| {
            self.matches.iter().map(|pairing| count(&pairing.matchup)).sum::<u64>()
        };
        let ending = |(reason, count): (&Reason, &u64)| match reason {
            Reason::Line => format!("{} {count}", self.line_name),
            _ => format!("{reason} {count}"),
        };
        let endings = self.endings.iter().map(ending).join(", ");
        let (split, pairs) = (total(|it| it.split_pairs), total(|it| it.pairs.total()));
        writeln!(f, "Endings: {}", if endings.is_empty() { "none" } else { &endings })?;
        writeln!(f, "First player: {}", self.first_player)?;
        writeln!(f, "Pairs split 1-1: {split} of {pairs}")?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {warning}"))
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        self.percent().map_or(Ok(()), |percent| write!(f, " ({percent:.1}%)"))
    }
}

impl Display for Match {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Match { players: [player, opponent], matchup, comparison } = self;
        let Comparison { elo, nelo, los } = comparison;
        let los = los.map(|los| format!("{:.2}%", 100.0 * los));
        writeln!(f, "{player} against {opponent}: {}", matchup.score)?;
        writeln!(f, "  Elo {}, nElo {}, LOS {}", defined(*elo), defined(*nelo), defined(los))?;
        writeln!(f, "  Pairs [LL, LD, WL+DD, WD, WW]: {:?}", matchup.pairs.0)
    }
}

impl Display for SprtState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let SprtState { test: Sprt { elo0, elo1, model, .. }, llr, bounds, conclusion, .. } = self;
        write!(f, "SPRT [{elo0}, {elo1}] {model}: {}: {conclusion}", llr_text(*llr, *bounds))
    }
}

/// The state of a running tournament in one short line.
pub fn status_line(tally: &Tally) -> String {
    let players = &tally.scoreboard.players;
    if tally.tournament.format == Format::Ladder {
        return verdict(&tally.tournament.engines[0].name, tally.ladder_rating());
    }
    if players.len() > 2 {
        let percents = players.iter().map(|player| player.score.percent().unwrap_or(0.0));
        let leader = percents.zip(&tally.tournament.engines).max_by(|a, b| a.0.total_cmp(&b.0));
        return leader.map_or_else(String::new, |(percent, engine)| {
            format!("{} leads with {percent:.1}%", engine.name)
        });
    }
    let Matchup { score, pairs, .. } = tally.scoreboard.lead_matchup();
    let llr =
        tally.tournament.sprt.map(|test| format!(", {}", llr_text(test.llr(pairs), test.bounds())));
    format!("{score}, Elo {}{}", defined(Comparison::of(pairs).elo), llr.unwrap_or_default())
}

/// Where a newcomer stands on the ladder.
fn verdict(name: &str, rating: Option<Estimate>) -> String {
    let rating = rating.map(|Estimate { value, error }| {
        format!("{value:.0} ± {}, nearest to level {}", cell(error, 0), nearest_level(value))
    });
    format!("Rating of {name}: {}", defined(rating))
}

fn llr_text(llr: Option<f64>, [lower, upper]: [f64; 2]) -> String {
    format!("LLR {} ({lower:.2}, {upper:.2})", defined(llr.map(|llr| format!("{llr:.2}"))))
}

fn defined(figure: Option<impl Display>) -> String {
    figure.map_or_else(|| "undefined".to_owned(), |figure| figure.to_string())
}

fn cell(figure: Option<f64>, decimals: usize) -> String {
    let text = figure.map_or_else(|| "-".to_owned(), |figure| format!("{figure:.decimals$}"));
    if text == "-0" { "0".to_owned() } else { text }
}

fn ratings_table(ranking: &[&Standing]) -> Vec<Vec<String>> {
    let heading =
        ["#", "Name", "Elo", "±", "Won", "Drawn", "Lost", "Score%", "Faults", "ms/move", "Limits"];
    let rows = (1..).zip(ranking).map(|(rank, player)| {
        vec![
            rank.to_string(),
            player.name.clone(),
            cell(player.rating.map(|rating| rating.value), 0),
            cell(player.rating.and_then(|rating| rating.error), 0),
            player.score.wins.to_string(),
            player.score.draws.to_string(),
            player.score.losses.to_string(),
            cell(player.score.percent(), 1),
            player.faults.to_string(),
            cell(player.ms_per_move, 1),
            player.limits.clone(),
        ]
    });
    [heading.map(str::to_owned).to_vec()].into_iter().chain(rows).collect()
}

/// Writes aligned columns and a blank line. The second column holds names, and is flush left.
fn write_table(f: &mut Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        for (column, (text, &width)) in row.iter().zip(&widths).enumerate() {
            match column {
                0 => write!(f, "{text:>width$}")?,
                1 => write!(f, "  {text:<width$}")?,
                _ => write!(f, "  {text:>width$}")?,
            }
        }
        writeln!(f)?;
    }
    writeln!(f)
}
