//! Checks the inputs against plain cells, and forecasts from anywhere against fresh ones.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::layout::MOST_WORDS;
use super::*;
use crate::board::plain::{random_position, varied_rules};
use crate::board::{Bits, Geometry, Grid, LineIndex, Position, crossing_lines};
use crate::network::Network;
use crate::network::tests::random_planner;
use crate::system::cpu::{Cpu, Features, Job, Portable};

type WideScene = Scene<u128, MOST_WORDS>;

fn discs_of(position: &Position) -> [u128; 2] {
    let mover = position.side_to_move();
    [mover, mover.opponent()].map(|player| position.discs(player))
}

/// The forecast for a win, with nothing carried over from another scene.
pub fn fresh_forecast(network: &Network, position: &Position) -> Forecast {
    let (rules, plies) = (position.rules(), position.empty_cells());
    let scene = Lister::new(rules).scene(discs_of(position), false, true, plies);
    Forecaster::new(network, rules, &LineIndex::new(rules)).forecast(Portable, &scene)
}

/// Takes one forecaster through some scenes, and has it look at every second one.
struct Tour<'a>(&'a Network, &'a [WideScene]);

impl Job for Tour<'_> {
    type Output = Vec<Forecast>;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Vec<Forecast> {
        let (rules, lines) = (geometry.grid().rules, LineIndex::new(geometry.grid().rules));
        let mut forecaster = Forecaster::new(self.0, rules, &lines);
        let visit = |(step, scene): (usize, &WideScene)| {
            if step % 2 == 0 {
                forecaster.look_at(cpu, scene);
            }
            forecaster.forecast(cpu, scene)
        };
        self.1.iter().enumerate().map(visit).collect()
    }
}

#[test]
fn a_forecaster_that_jumps_about_gives_fresh_forecasts_on_every_cpu() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in varied_rules() {
        let (network, lister) = (random_planner(rules, &mut rng), Lister::new(rules));
        let (mut position, mut tour) = (Position::new(rules), Vec::new());
        for _ in 0..40 {
            let mut children = position.children().filter(|(_, it)| it.outcome().is_none());
            position = match children.nth(rng.random_range(0..4)) {
                Some((_, child)) => child,
                None => random_position(rules, rules.cells() / 2, &mut rng),
            };
            // Some scenes have a column of voids, as inner games do.
            let column = Grid::new(rules).column(position.legal_moves().next().unwrap());
            let [mover, opponent] = discs_of(&position);
            let voids = if rng.random_bool(0.3) { column & !(mover | opponent) } else { 0 };
            let plies = position.empty_cells() - voids.count() as usize;
            tour.push(lister.scene([mover | voids, opponent | voids], false, rng.random(), plies));
        }
        let alone =
            |scene: &WideScene| Tour(&network, &[*scene]).run(Grid::new(rules), Portable)[0];
        let expected: Vec<_> = tour.iter().map(alone).collect();
        assert!(expected.iter().any(|&forecast| forecast != expected[0]));
        for (name, features) in Features::available() {
            let forecasts = features.run(Grid::new(rules), Tour(&network, &tour));
            assert_eq!(forecasts, expected, "{rules} on {name}");
        }
    }
}

#[test]
fn each_line_of_one_side_is_an_input_for_its_empty_cells() {
    let (mut rng, mut lines_seen) = (ChaCha8Rng::seed_from_u64(2), 0);
    for rules in varied_rules().flat_map(|rules| [rules; 3]) {
        let position = random_position(rules, rules.cells() * 2 / 3, &mut rng);
        let (lister, [mover, opponent]) = (Lister::new(rules), discs_of(&position));
        let mut rows = Rows::new();
        lister.list(&lister.scene([mover, opponent], false, true, 1), &mut rows);
        let found =
            rows.iter().filter_map(|&row| match lister.layout.meanings()[usize::from(row)] {
                Meaning::Gaps { role, cells } => Some((role, cells)),
                _ => None,
            });
        let role = position.empty_cells() % 2;
        let expected =
            crossing_lines(rules).filter_map(|line| match (line & mover, line & opponent) {
                (0, 0) | (1.., 1..) => None,
                (own, other) => Some((role ^ usize::from(own == 0), line ^ own ^ other)),
            });
        let expected: Vec<_> = expected.collect();
        assert_eq!(found.collect::<Vec<_>>(), expected, "{rules}: {}", position.fen());
        lines_seen += expected.len();
    }
    assert!(lines_seen > 500, "{lines_seen}");
}

#[test]
fn the_cost_and_the_price_are_those_of_real_numbers() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for _ in 0..1000 {
        let [odds, success, failure] = [(); 3].map(|()| rng.random_range(-4000..4000));
        let forecast = Forecast { odds, success, failure };
        let [odds, success, failure] =
            [odds, success, failure].map(|it| (f64::from(it) / 256.0).exp2());
        let (chance, cost) = (odds / (1.0 + odds), (odds * success + failure) / (1.0 + odds));
        for (log, real) in [
            (forecast.chance(), chance),
            (forecast.cost(), cost),
            (forecast.reversed().cost(), cost),
            (forecast.price(), cost / chance),
        ] {
            assert!((f64::from(log) / f64::from(BIT) - real.log2()).abs() < 0.15, "{forecast:?}");
        }
    }
}
