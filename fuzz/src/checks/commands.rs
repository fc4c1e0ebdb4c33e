//! Lines of the protocol, given to one session.

use fourfold::{Limits, Position, Rules};

use super::assert_printable_line;
use super::dry_run::{Exchange, dry_run, go_limits};

const ERROR: &str = "info string error: ";
/// The words of `go` that a number follows.
const COUNTED: [&str; 6] = ["depth", "nodes", "movetime", "wtime", "btime", "movestogo"];

/// A refused line gets one printable reply and changes nothing, even later on.
pub fn check(data: &[u8]) -> bool {
    let exchanges = dry_run(data);
    let mut position = Position::new(Rules::STANDARD);
    let mut accepted = Vec::new();
    for exchange @ Exchange { line, replies, board } in &exchanges {
        let before = std::mem::replace(&mut position, shown_position(board));
        if let Some(error) = replies.iter().find(|reply| reply.starts_with(ERROR)) {
            assert_printable_line(error);
            assert_eq!((replies.len(), position), (1, before), "{line:?}");
            continue;
        }
        let line = line.as_deref().expect("a line that is not text is refused");
        replies.iter().flat_map(|reply| reply.lines()).for_each(assert_printable_line);
        match go_limits(line, &position) {
            Some(Ok(limits)) => check_limits(line, &limits, &position),
            Some(Err(reply)) => assert_printable_line(&reply),
            None => {}
        }
        accepted.push((line, exchange));
    }

    if accepted.len() < exchanges.len() {
        let script: String = accepted.iter().map(|(line, _)| format!("{line}\r\n")).collect();
        let again = dry_run(script.as_bytes());
        assert_eq!(again.len(), accepted.len());
        for (new, (line, old)) in again.iter().zip(&accepted) {
            assert_eq!((&new.replies, &new.board), (&old.replies, &old.board), "{line:?}");
        }
    }
    accepted.len() == exchanges.len()
}

/// The position in the reply to `d`.
fn shown_position(board: &str) -> Position {
    let field = |name| board.lines().find_map(|line| line.strip_prefix(name)).expect(name);
    let rules = field("Rules: ");
    let length = rules.split_once(" connect ").map_or("4", |(_, rest)| &rest[..1]);
    let like = Rules::STANDARD.with_diagonals(!rules.ends_with("without diagonals"));
    let like = like.with_line_length(length.parse().expect(rules)).expect(rules);
    let position = Position::from_fen(field("FEN: "), like);
    let position = position.expect("the FEN that is shown reads back");
    assert_eq!(position.rules().to_string(), rules);
    position
}

fn check_limits(line: &str, limits: &Limits, position: &Position) {
    assert!(limits.search_moves.iter().all(|&column| position.play(column).is_ok()), "{line:?}");
    let words: Vec<&str> = line.split_whitespace().take_while(|it| !it.starts_with('#')).collect();
    for pair in words.windows(2).filter(|pair| COUNTED.contains(&pair[0])) {
        let digits = pair[1].trim_start_matches(['+', '-']);
        assert!(digits.bytes().all(|byte| byte.is_ascii_digit()), "{line:?}");
    }
}
