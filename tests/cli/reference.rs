//! Results that other programs found; `tests/data/README.md` credits them.

use crate::{rows, run, run_json};

/// The flags for a row that starts with `SIZE LINES`.
fn flags(row: &[&str]) -> String {
    let lines = if row[1] == "no-diagonals" { "--no-diagonals" } else { "" };
    format!("--size {} {lines}", row[0])
}

fn check_perft(table: &str) {
    for row in rows(table) {
        for (depth, count) in (1..).zip(&row[3..]) {
            let stdout = run(&format!("perft {} {depth} {}", flags(&row), row[2]), "").success();
            assert!(stdout.ends_with(&format!("nodes {count}\n")), "{row:?} at {depth}: {stdout}");
        }
    }
}

#[test]
fn perft_counts_hold() {
    check_perft(include_str!("../data/perft.txt"));
}

#[test]
fn the_committed_perft_counts_hold() {
    check_perft(include_str!("../../positions/perft.txt"));
}

#[test]
fn scores_hold() {
    for board in rows(include_str!("../data/scores.txt")).chunk_by(|a, b| a[..2] == b[..2]) {
        let positions: String = board.iter().map(|row| format!("{}\n", row[2])).collect();
        let expected: String = board.iter().map(|row| format!("{} {}\n", row[2], row[3])).collect();
        let flags = flags(&board[0]);
        assert_eq!(
            run(&format!("solve --no-book {flags}"), positions).success(),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn distinct_positions_hold_to_ply_10() {
    let rows = rows(include_str!("../data/7x6-by-ply.txt"));
    let line =
        |row: &Vec<&str>| format!("ply {} positions {} finished {}\n", row[0], row[4], row[5]);
    assert_eq!(
        run("perft --unique 10", "").success(),
        rows[..=10].iter().map(line).collect::<String>()
    );
}

/// Solves the empty boards that have a number of cells in `cells`, and counts them.
fn check_empty_boards(cells: std::ops::RangeInclusive<usize>) -> usize {
    let mut boards = rows(include_str!("../data/empty-boards.txt"));
    boards.retain(|row| cells.contains(&row[0].parse::<fourfold::Rules>().unwrap().cells()));
    for row in &boards {
        let solved = run_json(&format!("solve --no-book --size {}", row[0]), "startpos");
        assert_eq!(solved[0]["score"].to_string(), row[3], "{}", row[0]);
    }
    boards.len()
}

#[test]
fn empty_boards_of_up_to_30_cells_hold() {
    assert_eq!(check_empty_boards(0..=30), 10);
}

#[test]
fn empty_boards_of_31_to_36_cells_hold() {
    assert_eq!(check_empty_boards(31..=36), 7);
}
