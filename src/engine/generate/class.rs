//! Sorts positions by phase and difficulty. Both are facts of the game, so no change to the solver
//! moves a position from one class to another.

use std::ops::RangeInclusive;

use crate::board::{Position, Rules, Score};
use crate::solver::Solver;

/// The most plies that perfect play lasts from an easy position.
const LONGEST_EASY: usize = 13;
/// The most plies that perfect play lasts from a medium position.
const LONGEST_MEDIUM: usize = 27;

/// How full the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Phase {
    /// Up to a third of the cells are full
    Begin,
    /// Up to two thirds of the cells are full
    Middle,
    /// More than two thirds of the cells are full
    End,
}

/// How long perfect play lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Difficulty {
    /// Perfect play ends within 13 plies
    Easy,
    /// Perfect play lasts 14 to 27 plies
    Medium,
    /// Perfect play lasts 28 plies or more
    Hard,
}

impl Phase {
    /// All phases, in the order of a game.
    pub const ALL: [Phase; 3] = [Phase::Begin, Phase::Middle, Phase::End];

    /// The phase that `position` is in.
    pub fn of(position: &Position) -> Phase {
        let is_within = |it: &Phase| position.ply() <= *it.plies(position.rules()).end();
        Phase::ALL.into_iter().find(is_within).unwrap_or(Phase::End)
    }

    /// The numbers of discs that positions are drawn with.
    pub(super) fn plies(self, rules: Rules) -> RangeInclusive<usize> {
        let cells = rules.cells();
        match self {
            Phase::Begin => 1..=cells / 3,
            Phase::Middle => cells / 3 + 1..=cells * 2 / 3,
            Phase::End => cells * 2 / 3 + 1..=cells,
        }
    }
}

impl Difficulty {
    fn plies_to_end(self) -> RangeInclusive<usize> {
        match self {
            Difficulty::Easy => 1..=LONGEST_EASY,
            Difficulty::Medium => LONGEST_EASY + 1..=LONGEST_MEDIUM,
            Difficulty::Hard => LONGEST_MEDIUM + 1..=usize::MAX,
        }
    }

    /// The numbers of discs that its positions can have in `phase`; `None` if the board is too small.
    pub fn plies(self, phase: Phase, rules: Rules) -> Option<RangeInclusive<usize>> {
        let (first, last) = phase.plies(rules).into_inner();
        let last = last.min(rules.cells().saturating_sub(*self.plies_to_end().start()));
        (first <= last).then_some(first..=last)
    }

    /// The score of the unfinished `position`, if it has this difficulty.
    pub fn score_of_member(self, solver: &mut Solver, position: &Position) -> Option<Score> {
        let (shortest, longest) = self.plies_to_end().into_inner();
        // Both tests look only so far ahead, which spares solving harder positions to the end.
        let fits =
            !ends_within(solver, position, shortest - 1) && ends_within(solver, position, longest);
        fits.then(|| solver.solve(position))
    }
}

fn ends_within(solver: &mut Solver, position: &Position, plies: usize) -> bool {
    let rules = position.rules();
    if plies == 0 || plies >= rules.cells() - position.ply() {
        return plies > 0;
    }
    let win_in = |plies| Score::win_with_disc(rules, position.ply() + plies);
    let (movers_last, opponents_last) = ((plies - 1) | 1, plies & !1);
    solver.reaches(position, win_in(movers_last))
        || !solver.reaches(position, Score::new(1 - win_in(opponents_last).value()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::generate::Walks;
    use crate::system::HashSize;

    #[test]
    fn the_bounded_test_agrees_with_the_length_of_the_solved_game() {
        let mut solver = Solver::new(HashSize::from_mib(4).unwrap()).unwrap();
        for size in ["5x5", "6x4"] {
            for game in Walks::new(size.parse().unwrap(), 6..=20, 1).take(100) {
                let length = solver.solve(&game.position).plies_to_end(&game.position);
                for plies in 0..=25 {
                    let ends = ends_within(&mut solver, &game.position, plies);
                    assert_eq!(ends, length <= plies, "{size} {game} within {plies}");
                }
            }
        }
    }
}
