//! Files of positions, with scores and without, and files of openings.

use std::fs;

use fourfold::formats::{format_line, read_openings};
use fourfold::{Conventions, Format, PositionReader, Record, Rules, ScoreColumn, Setup};

use super::{assert_clear_error, boards};

type Reading = Vec<Result<Record, String>>;

/// Records read back as they are written, and do not depend on the encoding.
pub fn check(data: &[u8]) -> bool {
    let [standard, wide, ..] = boards();
    for (rules, scores) in [(standard, ScoreColumn::Required), (wide, ScoreColumn::Ignored)] {
        check_reading(data, rules, scores);
    }
    let formats =
        [Format::Lines, Format::Grid, Format::Json, Format::Cells, Format::Tromp, Format::Pgn];
    for (index, format) in formats.map(Some).into_iter().chain([None]).enumerate() {
        let conventions = unusual(data.len() + index);
        let reader = PositionReader::new("file".into(), data, conventions, ScoreColumn::Weak);
        reader.with_format(format).filter_map(Result::err).for_each(assert_clear_error);
    }
    match Setup::parse(unusual(data.len()), &String::from_utf8_lossy(data)) {
        Ok(setup) => {
            assert_eq!(Setup::parse(setup.position.rules(), &setup.to_string()).ok(), Some(setup))
        }
        Err(error) => assert_clear_error(error),
    }
    let reading = check_reading(data, standard, ScoreColumn::Ignored);
    check_encodings(data, &reading);
    check_openings(data, &reading)
}

/// One of several conventions, none of which is the default.
fn unusual(choice: usize) -> Conventions {
    let (marks, layout, first) = [
        (None, None, "o"),
        (None, Some("bottom-first"), "mover"),
        (Some("-1,0,:a:"), Some("columns-first"), "either"),
        (None, None, "either"),
    ][choice % 4];
    let mut conventions = Conventions::default();
    conventions.zero_based = true;
    conventions.with_board_options(marks, layout, Some(first)).expect("the options are known")
}

fn read(data: &[u8], rules: Rules, scores: ScoreColumn) -> Reading {
    let reader = PositionReader::new("file".into(), data, rules, scores);
    reader.map(|record| record.map_err(|error| error.to_string())).collect()
}

fn check_reading(data: &[u8], rules: Rules, scores: ScoreColumn) -> Reading {
    let reading = read(data, rules, scores);
    reading.iter().filter_map(|it| it.as_ref().err()).for_each(assert_clear_error);
    assert!(reading.iter().flatten().is_sorted_by(|above, below| above.line <= below.line));
    for Record { setup, game, score, .. } in reading.iter().flatten() {
        let end = game.moves.iter().try_fold(game.start, |position, &column| position.play(column));
        assert_eq!((end, game.position), (Ok(setup.position), setup.position));
        assert_eq!(score.is_some(), scores == ScoreColumn::Required);
        let score_cell = score.map_or(String::new(), |score| format!("\t{score}"));
        let written = format!("{}\n{setup}{score_cell}\n", format_line(setup.position.rules()));
        let again = read(written.as_bytes(), Rules::STANDARD, scores);
        assert!(
            matches!(&again[..], [Ok(it)] if (&it.setup, &it.score) == (setup, score)),
            "{written}"
        );
    }
    reading
}

fn check_encodings(data: &[u8], reading: &Reading) {
    let Ok(text) = str::from_utf8(data) else { return };
    // How much of a long file has arrived depends on its encoding, and decides what is held back.
    if text.len() > 8192 {
        return;
    }
    let marked = format!("\u{feff}{}", text.strip_prefix('\u{feff}').unwrap_or(text));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let dos = text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n").into_bytes();
    for other in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), dos] {
        assert_eq!(&read(&other, Rules::STANDARD, ScoreColumn::Ignored), reading);
    }
}

/// A file of openings is taken whole or not at all.
fn check_openings(data: &[u8], reading: &Reading) -> bool {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let path = folder.path().join("openings");
    fs::write(&path, data).expect("a file can be written");
    let playable = |it: &Result<Record, String>| {
        let setup = it.as_ref().ok()?.setup.clone();
        let position = setup.position;
        (position.rules() == Rules::STANDARD && position.outcome().is_none()).then_some(setup)
    };
    let expected: Option<Vec<Setup>> = reading.iter().map(playable).collect();
    let found = read_openings(&path, Rules::STANDARD.into(), None).map_err(assert_clear_error).ok();
    assert_eq!(found, expected.filter(|openings| !openings.is_empty()));
    found.is_some()
}
