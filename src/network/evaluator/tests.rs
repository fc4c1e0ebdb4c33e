//! Checks the inputs against plain cells, and the incremental sums against fresh ones.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::layout::MOST_LINES;
use super::marks::Mark;
use super::units::DOT_ONE;
use super::*;
use crate::board::plain::{random_position, varied_rules};
use crate::board::{
    Bits, Board, Cell, Column, Geometry, Grid, Player, Position, Rules, safe_columns,
};
use crate::network::Network;
use crate::network::tests::random_network;
use crate::system::cpu::{Cpu, Features, Job};

fn inputs_of(layout: &Layout, position: &Position) -> Vec<Row> {
    let mut rows = Vec::new();
    Inputs::new(layout, position).list(layout, &mut rows);
    rows
}

/// The cells of each line.
fn plain_lines(rules: Rules) -> Vec<Vec<Cell>> {
    let (width, height) = (rules.width() as i32, rules.height() as i32);
    let (reach, mut lines) = (rules.line_length() as i32 - 1, Vec::new());
    for &(right, up) in &[(0, 1), (1, 0), (1, 1), (1, -1)][..2 + 2 * usize::from(rules.diagonals())]
    {
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            if x + reach * right < width && (0..height).contains(&(y + reach * up)) {
                let cell = |part| Cell {
                    column: Column::new((x + part * right) as u8),
                    row: (y + part * up) as usize,
                };
                lines.push((0..=reach).map(cell).collect());
            }
        }
    }
    lines
}

/// The empty cells of each line in which `player` lacks `count` discs, and the opponent has none.
fn plain_gaps(position: &Position, player: Player, count: usize) -> Vec<Vec<Cell>> {
    let mut lines = plain_lines(position.rules());
    lines.iter_mut().for_each(|line| line.retain(|&it| position.disc_at(it) != Some(player)));
    lines.retain(|gaps| {
        gaps.len() == count && gaps.iter().all(|&it| position.disc_at(it).is_none())
    });
    lines
}

/// The cells that are openers for `player`, with each mark that says so.
fn plain_openers(position: &Position, player: Player) -> Vec<(Mark, Cell)> {
    let (rules, threats) = (position.rules(), plain_gaps(position, player, 1).concat());
    let discs_needed = |cell: Cell| cell.row - position.landing_cell(cell.column).unwrap().row;
    let gets_last_cell = player == Player::at_ply(rules.cells() - 1);
    let is_good = |cell: Cell| (rules.height() - cell.row).is_multiple_of(2) != gets_last_cell;
    let mut pairs = plain_gaps(position, player, 2);
    pairs.retain(|it| it[0].column != it[1].column && !it.iter().any(|it| threats.contains(it)));
    let mut openers = Vec::new();
    for (cell, threat) in pairs.iter().flat_map(|it| [(it[0], it[1]), (it[1], it[0])]) {
        let (is_forcing, needed) = (discs_needed(threat) == 0, discs_needed(cell));
        let is_lasting = !is_forcing && is_good(threat);
        let marks = [
            (Mark::Opener, needed == 0),
            (Mark::ForcingOpener, needed == 0 && is_forcing),
            (Mark::GoodOpener, needed == 0 && is_lasting),
            (Mark::RipeOpener, needed == 1),
            (Mark::RipeGoodOpener, needed == 1 && is_lasting),
        ];
        openers.extend(marks.into_iter().filter(|it| it.1).map(|it| (it.0, cell)));
    }
    openers
}

/// The value and the odds of each legal move, with nothing carried over from another position.
pub fn fresh_outputs(network: &Network, position: &Position) -> (i32, Vec<i32>) {
    let weights = network.evaluator(position.rules());
    let layout = &weights.layout;
    let sums = [*position, position.mirrored()].map(|it| weights.sums(&Inputs::new(layout, &it)));
    let in_bank = |row, bank| {
        let biases = weights.row(layout.bias_row(position.ply()), bank);
        let twins = sums.iter().zip(weights.twin_rows(row, bank));
        twins.map(|(sums, weights)| sums[bank].activated(biases).dot(weights)).sum::<i32>()
    };
    let output = |row| (0..weights.banks).map(|bank| in_bank(row, bank)).sum::<i32>();
    let cells = position.legal_moves().map(|column| position.landing_cell(column).unwrap());
    let odds = cells.map(|cell| output(layout.move_row(position.side_to_move(), cell)));
    let value = output(layout.value_row(position.ply())) / (DOT_ONE / HUNDREDTHS_PER_LOGIT);
    (value, odds.map(|odds| odds / (DOT_ONE / 100)).collect())
}

/// Takes one accumulator through some positions.
struct Tour<'a>(&'a Network, &'a [Position]);

impl Job for Tour<'_> {
    type Output = Vec<(i32, Vec<i32>)>;

    fn run<G: Geometry, C: Cpu>(self, geometry: G, cpu: C) -> Self::Output {
        let mut accumulator = Accumulator::new(self.0, geometry.grid().rules);
        let outputs = |position| {
            let board = Board::new(geometry.grid(), position);
            let (estimate, moves) =
                (accumulator.estimate(cpu, board), board.playable(geometry.grid()));
            (
                estimate.hundredths(),
                accumulator.policy(cpu, moves)[..moves.count() as usize].to_vec(),
            )
        };
        self.1.iter().map(outputs).collect()
    }
}

#[test]
fn every_board_fits_the_layout() {
    let sides = || Rules::MIN_SIDE..=Rules::MAX_SIDE;
    let sizes = sides().flat_map(|width| sides().flat_map(move |height| Rules::new(width, height)));
    let lengths = Rules::MIN_LINE_LENGTH..=Rules::MAX_LINE_LENGTH;
    for rules in
        sizes.flat_map(|size| lengths.clone().flat_map(move |it| size.with_line_length(it)))
    {
        let layout = Layout::new(rules);
        assert_eq!(layout.lines, plain_lines(rules).len());
        assert!(layout.lines <= MOST_LINES);
        for row in 0..Row::try_from(layout.meanings().len()).unwrap() {
            assert_eq!(layout.mirror(layout.mirror(row)), row);
        }
    }
}

#[test]
fn each_unblocked_line_is_one_input_and_a_mirror_image_has_the_mirrored_ones() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in varied_rules().flat_map(|rules| [rules; 5]) {
        let position = random_position(rules, rules.cells() / 2, &mut rng);
        let layout = Layout::new(rules);
        let inputs = inputs_of(&layout, &position);
        let is_unblocked = |line: &&Vec<Cell>| {
            let has = |player| line.iter().any(|&cell| position.disc_at(cell) == Some(player));
            !(has(Player::First) && has(Player::Second))
        };
        assert_eq!(
            inputs.iter().filter(|&&row| row < layout.cell_row(0, 0)).count(),
            plain_lines(rules).iter().filter(is_unblocked).count()
        );
        let images: BTreeSet<Row> = inputs.iter().map(|&row| layout.mirror(row)).collect();
        assert_eq!(images.len(), inputs.len());
        assert_eq!(images, inputs_of(&layout, &position.mirrored()).into_iter().collect());
    }
}

#[test]
fn the_openers_are_those_of_the_plain_grid() {
    let (mut rng, mut marks_seen) = (ChaCha8Rng::seed_from_u64(3), BTreeSet::new());
    let key = |(mark, cell): (Mark, Cell)| (mark as usize, cell.column, cell.row);
    for rules in varied_rules().flat_map(|rules| [rules; 5]) {
        let position = random_position(rules, rules.cells() / 2, &mut rng);
        let layout = Layout::new(rules);
        let inputs = inputs_of(&layout, &position);
        for player in [Player::First, Player::Second] {
            let opener = |&row: &Row| match layout.meanings()[usize::from(row)] {
                meaning @ Meaning::Mark(mark, owner, cell) if owner == player => {
                    meaning.is_opener().then_some((mark, cell))
                }
                _ => None,
            };
            let found: BTreeSet<_> = inputs.iter().filter_map(opener).map(key).collect();
            let expected = plain_openers(&position, player).into_iter().map(key).collect();
            assert_eq!(found, expected, "{rules}: {}", position.fen());
            marks_seen.extend(found.iter().map(|it| it.0));
        }
    }
    assert_eq!(marks_seen.len(), 5);
}

#[test]
fn an_accumulator_that_jumps_about_gives_fresh_outputs_on_every_cpu() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for rules in varied_rules() {
        let network = random_network(rules, &mut rng);
        let mut tour = vec![Position::new(rules)];
        for _ in 0..60 {
            let back = if rng.random_bool(0.2) { tour.choose(&mut rng) } else { tour.last() };
            let mut position = *back.unwrap();
            for _ in 0..rng.random_range(0..4) {
                let next = safe_columns(&position).choose(&mut rng).map(|&it| position.play(it));
                let unfinished = next.map(Result::unwrap).filter(|it| it.outcome().is_none());
                position = unfinished.unwrap_or(position);
            }
            tour.push(position);
        }
        let expected: Vec<_> = tour.iter().map(|it| fresh_outputs(&network, it)).collect();
        assert!(expected.iter().any(|outputs| outputs.0 != expected[0].0));
        for (name, features) in Features::available() {
            let outputs = features.run(Grid::new(rules), Tour(&network, &tour));
            assert_eq!(outputs, expected, "{rules} on {name}");
        }
    }
}
