//! The protocol, through the real binary and real pipes.
#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod bad_input;
mod commands;
mod front_ends;
mod interruptions;
mod networks;
mod scheduling;
mod searching;
mod soak;
mod solving;
mod swap;

/// The output of a whole script, which must end well.
#[track_caller]
fn run(script: impl AsRef<[u8]>) -> Vec<String> {
    common::fourfold(&[], script).success().lines().map(str::to_owned).collect()
}

/// What follows `prefix`, on each line that starts with it.
fn after<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

fn best_moves(lines: &[String]) -> Vec<&str> {
    after(lines, "bestmove ")
}

fn errors(lines: &[String]) -> Vec<&str> {
    after(lines, "info string error: ")
}

/// An `info` line with a score.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Info {
    depth: usize,
    /// All between `score` and `nodes`.
    score: String,
    nodes: u64,
    pv: Vec<String>,
}

impl Info {
    /// Panics unless the fields come in the order of the contract.
    fn parse(line: &str) -> Info {
        let (head, rest) = line.split_once(" score ").unwrap();
        let (score, rest) = rest.split_once(" nodes ").unwrap();
        let (head, rest): (Vec<_>, Vec<_>) = (head.split(' ').collect(), rest.split(' ').collect());
        let (["info", "depth", depth, "seldepth", _]
        | ["info", "depth", depth, "seldepth", _, "multipv", _]) = head[..]
        else {
            panic!("{line}")
        };
        let [nodes, "nps", _, "hashfull", _, "time", _, "pv", ref pv @ ..] = rest[..] else {
            panic!("{line}")
        };
        Info {
            depth: depth.parse().unwrap(),
            score: score.into(),
            nodes: nodes.parse().unwrap(),
            pv: pv.iter().map(|&column| column.into()).collect(),
        }
    }
}

fn infos(lines: &[String]) -> Vec<Info> {
    lines.iter().filter(|line| line.starts_with("info depth")).map(|it| Info::parse(it)).collect()
}

/// The last `info` line of each search.
fn results(lines: &[String]) -> Vec<Info> {
    let ends = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    ends.map(|pair| Info::parse(&pair[0])).collect()
}

/// Whether `written` is a single one of the digits in `columns`.
fn is_one_of(columns: &str, written: &str) -> bool {
    written.len() == 1 && columns.contains(written)
}
