//! Reads a line into a command. What depends on the position is checked later.

use super::error::Error;
use super::go::{Go, Work};
use super::info::Dialect;
use super::show::{Query, query};
use super::words::Words;

/// One line of input.
pub enum Command<'a> {
    /// A blank line, a comment, or a command of UCI that has no meaning here.
    Nothing,
    Signal(Signal),
    Handshake(Dialect),
    NewGame,
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    Position {
        fen: Option<&'a str>,
        moves: &'a str,
    },
    Moves(&'a str),
    Go(Box<Go<'a>>),
    Perft(usize),
    Query(Query),
    Display,
    Eval,
    Bench,
    Help,
}

/// A command that does not wait for a search to end.
#[derive(Clone, Copy)]
pub enum Signal {
    IsReady,
    Stop,
    PonderHit,
    Quit,
}

impl<'a> Command<'a> {
    /// The command in `line`, and the fault of any words that follow it.
    pub fn parse(line: &'a str) -> Result<(Command<'a>, Option<Error>), Error> {
        let mut words = Words::new(line);
        let Some(name) = words.next() else { return Ok((Command::Nothing, None)) };
        let command = match name.to_ascii_lowercase().as_str() {
            "isready" => Command::Signal(Signal::IsReady),
            "stop" => Command::Signal(Signal::Stop),
            "ponderhit" => Command::Signal(Signal::PonderHit),
            "quit" => Command::Signal(Signal::Quit),
            "uci" => Command::Handshake(Dialect::Uci),
            "ugi" => Command::Handshake(Dialect::Ugi),
            "newgame" | "ucinewgame" | "uginewgame" => Command::NewGame,
            "setoption" => set_option(&mut words)?,
            "position" => position(&mut words)?,
            "moves" => Command::Moves(words.rest()),
            "go" if words.accept("perft") => Command::Perft(words.length("perft")?),
            "go" => Command::Go(Go::parse(Work::Move, &mut words).into()),
            "analyze" | "analyse" => Command::Go(Go::parse(Work::Analysis, &mut words).into()),
            "review" => Command::Go(Go::parse(Work::Review, &mut words).into()),
            "perft" => Command::Perft(words.length("perft")?),
            "query" => Command::Query(query(words.next())?),
            "d" => Command::Display,
            "eval" => Command::Eval,
            "bench" => Command::Bench,
            "help" => Command::Help,
            "debug" if words.accept("on") || words.accept("off") => Command::Nothing,
            "debug" => return Err(Error::missing("debug", "on or off")),
            "register" => return Ok((Command::Nothing, None)),
            _ => return Err(Error::UnknownCommand(name.into())),
        };
        Ok((command, words.end("the end of the line").err()))
    }
}

fn set_option<'a>(words: &mut Words<'a>) -> Result<Command<'a>, Error> {
    if !words.accept("name") {
        words.end("'name'")?;
    }
    let name = words.until(|word| word.eq_ignore_ascii_case("value"));
    if name.is_empty() {
        return Err(Error::missing("setoption", "'name NAME value VALUE'"));
    }
    words.accept("value");
    Ok(Command::SetOption { name, value: words.rest() })
}

fn position<'a>(words: &mut Words<'a>) -> Result<Command<'a>, Error> {
    let has_fen = !words.accept("startpos") && words.accept("fen");
    let fen = has_fen.then(|| words.until(|word| word.eq_ignore_ascii_case("moves")));
    if fen == Some("") {
        return Err(Error::missing("fen", "a board, such as 7/7/7/7/3y3/2yrr2"));
    }
    if !words.accept("moves") {
        words.end("'position [startpos | fen FEN] [moves ...]'")?;
    }
    Ok(Command::Position { fen, moves: words.rest() })
}
