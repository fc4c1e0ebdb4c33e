//! What an engine prints, as the arena reads it.

use fourfold::{Notation, Position};

use super::{assert_clear_error, boards};
use fourfold::arena::engine::{Identity, Info, MateUnit, quote, read_move};
use fourfold::arena::process::OutputLine;

/// Far less than the arena's limit, so that small inputs reach it.
const LONGEST_LINE: usize = 400;

/// Lines stay in step with the output, and nothing in them gets the arena to break the protocol,
/// play an illegal move or print a control character. Output with a legal move counts as accepted.
pub fn check(data: &[u8]) -> bool {
    let lines = split(data);
    check_handshake(&lines);
    check_info(&lines, MateUnit::Moves);
    check_info(&lines, MateUnit::Plies);
    let answers = lines.iter().filter(|line| line.after("bestmove").is_some());
    answers.filter(|line| check_answer(line)).count() > 0
}

fn split(data: &[u8]) -> Vec<OutputLine> {
    let lines: Vec<OutputLine> = OutputLine::split(data, LONGEST_LINE).collect();
    let written: Vec<&[u8]> = data.split_inclusive(|&byte| byte == b'\n').collect();
    assert_eq!(lines.len(), written.len());
    for (line, bytes) in lines.iter().zip(written) {
        assert!(line.text.chars().count() <= LONGEST_LINE && !line.text.contains('\n'));
        let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        let whole = str::from_utf8(bytes).ok().filter(|_| bytes.len() <= LONGEST_LINE);
        match whole {
            Some(text) => assert_eq!(line.text, text.trim_start_matches('\u{feff}').trim()),
            None => assert!(!line.intact),
        }
        assert_clear_error(quote(&line.text));
    }
    lines
}

fn check_handshake(lines: &[OutputLine]) {
    let mut identity = Identity::default();
    lines.iter().for_each(|line| identity.read(line));
    for value in [0, 1, u32::MAX].into_iter().filter_map(|seed| identity.seed_value(seed)) {
        let command = identity.setoption("Seed", &value.to_string()).expect("a seed is in range");
        let command = command.expect("a seed is sent");
        assert_eq!(command.to_lowercase(), format!("setoption name seed value {value}"));
    }
    for (value, endings) in [
        ("16", &[" value 16"][..]),
        ("0", &[" value 0", " value false"]),
        ("", &["", " value <empty>"]),
    ] {
        match identity.setoption("Hash", value) {
            Ok(Some(command)) => {
                let command = command.to_lowercase();
                let ending = command.strip_prefix("setoption name hash");
                assert!(ending.is_some_and(|ending| endings.contains(&ending)), "{command}");
            }
            Ok(None) => assert_eq!(value, "0", "only a button that is off is not sent"),
            Err(error) => assert_clear_error(error),
        }
    }
    let [standard, others @ ..] = boards();
    assert!(identity.can_be_told(standard));
    let has_options = lines.iter().any(|line| line.after("option name").is_some());
    assert!(has_options || !others.into_iter().any(|rules| identity.can_be_told(rules)));
}

fn check_info(lines: &[OutputLine], unit: MateUnit) {
    let known = |info: Info| [info.score.is_some(), info.depth.is_some(), info.nodes.is_some()];
    let mut info = Info::default();
    for line in lines {
        let before = info;
        info.update(line, unit);
        if line.after("info").is_none_or(|fields| fields.starts_with("string ")) {
            assert_eq!(info, before, "{:?}", line.text);
        }
        assert!(info.bound.is_none() || info.score.is_some());
        assert!(known(before).into_iter().zip(known(info)).all(|(was, is)| is || !was));
    }
    let stored = serde_json::to_string(&info).expect("figures can be stored");
    assert_eq!(serde_json::from_str(&stored).ok(), Some(info));
}

fn check_answer(line: &OutputLine) -> bool {
    let is_legal = boards().map(|rules| {
        // The first column is full on the lower boards.
        let position = Position::from_moves(rules, &"a".repeat(rules.height().min(6)));
        let position = position.expect("the moves are legal");
        let Ok(column) = read_move(line, &position).map_err(assert_clear_error) else {
            return false;
        };
        assert!(position.play(column).is_ok(), "{:?}", line.text);
        let text = format!("bestmove {}", Notation::Digits.column(column));
        assert_eq!(read_move(&OutputLine { text, ..*line }, &position), Ok(column));
        true
    });
    is_legal.contains(&true)
}
