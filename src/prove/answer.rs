//! What an attempt at a problem found, as one line with a checksum.
//!
//! ```text
//! answer/1 12x5 ffg win 81234 40 yes f CHECKSUM
//! answer/1 12x5 ffg win 81234 40 no CHECKSUM
//! answer/1 12x5 ffg win 4250000 2100 open f 420 g -35 ... CHECKSUM
//! ```

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::lines::Fault;
use super::problem::{Problem, Ruling};
use super::words::{Prefix, Words, bad_word, column_word};
use crate::board::Column;
use crate::network::Estimate;

const KIND: &str = "answer";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    pub problem: Problem,
    pub effort: Effort,
    pub finding: Finding,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    /// This move reaches the target.
    Yes(Column),
    No,
    /// The problem is too large. Here are its safe moves, in the solver's order, and how good
    /// each looks.
    Open(Vec<(Column, Estimate)>),
}

/// The nodes of both searches, and the processor time that they took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn add(&mut self, more: Effort) {
        self.nodes = self.nodes.saturating_add(more.nodes);
        self.time = self.time.saturating_add(more.time);
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Problem { game, target }, Effort { nodes, time }) = (&self.problem, self.effort);
        let name = |column| column_word(&game.position, column);
        let finding = match &self.finding {
            Finding::Yes(column) => format!("yes {}", name(*column)),
            Finding::No => "no".to_owned(),
            Finding::Open(moves) => {
                moves.iter().fold("open".to_owned(), |text, &(column, worth)| {
                    format!("{text} {} {worth}", name(column))
                })
            }
        };
        let prefix = Prefix { kind: KIND, game };
        let text = format!("{prefix} {target} {nodes} {} {finding}", time.as_millis());
        write!(f, "{text} {}", checksum(&text))
    }
}

impl FromStr for Answer {
    type Err = Fault;

    fn from_str(line: &str) -> Result<Answer, Fault> {
        let (text, stated) = line.trim().rsplit_once(char::is_whitespace).unwrap_or((line, ""));
        let is_whole = stated == checksum(text);
        match parse(text) {
            Err(fault @ Fault::Foreign(_)) => Err(fault),
            _ if !is_whole => Err(Fault::Unusable("the answer is damaged: its checksum is wrong")),
            answer => answer,
        }
    }
}

/// Covers the words, and not the space between them.
fn checksum(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

fn parse(text: &str) -> Result<Answer, Fault> {
    let mut words = Words::new(text);
    let problem = words.problem(KIND)?;
    let nodes = words.value("a number of nodes")?;
    let time = Duration::from_millis(words.value("a number of milliseconds")?);
    let (position, wanted) = (&problem.game.position, "yes, no or open");
    let finding = match words.word(wanted)? {
        "yes" => Finding::Yes(words.column(position)?),
        "no" => Finding::No,
        "open" => {
            let mut moves = Vec::new();
            while !words.is_at_end() {
                moves.push((words.column(position)?, Estimate::new(words.value("an estimate")?)));
            }
            Finding::Open(moves)
        }
        other => return Err(bad_word(other, wanted)),
    };
    if !is_possible(&problem, &finding) {
        return Err(Fault::Unusable("the answer does not fit its position"));
    }
    words.end(Answer { problem, effort: Effort { nodes, time }, finding })
}

/// A graph relies on this: a move that is left out would pass for refuted.
fn is_possible(problem: &Problem, finding: &Finding) -> bool {
    let Ruling::Open(safe) = Ruling::of(&problem.game.position, problem.target) else {
        return false;
    };
    match finding {
        Finding::Yes(column) => safe.contains(column),
        Finding::No => true,
        Finding::Open(moves) => {
            let is_listed = |column: &Column| moves.iter().any(|(listed, _)| listed == column);
            moves.len() == safe.len() && safe.iter().all(is_listed)
        }
    }
}
