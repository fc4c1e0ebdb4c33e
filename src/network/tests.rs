//! Makes networks for tests, and checks that files of every version keep their meaning.

use std::collections::BTreeSet;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::evaluator::tests::fresh_outputs;
use super::evaluator::{BANKS, Describer};
use super::planner::tests::fresh_forecast;
use super::*;
use crate::board::Position;
use crate::system::files::{Choice, with_checksum};

/// A network that knows nothing, but tells positions apart.
pub fn random_network(rules: Rules, rng: &mut ChaCha8Rng) -> Network {
    network_with_weights_up_to(FEATURE_ONE / 10, rules, rng)
}

/// A network that knows nothing, but is sure enough to set off every heuristic cut.
pub fn misleading_network(rules: Rules, rng: &mut ChaCha8Rng) -> Network {
    network_with_weights_up_to(FEATURE_ONE * 3 / 2, rules, rng)
}

fn network_with_weights_up_to(most: i16, rules: Rules, rng: &mut ChaCha8Rng) -> Network {
    let (layout, describer) = (evaluator::Layout::new(rules), Describer::new(rules));
    let rows = layout.meanings().iter().map(|&it| describer.features(it));
    let most_local = rows.flat_map(|it| (0..BANKS).filter_map(move |bank| it.in_bank(bank).last()));
    let evaluator = random_weights(most_local, most, rng);
    network_of(&Parameters { evaluator, ..Parameters::new(rules) })
}

/// A network whose planner knows nothing, and forecasts all manner of odds and costs.
pub fn random_planner(rules: Rules, rng: &mut ChaCha8Rng) -> Network {
    let layout = planner::Layout::new(rules);
    let second = |&meaning: &_| planner::features(&layout, meaning).get(1).copied();
    let planner = random_weights(layout.meanings().iter().filter_map(second), FEATURE_ONE / 3, rng);
    network_of(&Parameters { planner, ..Parameters::new(rules) })
}

fn random_weights<const UNITS: usize>(
    features: impl Iterator<Item = Feature>,
    most: i16,
    rng: &mut ChaCha8Rng,
) -> FeatureWeights<UNITS> {
    let row = |feature| (feature, std::array::from_fn(|_| rng.random_range(-most..most)));
    features.collect::<BTreeSet<_>>().into_iter().map(row).collect()
}

fn network_of(parameters: &Parameters) -> Network {
    Network::from_bytes("made up", &parameters.encode()).unwrap()
}

fn sample(name: &str) -> Network {
    Network::open(Path::new("tests/data").join(name)).unwrap()
}

fn position(size: &str, line_length: usize, moves: &str) -> Position {
    let rules = size.parse::<Rules>().unwrap().with_line_length(line_length).unwrap();
    Position::from_moves(rules, moves).unwrap()
}

#[test]
fn a_version_1_file_still_means_the_same() {
    let network = sample("4x4-v1.net");
    let outputs = ["", "2", "112233", "1213244"];
    let outputs = outputs.map(|moves| fresh_outputs(&network, &position("4x4", 4, moves)));
    let expected = [
        (-22, [-12, -197, -197, -12]),
        (-5, [61, -7, -22, 61]),
        (-18, [26, 116, 116, -39]),
        (67, [-100, 43, -5, -100]),
    ];
    assert_eq!(outputs, expected.map(|(value, odds)| (value, odds.to_vec())));
    assert!(!network.serves(Rules::STANDARD));
}

#[test]
fn a_version_2_file_still_means_the_same() {
    let network = sample("any-v2.net");
    let outputs = [("4x4", 4, "112233"), ("5x4", 3, "25"), ("9x7", 5, "5546")].map(
        |(size, length, moves)| {
            let (value, odds) = fresh_outputs(&network, &position(size, length, moves));
            (value, odds[0], odds[2])
        },
    );
    assert_eq!(outputs, [(-9, 132, 149), (245, -96, 194), (10, 5, 3)]);
    assert!(network.serves(Rules::STANDARD));
}

#[test]
fn a_version_3_file_still_means_the_same() {
    let network = sample("any-v3.net");
    let outputs = [("7x6", 4, "4453323"), ("9x7", 5, "5546"), ("9x8", 4, "554632647753")].map(
        |(size, length, moves)| {
            let position = position(size, length, moves);
            let planner::Forecast { odds, success, failure } = fresh_forecast(&network, &position);
            (fresh_outputs(&network, &position).0, odds, success, failure)
        },
    );
    assert_eq!(outputs, [(75, 306, 607, 739), (9, -568, 472, 523), (-3, -635, 1109, 1467)]);
    assert_eq!(
        Parameters::from(&network).encode(),
        std::fs::read("tests/data/any-v3.net").unwrap()
    );
}

#[test]
fn features_out_of_order_are_refused() {
    let mut parameters = Parameters::new(Rules::STANDARD);
    parameters.planner.extend([1, 2].map(|name| (Feature(name), [0; _])));
    let mut bytes = parameters.encode();
    bytes.truncate(bytes.len() - CHECKSUM_BYTES);
    // The first name follows the preamble and the two counts.
    bytes[13 + 4 + 4] = 3;
    let error = Network::from_bytes("shuffled", &with_checksum(bytes)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "shuffled: the network is damaged: its features are out of order"
    );
}

#[cfg(feature = "embedded-networks")]
#[test]
fn the_embedded_network_is_sound_and_plans_for_one_that_cannot() {
    let embedded = Networks::Embedded.for_rules(Rules::STANDARD).unwrap();
    format::check(&embedded.0.file).unwrap();
    let planner = |networks: Networks| networks.planner_for(Rules::STANDARD).cloned();
    assert_eq!(planner(Networks::Custom(sample("any-v2.net"))).as_ref(), Some(embedded));
    assert_eq!(planner(Networks::Custom(sample("any-v3.net"))), Some(sample("any-v3.net")));
    assert_eq!(planner(Networks::None), None);
}
