//! Lists of moves, in any notation.

use fourfold::{Column, Notation, Position};

use super::{assert_clear_error, boards};

/// Moves that are accepted are legal, and read back from every notation.
pub fn check(data: &[u8]) -> bool {
    let text = String::from_utf8_lossy(data);
    boards().map(|rules| check_from(Position::new(rules), &text)).contains(&true)
}

fn check_from(start: Position, text: &str) -> bool {
    match start.parse_choices(Notation::Digits, text) {
        Ok(choices) => assert!(choices.iter().all(|&column| start.play(column).is_ok())),
        Err(error) => assert_clear_error(error),
    }
    match start.play_text(text) {
        Ok((position, moves)) => {
            check_round_trips(start, position, &moves);
            true
        }
        Err(error) => {
            assert_clear_error(&error);
            assert!(text.contains(&error.text), "{error}");
            assert!((1..=start.rules().cells() + 1).contains(&error.number), "{error}");
            false
        }
    }
}

fn check_round_trips(start: Position, end: Position, moves: &[Column]) {
    let (mut position, mut drops) = (start, String::new());
    for &column in moves {
        let cell = position.landing_cell(column).expect("an accepted move is legal");
        drops += &format!("P@{}{}", column.letter(), cell.row + 1);
        position = position.play(column).expect("an accepted move is legal");
    }
    assert_eq!(position, end);
    assert_eq!(Position::from_fen(&end.fen(), end.rules()), Ok(end));

    let spelt = |notation: Notation| moves.iter().map(|&it| notation.column(it) + ", ").collect();
    let packed = Notation::pack(start.rules(), moves);
    for text in [packed, drops, spelt(Notation::Digits), spelt(Notation::Letters)] {
        assert_eq!(start.play_text(&text), Ok((end, moves.to_vec())), "{text}");
    }
}
