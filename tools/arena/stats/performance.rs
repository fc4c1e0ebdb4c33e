//! The rating of one player, from its games against others whose ratings are fixed.

use super::{ELO_PER_LOG_ODDS, Estimate, Z_95, expected_score};

/// No number of games puts a rating further than this from those of the opponents.
const WIDEST_GAP: f64 = 5000.0;
const BISECTIONS: usize = 40;

/// The games against one opponent.
#[derive(Clone, Copy)]
pub struct Encounter {
    pub rating: f64,
    pub games: f64,
    pub points: f64,
}

/// The likeliest rating, if there are any games. One imaginary draw with the mean opponent keeps a
/// perfect score finite. The error allows for no draws, so it is on the safe side.
pub fn performance(mut encounters: Vec<Encounter>) -> Option<Estimate> {
    let sum =
        |all: &[Encounter], term: &dyn Fn(&Encounter) -> f64| all.iter().map(term).sum::<f64>();
    let mean = super::finite(
        sum(&encounters, &|it| it.rating * it.games) / sum(&encounters, &|it| it.games),
    )?;
    encounters.push(Encounter { rating: mean, games: 1.0, points: 0.5 });
    let (mut value, mut step) = (mean, WIDEST_GAP);
    for _ in 0..BISECTIONS {
        step /= 2.0;
        let surplus =
            sum(&encounters, &|it| it.points - it.games * expected_score(value - it.rating));
        value += step.copysign(surplus);
    }
    let information = sum(&encounters, &|it| {
        it.games * expected_score(value - it.rating) * expected_score(it.rating - value)
    });
    Some(Estimate { value, error: super::finite(Z_95 * ELO_PER_LOG_ODDS / information.sqrt()) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::assert_close;

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let found =
            performance(vec![Encounter { rating: 0.0, games: 1000.0, points: 750.0 }]).unwrap();
        assert_close(Some(found.value), 190.8);
        assert_close(found.error, 24.9);
        assert_eq!(performance(Vec::new()), None);
    }
}
