//! Whole games, with both sides typed, under every preset.

use crate::{Transcript, play, typed};

/// A preset, and games that end in each way on its board.
struct Table {
    flags: &'static str,
    /// Answers to the questions before the first move.
    setup: &'static str,
    names: [&'static str; 2],
    tie: &'static str,
    double_line: (&'static str, [&'static str; 2]),
    longest_line: (&'static str, &'static str),
}

const TABLES: [Table; 4] = [
    Table {
        flags: "--first person --second person",
        setup: "",
        names: ["Red", "Yellow"],
        tie: "155441311224715153337777223574536664462266",
        double_line: (
            "2136424332225",
            [
                "4 across row 1, columns 2 to 5",
                "4 diagonally from column 2 row 4 to column 5 row 1",
            ],
        ),
        longest_line: ("1122335566774", "7 across row 1, columns 1 to 7"),
    },
    Table {
        flags: "--preset two-player",
        setup: "",
        names: ["x", "o"],
        tie: "5465723552775167674443552661361471127161224243333",
        double_line: (
            "1263123215436442",
            ["4 up column 2, rows 1 to 4", "4 diagonally from column 2 row 4 to column 5 row 1"],
        ),
        longest_line: ("1122335566774", "7 across row 1, columns 1 to 7"),
    },
    Table {
        flags: "--preset letters --first person --second person",
        setup: "",
        names: ["Yellow", "Red"],
        tie: "aeeddacaabbdGAEAECCCGGGGbbcegdecfffddfbbff",
        double_line: (
            "bacfdbdccbbbE",
            [
                "4 across row 1, columns B to E",
                "4 diagonally from column B row 4 to column E row 1",
            ],
        ),
        longest_line: ("AABBCCeeffggd", "7 across row 1, columns A to G"),
    },
    Table {
        flags: "--preset straight --first person --second person",
        setup: "4\n",
        names: ["RED", "BLUE"],
        tie: "616512426614155223345433",
        double_line: (
            "523452425434331562",
            ["4 across row 4, columns 2 to 5", "4 up column 2, rows 1 to 4"],
        ),
        longest_line: ("11223355664", "6 across row 1, columns 1 to 6"),
    },
];

impl Table {
    fn play(&self, input: &str) -> Transcript {
        play(self.flags, format!("{}{input}", self.setup))
    }

    fn score(&self, first: usize, second: usize, ties: usize) -> String {
        format!("{} {first}, {} {second}, ties {ties}", self.names[0], self.names[1])
    }
}

#[test]
fn a_series_of_games_keeps_score_and_explains_once() {
    for table in &TABLES {
        let games = [typed("1212121"), typed("12123232"), typed(table.tie), "resign\n".to_owned()];
        let transcript = table.play(&format!("{}n\n", games.join("y\n")));
        let scores = [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 2, 1)];
        assert_eq!(transcript.after("Score: "), scores.map(|(a, b, ties)| table.score(a, b, ties)));
        assert_eq!(transcript.after("Moves: ")[..2], ["1212121", "12123232"]);
        assert_eq!(transcript.count("it is a tie"), 1);
        assert_eq!(transcript.count("take turns"), 1);
        assert_eq!(transcript.count("Error"), 0);
    }
}

#[test]
fn every_winning_line_is_named_at_its_full_length() {
    for table in &TABLES {
        let (moves, lines) = table.double_line;
        assert_eq!(
            table.play(&typed(moves)).after("Line of "),
            lines.map(|line| format!("{line}."))
        );
        let (moves, line) = table.longest_line;
        assert_eq!(table.play(&typed(moves)).after("Line of "), [format!("{line}.")]);
    }
}

#[test]
fn bad_moves_get_their_reason_and_change_nothing() {
    for table in &TABLES {
        let bad = format!("\n0\n8\n44\n-1\nz\n1 2\n\u{1b}[A\n{}\n", "4".repeat(100_000));
        let transcript = table.play(&format!("3\n{bad}4\nquit\n"));
        let errors = transcript.after("Error: ");
        assert_eq!(errors.len(), 9, "{errors:?}");
        assert!(errors[2].starts_with("'8' is not a column"), "{errors:?}");
        assert_eq!(errors[8], "the line is longer than 65536 bytes.");
        assert_eq!(transcript.count("\u{1b}"), 0);
        assert_eq!(transcript.after("Moves: "), ["34"]);

        let errors = table.play(&typed("11111111")).after("Error: ");
        assert!(errors[0].ends_with(" is full."), "{errors:?}");
        let transcript = table.play("resign\nmaybe\n\nYES\nresign\nno\n");
        assert_eq!(
            transcript.after("Error: "),
            ["'maybe' is not y, n or undo.", "type y, n or undo."]
        );
        assert_eq!(transcript.count("Score: "), 2);
    }
}

#[test]
fn undo_takes_back_one_move_between_people() {
    for table in &TABLES {
        let transcript = table.play("undo\n1\n2\n3\nundo\nUNDO\n4\n");
        assert_eq!(transcript.count("no move to take back"), 1);
        assert_eq!(transcript.after("Moves: "), ["14"]);
    }
}

#[test]
fn redo_reverses_each_undo_until_another_move_is_made() {
    let table = &TABLES[0];
    let transcript = table.play("redo\n1\n2\n3\nundo\nundo\nredo\n4\nredo\n");
    assert_eq!(transcript.count("no move to play again"), 2);
    assert_eq!(transcript.after("Moves: "), ["124"]);

    let transcript = table.play(&format!("{}undo\nredo\n", typed("1212121")));
    assert_eq!(transcript.after("Score: "), [table.score(1, 0, 0), table.score(1, 0, 0)]);
}

#[test]
fn a_game_that_has_ended_can_be_reviewed_in_the_words_of_its_preset() {
    let flags = "--preset letters --first person --second person";
    let transcript = play(flags, format!("{}review\nundo\n", typed("4455326")));
    assert_eq!(transcript.count("Type review"), 1);
    transcript.assert_shows(&["7. Yellow F  best: wins at once"]);
    assert_eq!(transcript.count("4. Red    E  mistake: loses in 2 moves (E "), 1);
    assert_eq!(transcript.after("Moves: "), ["4455326", "445532"]);
}

#[test]
fn why_explains_the_position_in_the_words_of_its_preset() {
    let transcript =
        play("--preset letters --first person --second person", typed("44556") + "why\n");
    assert_eq!(transcript.count("Yellow has a double threat on c1 and g1, and Red can block"), 1);
}

#[test]
fn undo_after_the_end_reopens_the_game_and_its_score() {
    for table in &TABLES {
        let transcript = table.play(&format!("{}undo\n3\nresign\nundo\n2\n", typed("1212121")));
        assert_eq!(transcript.after("Moves: "), ["1212121", "1212123", "12121232"]);
        assert_eq!(transcript.after("Score: ")[2], table.score(0, 1, 0));
    }
}

#[test]
fn leaving_part_way_prints_the_moves_and_no_score() {
    for table in &TABLES {
        for ending in ["quit\n4\n", ""] {
            let transcript = table.play(&format!("1\n2\n{ending}"));
            assert_eq!(transcript.after("Moves: "), ["12"]);
            assert_eq!(transcript.count("Score"), 0);
        }
    }
}

#[test]
fn two_player_turns_all_winning_discs_upper_case() {
    let transcript = play("--preset two-player", typed("1263123215436442"));
    transcript.assert_shows(&[
        "1 2 3 4 5 6 7",
        "l l l l l l l",
        "l l l l l l l",
        "l l l l l l l",
        "l O l l l l l",
        "x O O x l l l",
        "x O x O l x l",
        "x O o x O x l",
    ]);
}

#[test]
fn letters_numbers_its_rows() {
    play("--preset letters --first person --second person", typed("dEdeeD")).assert_shows(&[
        "A B C D E F G",
        "6 - - - - - - -",
        "5 - - - - - - -",
        "4 - - - - - - -",
        "3 - - - X O - -",
        "2 - - - O X - -",
        "1 - - - O X - -",
    ]);
}

#[test]
fn a_diagonal_wins_only_where_the_rules_say_so() {
    let input = format!("5\n{}", typed("12233434464"));
    let flags = "--preset straight --first person --second person";
    let straight = play(flags, &input);
    assert_eq!(straight.after("Moves: "), ["12233434464"]);
    assert_eq!(straight.count("wins!"), 0);
    assert_eq!(play(&format!("{flags} --diagonals"), &input).count("RED (r) wins!"), 1);
    assert_eq!(play("--preset two-player --no-diagonals", typed("12233434464")).count("wins!"), 0);
}

#[test]
fn wide_boards_name_columns_by_letter() {
    let transcript = play("--preset two-player --size 12x9", "12\nk\nL\n");
    transcript.assert_shows(&["A B C D E F G H I J K L"]);
    assert_eq!(transcript.after("Moves: "), ["lkl"]);
}

#[test]
fn input_is_read_as_people_save_it() {
    let transcript = play("--preset two-player", b"\xef\xbb\xbf4\r\n\t5 \r\n\xff\r\n3");
    assert_eq!(transcript.count("Error"), 1);
    assert_eq!(transcript.after("Moves: "), ["453"]);
    let utf16: Vec<u8> = "\u{feff}4\r\n5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play("--preset two-player", utf16).after("Moves: "), ["45"]);
}
