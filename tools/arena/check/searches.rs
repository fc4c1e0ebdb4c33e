//! Probes of moves and limits.

use std::iter;
use std::num::NonZeroU64;
use std::time::Duration;

use crate::{Column, Position};
use anyhow::{Result, bail, ensure};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::Subject;
use crate::arena::engine::{Go, GoClocks, quote};
use crate::arena::process::OutputLine;

const SHORT_TIME: Duration = Duration::from_millis(100);
/// More lines than this in a shallow search are a flood.
const MOST_LINES: usize = 10_000;
/// How many random games are tried in search of a nearly full board.
const QUIET_GAMES: usize = 200;
/// The fields of `info` that may follow a `pv`.
const FIELDS: [&str; 9] =
    ["depth", "seldepth", "time", "nodes", "multipv", "score", "hashfull", "nps", "tbhits"];

pub fn game(subject: &mut Subject) -> Result<()> {
    while subject.history.position.outcome().is_none() {
        let column = subject.shallow_search()?;
        if subject.history.moves.is_empty() {
            subject.forbid_answer("as a second answer to one go")?;
        }
        subject.history.play(column)?;
    }
    Ok(())
}

pub fn full_columns(subject: &mut Subject) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let start = subject.history.position;
    let games = iter::repeat_with(|| quiet_game(start, &mut random)).take(QUIET_GAMES);
    let longest = games.max_by_key(Vec::len).unwrap_or_default();
    longest.into_iter().try_for_each(|column| subject.history.play(column))?;
    subject.shallow_search().map(drop)
}

/// Random moves that leave the game unfinished, for as long as there are any. They fill the board
/// from the left, so that a column that an engine might play blindly is full.
fn quiet_game(mut position: Position, random: &mut ChaCha8Rng) -> Vec<Column> {
    let next_move = || {
        let quiet = position.children().filter(|(_, child)| child.outcome().is_none());
        let (column, child) = quiet.take(3).choose(random)?;
        position = child;
        Some(column)
    };
    iter::from_fn(next_move).collect()
}

pub fn output(subject: &mut Subject) -> Result<()> {
    let position = subject.history.position;
    let (mut lines, mut complaint) = (0, None);
    subject.in_position("go depth 4")?;
    subject.legal_answer(|line| {
        lines += 1;
        complaint = complaint.take().or_else(|| flaw(line, &position));
    })?;
    ensure!(lines <= MOST_LINES, "flood: {lines} lines in a search to depth 4");
    complaint.map_or(Ok(()), |complaint| bail!(complaint))
}

fn flaw(line: &OutputLine, position: &Position) -> Option<String> {
    if !line.intact {
        return Some(format!("a line is over 64 KiB or not UTF-8: {}", quote(&line.text)));
    }
    let words = line.after("info")?.split_whitespace().take_while(|&word| word != "string");
    let moves =
        words.skip_while(|&word| word != "pv").skip(1).take_while(|word| !FIELDS.contains(word));
    let error = position.play_text(&moves.collect::<Vec<_>>().join(" ")).err()?;
    Some(format!("illegal pv in {}: {error}", quote(&line.text)))
}

pub fn nodes(subject: &mut Subject) -> Result<()> {
    subject.search(Go { nodes: NonZeroU64::new(1000), ..Go::default() }, None).map(drop)
}

pub fn movetime(subject: &mut Subject) -> Result<()> {
    subject.search(Go { movetime: Some(SHORT_TIME), ..Go::default() }, Some(SHORT_TIME)).map(drop)
}

pub fn clock(subject: &mut Subject) -> Result<()> {
    // An engine that reads the wrong clock, or spends its increment early, overruns by far.
    let plenty = Duration::from_secs(600);
    for left in [[SHORT_TIME, plenty], [plenty, SHORT_TIME]] {
        let clocks = GoClocks { left, increment: [Duration::from_secs(2); 2], moves_to_go: None };
        let column =
            subject.search(Go { clocks: Some(clocks), ..Go::default() }, Some(SHORT_TIME))?;
        subject.history.play(column)?;
    }
    Ok(())
}

pub fn finished_game(subject: &mut Subject) -> Result<()> {
    subject.finish_game()?;
    subject.in_position("go depth 2")?;
    subject.engine.expect("bestmove", |_| ())?;
    Ok(subject.engine.synchronize(|_| ())?)
}
