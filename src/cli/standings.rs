//! Adds up the reviews of many games, for each player.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use super::commentary::words;
use crate::board::{Player, excerpt};
use crate::engine::{Grade, Review};

/// The most characters of a name that the table shows.
const LONGEST_NAME: usize = 60;

#[derive(Default, Serialize)]
pub struct Standings {
    pub games: u64,
    players: BTreeMap<String, Totals>,
}

#[derive(Default, Serialize)]
struct Totals {
    games: u64,
    /// The moves, offers and choices of side with each grade.
    grades: BTreeMap<&'static str, u64>,
}

impl Standings {
    /// Counts a game between `names`, who had the first and the second side in the end.
    pub fn add(&mut self, review: &Review, names: &[Option<String>; 2]) {
        self.games += 1;
        let moves = review.moves.iter().map(|it| (it.position.side_to_move(), it.grade));
        let mut grades: Vec<_> = moves.collect();
        if let Some(opening) = &review.opening {
            let opener = if opening.is_swapped { Player::Second } else { Player::First };
            grades.extend(opening.offer.map(|grade| (opener, grade)));
            grades.extend(opening.choice.map(|grade| (opener.opponent(), grade)));
        }
        for (side, unnamed) in [(Player::First, "First"), (Player::Second, "Second")] {
            let name = names[side.index()].as_deref().unwrap_or(unnamed);
            let totals = self.players.entry(name.to_owned()).or_default();
            totals.games += 1;
            for &grade in Grade::VARIANTS {
                let count = grades.iter().filter(|&&it| it == (side, grade)).count();
                *totals.grades.entry(grade.name()).or_default() += count as u64;
            }
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "Summary of {} game{}", self.games, plural(self.games))?;
        self.players.iter().try_for_each(|(name, Totals { games, grades })| {
            let moves: u64 = grades.values().sum();
            let counts = Grade::VARIANTS.iter().map(|&it| (it, grades[it.name()]));
            let shares = counts.filter(|&(_, count)| count > 0).map(|(grade, count)| {
                let percent = 100.0 * count as f64 / moves as f64;
                format!(", {} {count} ({percent:.1}%)", words(grade))
            });
            let (name, shares) = (excerpt(name, LONGEST_NAME), shares.format(""));
            write!(
                f,
                "\n{name}: {games} game{}, {moves} move{}{shares}",
                plural(*games),
                plural(moves)
            )
        })
    }
}
