//! The arguments of `go`, `analyze` and `review`.

use std::time::Duration;

use super::error::Error;
use super::words::Words;
use crate::board::{Notation, Position};
use crate::engine::{Clock, Limits, Proof};

/// What a search is to give.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Work {
    #[default]
    Move,
    Analysis,
    Review,
}

/// A command that searches, not yet tied to a position.
#[derive(Default)]
pub struct Go<'a> {
    pub work: Work,
    limits: Limits,
    remaining: [Option<Duration>; 2],
    increment: [Duration; 2],
    moves_to_go: Option<usize>,
    search_moves: &'a str,
    /// What was wrong with the words that have been skipped.
    faults: Vec<Error>,
}

#[derive(Clone, Copy, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Keyword {
    Depth,
    Nodes,
    MoveTime,
    #[strum(serialize = "wtime", serialize = "p1time")]
    FirstTime,
    #[strum(serialize = "btime", serialize = "p2time")]
    SecondTime,
    #[strum(serialize = "winc", serialize = "p1inc")]
    FirstIncrement,
    #[strum(serialize = "binc", serialize = "p2inc")]
    SecondIncrement,
    MovesToGo,
    Infinite,
    Ponder,
    SearchMoves,
    Solve,
    ScoresOnly,
    Mate,
}

impl Work {
    fn takes(self, keyword: Keyword) -> bool {
        use Keyword::*;
        match keyword {
            Depth | Nodes | MoveTime | Infinite | Solve | ScoresOnly => true,
            SearchMoves => self != Work::Review,
            _ => self == Work::Move,
        }
    }
}

impl<'a> Go<'a> {
    pub fn parse(work: Work, words: &mut Words<'a>) -> Go<'a> {
        let expected = match work {
            Work::Move => "a limit, such as depth, nodes, movetime, wtime, infinite or solve",
            _ => "a limit, such as depth, nodes, movetime, infinite or solve",
        };
        let mut go = Go { work, ..Go::default() };
        while let Some(word) = words.next() {
            let keyword = word.parse().ok().filter(|&keyword| work.takes(keyword));
            let unexpected = || Error::Unexpected { word: word.into(), expected };
            let mut rest = *words;
            match keyword.ok_or_else(unexpected).and_then(|it| go.read(it, word, &mut rest)) {
                Ok(()) => *words = rest,
                Err(fault) => {
                    // A bad value goes with its keyword, unless it is the next keyword.
                    words.until(is_keyword);
                    go.faults.push(fault);
                }
            }
        }
        go
    }

    /// The limits of this search in `position`, and what was wrong with the words that they leave out.
    pub fn limits(mut self, position: &Position, notation: Notation) -> (Limits, Vec<Error>) {
        let side = position.side_to_move().index();
        let (increment, moves_to_go) = (self.increment[side], self.moves_to_go);
        let clock =
            self.remaining[side].map(|remaining| Clock { remaining, increment, moves_to_go });
        let choices = |text| position.parse_choices(notation, text);
        let search_moves = choices(self.search_moves).unwrap_or_else(|fault| {
            self.faults.push(Error::SearchMoves(fault));
            self.search_moves.split_whitespace().flat_map(choices).flatten().collect()
        });
        (Limits { clock, search_moves, ..self.limits }, self.faults)
    }

    /// Takes what follows `keyword`, which was spelt `word`.
    fn read(&mut self, keyword: Keyword, word: &str, words: &mut Words<'a>) -> Result<(), Error> {
        match keyword {
            Keyword::Depth => self.limits.depth = Some(words.length(word)?),
            Keyword::Nodes => self.limits.nodes = Some(words.count(word)?),
            Keyword::MoveTime => self.limits.move_time = Some(words.time(word)?),
            Keyword::FirstTime => self.remaining[0] = Some(words.time(word)?),
            Keyword::SecondTime => self.remaining[1] = Some(words.time(word)?),
            Keyword::FirstIncrement => self.increment[0] = words.time(word)?,
            Keyword::SecondIncrement => self.increment[1] = words.time(word)?,
            // Some front ends send 0 for a clock that is never refilled.
            Keyword::MovesToGo => self.moves_to_go = Some(words.length(word)?).filter(|&n| n > 0),
            Keyword::Infinite => self.limits.infinite = true,
            Keyword::Ponder => self.limits.ponder = true,
            Keyword::Solve if words.accept("weak") => self.limits.solve = Some(Proof::Weak),
            Keyword::Solve => self.limits.solve = Some(Proof::Strong),
            Keyword::ScoresOnly => self.limits.scores_only = true,
            // As with `movestogo`, front ends send 0 for a limit that is not set.
            Keyword::Mate => self.limits.mate = Some(words.length(word)?).filter(|&n| n > 0),
            Keyword::SearchMoves => {
                self.search_moves = words.until(is_keyword);
                if self.search_moves.is_empty() {
                    return Err(Error::missing(word, "at least one move"));
                }
            }
        }
        Ok(())
    }
}

fn is_keyword(word: &str) -> bool {
    word.parse::<Keyword>().is_ok()
}
