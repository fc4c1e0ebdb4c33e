//! Networks. Next to no input would have the right checksum or length, so both are repaired.

use std::fs;

use fourfold::board::{Board, Grid};
use fourfold::network::evaluator::{Layout, UNITS};
use fourfold::network::{Accumulator, Estimate, Parameters, planner};
use fourfold::system::cpu::Portable;
use fourfold::{
    Books, Engine, HashSize, Limits, Network, Networks, Options, Position, Proof, Rules,
};

use super::assert_clear_error;
use super::frame::{CHECKSUM_BYTES, PREAMBLE_BYTES, repair_checksum};

const SEARCH_NODES: u64 = 300;
/// The byte of the preamble that has the version.
const VERSION: usize = 8;

/// What opens plays legal moves with any weights.
pub fn check(data: &[u8]) -> bool {
    check_file(data.to_vec()) || filled_out(data).is_some_and(check_file)
}

/// `data` with its weights repeated, or cut, to the length that its board needs: for a planner in
/// version 3, and else for an evaluator of version 1.
fn filled_out(data: &[u8]) -> Option<Vec<u8>> {
    let (preamble, weights) = data.split_first_chunk::<PREAMBLE_BYTES>()?;
    let [.., width, height, diagonals, line_length] = *preamble;
    let rules = Rules::new(width.into(), height.into()).ok()?.with_diagonals(diagonals == 1);
    let rules = rules.with_line_length(line_length.into()).ok()?;
    if preamble[VERSION] == 3 {
        return with_planner(rules, weights);
    }
    let rows = Layout::new(rules).meanings().iter().filter(|it| !it.is_opener()).count();
    let length = rows * UNITS * size_of::<i16>() + CHECKSUM_BYTES;
    let repeated = weights.repeat(length.checked_div(weights.len())? + 1);
    Some([preamble, &repeated[..length]].concat())
}

/// A network whose planner has `weights`, over and over, in a feature of every row for `rules`.
fn with_planner(rules: Rules, weights: &[u8]) -> Option<Vec<u8>> {
    let (layout, mut parameters) = (planner::Layout::new(rules), Parameters::new(rules));
    let mut weights =
        weights.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).cycle().peekable();
    weights.peek()?;
    let features =
        layout.meanings().iter().filter_map(|&it| planner::features(&layout, it).first().copied());
    for feature in features {
        parameters
            .planner
            .entry(feature)
            .or_insert_with(|| std::array::from_fn(|_| weights.next().unwrap_or(0)));
    }
    Some(parameters.encode())
}

fn check_file(mut bytes: Vec<u8>) -> bool {
    repair_checksum(&mut bytes);
    let file = tempfile::NamedTempFile::new().expect("a file can be made");
    fs::write(&file, &bytes).expect("a file can be written");
    let Ok(network) = Network::open(&file).map_err(assert_clear_error) else { return false };
    let game = check_network_game(&network);
    check_searches(network, &game[game.len() / 4]);
    true
}

/// The search and the solver do sums of their own with the network's outputs.
fn check_searches(network: Network, position: &Position) {
    let mut options = Options::default();
    (options.hash, options.books) = (HashSize::MIN, Books::None);
    options.networks = Networks::Custom(network);
    let mut engine = Engine::new(options).expect("the smallest table can be had");
    for proof in [None, Some(Proof::Strong)] {
        let mut limits = Limits::nodes(SEARCH_NODES);
        limits.solve = proof;
        let column = engine.best_move(position, &limits).expect("the game is not over");
        assert!(position.play(column).is_ok(), "{}", position.fen());
    }
}

/// The unfinished positions of a game in which `network` plays its favourite moves. Panics if its
/// outputs depend on the way to a position, or differ for the mirror image.
fn check_network_game(network: &Network) -> Vec<Position> {
    let mut accumulator = Accumulator::new(network, network.rules());
    let next = |position: &Position| {
        let (estimate, odds) = outputs(&mut accumulator, position);
        let (mirror_estimate, mut mirror_odds) =
            outputs(&mut Accumulator::new(network, network.rules()), &position.mirrored());
        mirror_odds.reverse();
        assert_eq!((estimate, &odds), (mirror_estimate, &mirror_odds), "{}", position.fen());

        let children = position.children().map(|(_, child)| child).zip(odds);
        let unfinished = children.filter(|(child, _)| child.outcome().is_none());
        unfinished.max_by_key(|&(_, odds)| odds).map(|(child, _)| child)
    };
    std::iter::successors(Some(Position::new(network.rules())), next).collect()
}

/// The estimate, and the odds of each legal move from the left.
fn outputs(accumulator: &mut Accumulator, position: &Position) -> (Estimate, Vec<i32>) {
    let grid = Grid::new(position.rules());
    let board = Board::new(grid, position);
    let estimate = accumulator.estimate(Portable, board);
    let odds = accumulator.policy(Portable, board.playable(grid));
    (estimate, odds[..position.legal_moves().count()].to_vec())
}
