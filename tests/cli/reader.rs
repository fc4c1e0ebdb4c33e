//! Lines and tables, through the library's reader.

use fourfold::formats::format_line;
use fourfold::{PositionReader, ReadError, Record, Rules, ScoreColumn, Setup};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each record as `POSITION` or `POSITION SCORE`, and each error as its message.
fn read(bytes: &[u8], scores: ScoreColumn) -> Vec<String> {
    let describe = |record: Result<Record, ReadError>| match record {
        Ok(Record { setup, score: Some(score), .. }) => format!("{setup} {score}"),
        Ok(Record { setup, .. }) => setup.to_string(),
        Err(error) => error.to_string(),
    };
    PositionReader::new("f".into(), bytes, Rules::STANDARD, scores).map(describe).collect()
}

fn assert_reads_like_the_clean_file(bytes: &[u8]) {
    let shown = String::from_utf8_lossy(bytes);
    assert_eq!(read(bytes, ScoreColumn::Required), ["4453 -2", "445 3"], "{shown:?}");
    assert_eq!(read(bytes, ScoreColumn::Ignored), ["4453", "445"], "{shown:?}");
}

#[test]
fn saved_forms_read_like_the_clean_file() {
    for text in [
        "4453 -2\n445 3\n",
        "\u{feff}4453 -2\r\n445 3",
        "4453 -2\r445 3\r\u{1a}",
        "\n# about\n  4453   -2  # why\n\n\t445\t+3\n",
        "4453,-2,,\n,,,\n445,3.0,,\n",
        ";4453;−2\n;445;3,00\n",
        "\"4453\",\"-2\"\n\"\",\"\"\n=\"445\",3\n",
        "\"# a, b\",\n'4453\u{a0}-2\n445.0 3\n",
        "Defiba report\t\n\t\n4453\t-2\n445\t3\n",
        "position score\n4453 -2\nposition score\n445 3\n",
        "score moves\n-2 4453\n3 445\n",
        "Connect Four suite, 2024\n\nMoves;Expected score\n4453;-2\n445;3\n",
        "sep=,\nid,Score,Position,notes\n1,-2,4453,\"a, #1\"\n2,3,445\n",
        "notes,moves,score\nslow; check,4453,-2\na|b,445,3\n",
        ",position,score\n0,4453,-2\n1,445,3\n",
        "4 4 5 3\t-2\n4,4,5 3\n",
        "d d e c -2\nP@d1 P@d2 e1 3\n",
        "\"4 4 5 3\" -2\n\"4,4,5\",3\n",
    ] {
        assert_reads_like_the_clean_file(text.as_bytes());
    }
    assert_reads_like_the_clean_file(b"# caf\xe9\n4453 -2\n445 3\n");
}

#[test]
fn utf16_is_read_in_either_byte_order() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let units = "\u{feff}4453 -2\r\n445 3\r\n".encode_utf16();
        assert_reads_like_the_clean_file(&units.flat_map(to_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn a_fen_brings_its_size_and_may_have_a_score() {
    let text = b"7/7/7/7/3y3/2yrr2 r -2\n7/7/7/7/3y3/2yrr2,-2\n4/4/4/4 x 1 0\n";
    let fen = "7/7/7/7/3y3/2yrr2 r";
    assert_eq!(read(text, ScoreColumn::Ignored), [fen, fen, "4/4/4/4 r"]);
    assert_eq!(read(text, ScoreColumn::Required)[1..], [&format!("{fen} -2"), "4/4/4/4 r 0"]);
}

#[test]
fn a_line_that_reads_two_ways_is_bad_unless_scores_are_required() {
    for line in ["4 4", "4,4", "4 4 5 3", "4 4 4 4 4 4 4", "1,2,1,2,1,2,1,2"] {
        let message = &read(line.as_bytes(), ScoreColumn::Ignored)[0];
        assert!(message.starts_with("f:1: the line reads two ways"), "{message}");
    }
    assert_eq!(read(b"4 4\n4 4 5 3", ScoreColumn::Required), ["4 4", "445 3"]);
    let one_way = b"4 -1\n4;4\nd d e c\n\"4 4\"\nmoves\n4 4 5 3";
    assert_eq!(read(one_way, ScoreColumn::Ignored), ["4", "4", "4453", "44", "4453"]);
}

#[test]
fn a_last_number_that_is_no_column_is_a_score() {
    assert_eq!(read(b"4 4 0\n4 4 -4\n444444 4", ScoreColumn::Ignored), ["44", "44", "444444"]);
}

#[test]
fn other_columns_are_never_joined_to_the_moves() {
    for (text, cause) in [
        ("1,4453,-2", "add a header"),
        ("1\t4453\t-2", "add a header"),
        ("4453;3;-1", "add a header"),
        ("1,4453", "'4453' is not a score"),
        ("4453\tbad", "'bad' is not a score"),
        ("id,moves,score\n1,4,4,5,3,-2", "the header's 3 cells"),
        ("id,moves,score\n12,,", "the position is missing"),
        ("score,moves\n3 445", "the header's 2 cells"),
    ] {
        for scores in [ScoreColumn::Ignored, ScoreColumn::Required] {
            let records = read(text.as_bytes(), scores);
            assert!(records.len() == 1 && records[0].contains(cause), "{text}: {records:?}");
        }
    }
    let unknown_names = read(b"Id,State,Outcome\n1,4453,-2", ScoreColumn::Ignored);
    assert!(unknown_names[0].starts_with("f:1: ") && unknown_names[1].contains("add a header"));
    assert_reads_like_the_clean_file(b"moves,score\n4,4,5,3,-2\n445 3");
}

#[test]
fn a_bad_first_line_never_passes_for_a_heading() {
    for line in [
        "44x",
        "x4453 2",
        "ddxc",
        "Ddxc 1",
        "DDXC was good",
        "startpso",
        "Startpso 1",
        "garbage",
        "not a position",
        "position moves 4453",
        "Position 4453",
        "moves,ddec",
        "4453 good move",
        "R6/7/7/7/7/7",
        "P@d1 P@d3",
        "#N/A,3",
        ",1",
        "\t1",
        "NaN\t9",
        "NaN",
        "N/A,3",
        "4453\t(2)",
    ] {
        let records = read(format!("{line}\n4453\n").as_bytes(), ScoreColumn::Ignored);
        assert!(records[0].starts_with("f:1: ") && records[1] == "4453", "{line}: {records:?}");
    }
    assert_eq!(read(b"Solved games\n", ScoreColumn::Ignored), ["f: the file has no positions"]);
}

#[test]
fn spreadsheet_damage_is_named() {
    for line in ["4.45E+20,1", "4,45E+20;1", "4E+20 1", "4.45e20\t1", "22525762534622400000 1"] {
        for scores in [ScoreColumn::Ignored, ScoreColumn::Required] {
            let message = &read(line.as_bytes(), scores)[0];
            assert!(message.contains("spreadsheet damage"), "{line}: {message}");
        }
    }
}

#[test]
fn scores_must_be_whole_and_possible() {
    for line in ["4453 1.5", "4453 22", "4453 -999999999999999999999", "4453 win"] {
        assert!(
            read(line.as_bytes(), ScoreColumn::Required)[0].contains("is not a score"),
            "{line}"
        );
    }
    assert!(read(b"4453", ScoreColumn::Required)[0].contains("the score is missing"));
}

#[test]
fn what_is_not_text_gets_one_error() {
    for bytes in
        [&b"\x1f\x8b\x08\0\n4453\n"[..], b"PK\x03\x04\x14\0\n", b"4\x004\0\n\0", b"\x004\0\n"]
    {
        let records = read(bytes, ScoreColumn::Ignored);
        assert!(records.len() == 1 && records[0].starts_with("f: this is binary data"));
    }
}

#[test]
fn long_and_undecodable_lines_are_bad_alone() {
    let text = [&b"4".repeat(200_000)[..], b"\r\n44\xff\r\n44x\r\n4453"].concat();
    let expected = [
        "f:1: the line is longer than 65536 bytes",
        "f:2: the line is not valid UTF-8 or UTF-16",
        "f:3: move 3 'x': not a move",
        "4453",
    ];
    assert_eq!(read(&text, ScoreColumn::Ignored), expected);
}

#[test]
fn a_format_line_sets_the_rules_unless_the_caller_chose_others() {
    let rules = Rules::new(8, 8).unwrap().with_diagonals(false);
    let text = format!("{}\n88\n", format_line(rules));
    let first = |wanted| {
        PositionReader::new("f".into(), text.as_bytes(), wanted, ScoreColumn::Ignored)
            .next()
            .unwrap()
    };
    assert_eq!(first(Rules::STANDARD).unwrap().setup.position.rules(), rules);
    let error = first(Rules::new(9, 7).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "f:1: this is for 8x8 without diagonals, not 9x7");
    assert_eq!(read(b"# fourfold positions v2 7x6\n44\n", ScoreColumn::Ignored).len(), 1);
}

#[test]
fn a_format_line_names_any_length_but_four() {
    let four = Rules::new(9, 7).unwrap();
    let five = four.with_line_length(5).unwrap();
    let stated = |rest| {
        let text = format!("# fourfold positions v1 {rest}\n4\n");
        let mut reader =
            PositionReader::new("f".into(), text.as_bytes(), Rules::STANDARD, ScoreColumn::Ignored);
        reader.next().unwrap().map(|it| it.setup.position.rules()).map_err(|it| it.fault)
    };
    for (rules, rest) in [
        (four, "9x7"),
        (four.with_diagonals(false), "9x7 no-diagonals"),
        (five, "9x7 connect-5"),
        (five.with_diagonals(false), "9x7 connect-5 no-diagonals"),
    ] {
        assert_eq!(format_line(rules), format!("# fourfold positions v1 {rest}"));
        assert_eq!(stated(rest).unwrap(), rules);
    }
    assert_eq!(stated("9x7 connect-4").unwrap(), four);
    assert_eq!(stated("9x7 no-diagonals connect-5").unwrap(), five.with_diagonals(false));
    for rest in ["9x7 connect-7", "4x4 connect-5", "9x7 5", "9x7 connect-5 connect-6"] {
        assert!(matches!(stated(rest), Err(fourfold::ReadFault::UnknownFormat(_))), "{rest}");
    }
}

#[test]
fn whatever_is_read_from_random_text_can_be_written_and_read_again() {
    let pieces = [
        "4", "53", "d", " ", ",", ";", "\t", "\"", "\n", "\r", "-", "#", "/", "7/7/7/", "E+", ".0",
        "é", "\0", "position", "score", "Title", "=",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20_000 {
        let text: String =
            (0..rng.random_range(1..=12)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        for scores in [ScoreColumn::Ignored, ScoreColumn::Required] {
            let reader = PositionReader::new("f".into(), text.as_bytes(), Rules::STANDARD, scores);
            for Record { setup, .. } in reader.flatten() {
                assert_eq!(Setup::parse(Rules::STANDARD, &setup.to_string()).unwrap(), setup);
            }
        }
    }
}

#[test]
fn one_position_in_json_may_have_the_marks_and_quotes_that_any_other_may() {
    let clean = Setup::parse(Rules::STANDARD, "44").unwrap();
    for text in ["44", r#"{"moves": "44", "note": "“odd”"}"#] {
        for [before, after] in [["\u{feff}", "\r\n\u{1a}"], ["'", "'"], ["\u{a0}", "\u{a0}"]] {
            let text = format!("{before}{text}{after}");
            assert_eq!(Setup::parse(Rules::STANDARD, &text).unwrap(), clean, "{text:?}");
        }
    }
}
