//! Asks an engine for one move, against the clock.

use std::time::{Duration, Instant};

use crate::{Column, Game, Notation, Position};

use super::{Engine, EngineError, Go, Info, MateUnit, Reason, quote};
use crate::arena::config::Protocol;
use crate::arena::process::OutputLine;

/// How long past its time an engine may take to be called late, and not hung.
const GRACE: Duration = Duration::from_secs(2);

/// A legal move that came in time.
pub struct Reply {
    pub column: Column,
    pub elapsed: Duration,
    pub info: Info,
}

impl Engine<'_> {
    /// The engine's move in `game`. Under a clock, it is `allowed` this long and its margin.
    pub fn search(
        &mut self,
        game: &Game,
        go: &Go,
        allowed: Option<Duration>,
    ) -> Result<Reply, EngineError> {
        // `readyok` marks where this search's output starts, so a stray second `bestmove` from the
        // last one is not mistaken for the answer. It is sent ahead and costs no round trip.
        let commands =
            format!("{}\nisready\n{}", self.dialect.position(&game.cells()), self.dialect.go(go));
        let start = Instant::now();
        self.send(commands)?;

        let limits = self.config.limits;
        let limit = allowed.map(|allowed| allowed + limits.margin());
        let wait =
            limit.map_or(limits.untimed_patience(), |limit| limit + GRACE.min(limits.patience()));
        let Some((answer, info)) = self.await_answer(start + wait)? else {
            let hint = if limit.is_none() { ", its timeout" } else { "" };
            return Err(self.end_for(Reason::Hang, format!("no bestmove within {wait:.1?}{hint}")));
        };

        let elapsed = answer.at.saturating_duration_since(start);
        if let Some(limit) = limit.filter(|&limit| elapsed > limit) {
            let detail = format!("moved after {elapsed:.1?}, with {limit:.1?} allowed");
            return Err(self.end_for(Reason::Time, detail));
        }
        let column = read_move(&answer, &game.position)
            .map_err(|detail| self.end_for(Reason::IllegalMove, detail))?;
        Ok(Reply { column, elapsed, info })
    }

    fn await_answer(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(OutputLine, Info)>, EngineError> {
        let mut started = false;
        let mut info = Info::default();
        while let Some(line) = self.listen(deadline, "bestmove")? {
            if !started {
                started = line.after("readyok").is_some();
            } else if line.after("bestmove").is_some() {
                return Ok(Some((line, info)));
            } else {
                info.update(&line, self.mate_unit());
            }
        }
        Ok(None)
    }

    /// Counting plies after `ugi` is fourfold's own convention.
    fn mate_unit(&self) -> MateUnit {
        let is_fourfold = self.identity.name.as_ref().is_some_and(|it| it.starts_with("fourfold "));
        match self.dialect.protocol {
            Protocol::Ugi if is_fourfold => MateUnit::Plies,
            _ => MateUnit::Moves,
        }
    }
}

/// The move of a `bestmove` line, in any notation, or why it cannot be played.
pub fn read_move(line: &OutputLine, position: &Position) -> Result<Column, String> {
    let written = line.text.split_whitespace().nth(1).unwrap_or_default();
    let cause = match position.parse_choices(Notation::Digits, written).as_deref() {
        Ok(&[column]) => return Ok(column),
        Ok([]) => "it names no move".to_owned(),
        Ok(_) => "it names more than one move".to_owned(),
        Err(error) => error.fault.to_string(),
    };
    Err(format!("{}: {cause}", quote(&line.text)))
}
