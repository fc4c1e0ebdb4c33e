//! The replies that need no search.

use itertools::Itertools;
use serde::Serialize;

use super::error::Error;
use super::info::{Dialect, spaced};
use super::options::Setting;
use crate::board::{Notation, Outcome, Player, Position};
use crate::network::Networks;

pub const HELP: &str = "\
uci | ugi                      name the engine and list its options
isready                        answer readyok
newgame                        empty the board, and forget earlier searches
setoption name N value V       set an option
position [startpos | fen F] [moves ...]
                               set the position, as in: position moves 4453
moves ...                      play on from the current position
go [depth N] [nodes N] [movetime MS] [wtime MS] [btime MS] [winc MS] [binc MS]
   [movestogo N] [infinite] [mate N] [ponder] [scoresonly] [searchmoves ...]
                               search, and answer with the best move
go solve [weak] [limits]       prove the exact score; with weak, win, draw or loss
analyze [limits]               value every column, as JSON
review [limits]                grade each move that led to the position, as JSON
stop                           end every search asked for so far
ponderhit                      start the clock of a pondering search
perft N                        count the sequences of N moves
query p1turn|gameover|result|legalmoves|fen|p1threats|p2threats|winningcells|position
                               ask about the game
d                              show the board, its FEN and the legal moves
eval                           show the static evaluation
bench                          run a fixed workload
help                           show this list
quit                           stop and exit";

pub fn handshake(dialect: Dialect, options: &[Setting]) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let line = |it: &Setting| format!("option name {} type {}\n", it.name, it.announced);
    let options: String = options.iter().map(line).collect();
    let end = if dialect == Dialect::Ugi { "ugiok" } else { "uciok" };
    format!("id name fourfold {version}\nid author the fourfold developers\n{options}{end}")
}

pub fn response(query: Query, position: &Position, notation: Notation) -> String {
    let answer = query(position, notation);
    format!("response {}", if answer.is_empty() { "none" } else { &answer })
}

/// Answers a question about the game. An empty answer is written as `none`.
pub type Query = fn(&Position, Notation) -> String;

pub fn query(word: Option<&str>) -> Result<Query, Error> {
    let expected = "p1turn, gameover, result, legalmoves, fen, p1threats, p2threats, \
                    winningcells or position";
    let word = word.ok_or_else(|| Error::missing("query", expected))?;
    Ok(match word.to_ascii_lowercase().as_str() {
        "p1turn" => |it, _| (it.side_to_move() == Player::First).to_string(),
        "gameover" => |it, _| it.outcome().is_some().to_string(),
        "result" => |it, _| result(it).into(),
        "legalmoves" => |it, notation| spaced(notation, it.legal_moves()),
        "fen" => |it, _| it.fen(),
        "p1threats" => |it, _| it.threats(Player::First).join(" "),
        "p2threats" => |it, _| it.threats(Player::Second).join(" "),
        "winningcells" => |it, _| it.winning_cells().join(" "),
        "position" => |it, _| json(it),
        _ => return Err(Error::bad_value("query", word, expected)),
    })
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are names")
}

pub fn board(position: &Position, notation: Notation) -> String {
    let mut lines = position.diagram(notation, ['.', 'r', 'y']);
    lines.rotate_left(1);
    lines.push(format!("Rules: {}", position.rules()));
    lines.push(format!("FEN: {}", position.fen()));
    lines.push(match position.outcome() {
        None => format!("Legal moves: {}", spaced(notation, position.legal_moves())),
        Some(_) => format!("Legal moves: none\nResult: {}", result(position)),
    });
    lines.join("\n")
}

pub fn evaluation(position: &Position, networks: &Networks) -> String {
    match position.outcome() {
        None => format!("eval cp {}", networks.estimate(position)),
        Some(_) => format!("eval {}", result(position)),
    }
}

fn result(position: &Position) -> &'static str {
    match position.outcome() {
        Some(Outcome::Win(Player::First)) => "p1win",
        Some(Outcome::Win(Player::Second)) => "p2win",
        Some(Outcome::Draw) => "draw",
        None => "none",
    }
}
