//! Asks an engine for one move, against the clock.

use std::time::{Duration, Instant};

use crate::{Column, Game, Notation, Position, Turn, board::SWAP};

use super::{Engine, EngineError, Go, Info, MateUnit, Reason, codingame, kaggle, quote};
use crate::arena::config::Protocol;
use crate::arena::process::OutputLine;

/// How long past its time an engine may take to be called late, and not hung.
const GRACE: Duration = Duration::from_secs(2);

/// A legal turn that came in time.
pub struct Reply {
    pub turn: Turn,
    pub elapsed: Duration,
    pub info: Info,
}

impl Engine<'_> {
    /// The engine's turn in `game`. Under a clock, it is `allowed` this long, its overage and its margin.
    pub fn search(
        &mut self,
        game: &Game,
        go: &Go,
        allowed: Option<Duration>,
    ) -> Result<Reply, EngineError> {
        let protocol = self.dialect.protocol;
        let commands = match protocol {
            Protocol::Kaggle => kaggle::observation(game, &self.config.limits, self.overage),
            Protocol::Codingame => codingame::input(game, !self.has_moved),
            // `readyok` marks where this search's output starts, so a stray second `bestmove` from
            // the last one is not mistaken for the answer. It is sent ahead and costs no round trip.
            _ => format!("{}\nisready\n{}", self.dialect.position(game), self.dialect.go(go)),
        };
        let start = Instant::now();
        self.send(commands)?;

        let limits = self.config.limits;
        let limit = allowed.map(|allowed| allowed + self.overage + limits.margin());
        let wait =
            limit.map_or(limits.untimed_patience(), |limit| limit + GRACE.min(limits.patience()));
        let Some((answer, info)) = self.await_answer(start + wait)? else {
            let hint = if limit.is_none() { ", its timeout" } else { "" };
            let detail = format!("no {} within {wait:.1?}{hint}", self.answer_name());
            return Err(self.end_for(Reason::Hang, detail));
        };

        let elapsed = answer.at.saturating_duration_since(start);
        if let Some(limit) = limit.filter(|&limit| elapsed > limit) {
            let detail = format!("moved after {elapsed:.1?}, with {limit:.1?} allowed");
            return Err(self.end_for(Reason::Time, detail));
        }
        let turn = match protocol {
            Protocol::Kaggle => read_index(&answer.text, game),
            Protocol::Codingame => codingame::read_action(&answer.text, game),
            _ if game.may_swap() && answer.after("bestmove").is_some_and(|it| it == SWAP) => {
                Ok(Turn::Swap)
            }
            _ => read_move(&answer, &game.position).map(Turn::Drop),
        };
        let turn = turn.map_err(|detail| self.end_for(Reason::IllegalMove, detail))?;
        let overrun = elapsed.saturating_sub(allowed.unwrap_or(elapsed));
        let spent = if protocol == Protocol::Codingame { self.overage } else { overrun };
        (self.overage, self.has_moved) = (self.overage.saturating_sub(spent), true);
        Ok(Reply { turn, elapsed, info })
    }

    fn answer_name(&self) -> &'static str {
        if self.dialect.protocol.is_competition() { "move" } else { "bestmove" }
    }

    fn await_answer(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(OutputLine, Info)>, EngineError> {
        let mut started = false;
        let mut info = Info::default();
        while let Some(line) = self.listen(deadline, self.answer_name())? {
            if self.dialect.protocol.is_competition() {
                return Ok(Some((line, info)));
            } else if !started {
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

/// The move in the column that `text` counts from 0, or why it cannot be played.
pub(super) fn read_index(text: &str, game: &Game) -> Result<Turn, String> {
    let last = game.position.rules().width() - 1;
    let index = text.parse().ok().filter(|&index: &u8| usize::from(index) <= last);
    let cause = match index.map(Column::new).map(|it| (it, game.position.play(it))) {
        Some((column, Ok(_))) => return Ok(Turn::Drop(column)),
        Some((_, Err(fault))) => fault.to_string(),
        None => format!("a move is a plain integer from 0 to {last}"),
    };
    Err(format!("{}: {cause}", quote(text)))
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
