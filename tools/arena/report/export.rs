//! Games for other programs: as PGN, and as lines of a position file.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::arena::engine::{Bound, Evaluation, Reason};
use crate::arena::game::{GameRecord, MoveRecord};
use crate::arena::journal::Timestamp;
use crate::arena::tournament::CheckedGame;

/// PGN's export format keeps its moves within this many characters a line.
const LONGEST_LINE: usize = 79;

/// The moves, with the rest in a comment. No name can end that, since none has a line break.
pub fn move_list(game: &CheckedGame) -> String {
    let GameRecord { round, first, second, result, reason, .. } = game.record;
    format!("{} # round {round}: {first} against {second}, {result} ({reason})\n", game.history)
}

/// `game` of a run that `started` then, with the blank line that ends it.
pub fn pgn(game: &CheckedGame, started: Option<Timestamp>) -> String {
    let (record, rules) = (game.record, game.history.position.rules());
    let date = started.map_or("????.??.??".to_owned(), |time| time.date().replace('-', "."));
    let tags = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &record.round.to_string()),
        ("White", &record.first),
        ("Black", &record.second),
        ("Result", &record.result.to_string()),
        ("PlyCount", &game.history.moves.len().to_string()),
        ("Rules", &rules.to_string()),
        ("Termination", termination(record.reason)),
        ("Variant", &format!("connect{}", rules.line_length())),
    ];
    let (rule, swapped) = (game.history.swap_rule, record.swapped.to_string());
    let discs = rule.to_string();
    let swap_tags =
        [("Swap", &*discs), ("Swapped", &*swapped)].into_iter().filter(|_| !rule.is_none());
    let tags = tags.into_iter().chain(swap_tags).map(|(name, value)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    });
    format!("{}\n{}\n\n", String::from_iter(tags), wrapped(movetext(game)))
}

/// The nearest of the values that PGN defines.
fn termination(reason: Reason) -> &'static str {
    match reason {
        Reason::Line | Reason::FullBoard => "normal",
        Reason::IllegalMove => "rules infraction",
        Reason::Time => "time forfeit",
        Reason::Hang | Reason::Crash => "abandoned",
    }
}

/// The pieces between which a line may end. None has text from a user or an engine.
fn movetext(CheckedGame { record, history, .. }: &CheckedGame) -> Vec<String> {
    let opening_length = history.moves.len() - record.moves.len();
    let comments =
        repeat_n("book".to_owned(), opening_length).chain(record.moves.iter().map(comment));
    let mut pieces = Vec::new();
    for (ply, (cell, comment)) in history.cells().iter().zip(comments).enumerate() {
        // After a comment, PGN numbers the second player's move too.
        let dots = if ply % 2 == 0 { "." } else { "..." };
        pieces.push(format!("{}{dots} {cell} {{{comment}}}", ply / 2 + 1));
    }
    pieces.extend(record.reason.is_fault().then(|| format!("{{{}}}", record.reason)));
    pieces.push(record.result.to_string());
    pieces
}

/// `SCORE/DEPTH TIME`, as cutechess-cli and fastchess write it. They count a mate in plies.
fn comment(MoveRecord { ms, info, .. }: &MoveRecord) -> String {
    let time = format!("{:.3}s", ms.0.as_secs_f64());
    let score = match info.score {
        Some(Evaluation::Cp(points)) => format!("{:+.2}", f64::from(points) / 100.0),
        Some(Evaluation::Mate(moves @ 1..)) => format!("+M{}", 2 * i64::from(moves) - 1),
        Some(Evaluation::Mate(moves)) => format!("-M{}", -2 * i64::from(moves)),
        None => return time,
    };
    let bound = info.bound.map_or("", |bound| if bound == Bound::Lower { ">=" } else { "<=" });
    let depth = info.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    format!("{bound}{score}{depth} {time}")
}

fn wrapped(pieces: Vec<String>) -> String {
    let join = |line: String, piece: String| {
        let fits = line.len() + 1 + piece.len() <= LONGEST_LINE;
        if fits { Ok(line + " " + &piece) } else { Err((line, piece)) }
    };
    pieces.into_iter().coalesce(join).join("\n")
}
