//! The text protocol. Each call waits for its reply, as a front end does.

use anyhow::{Context, ensure};
use fourfold::{Game, HashSize};
use serde::Serialize;
use serde_json::Value;

use crate::job::{Interface, Job, Run, Task, each, time_calls};
use crate::pipe::{self, Pipe};

pub struct Protocol;

/// A job as commands.
#[derive(Serialize)]
pub struct Script {
    /// Its reply ends with `readyok`.
    setup: String,
    calls: Vec<String>,
    /// What the last line of each call's reply starts with.
    last: &'static str,
}

impl Interface for Protocol {
    fn run(&mut self, job: &Job) -> anyhow::Result<Option<Run>> {
        let Some(script) = Script::of(job) else { return Ok(None) };
        let mut pipe = Pipe::start(&mut pipe::fourfold())?;
        ask(&mut pipe, &script.setup, "readyok")?;
        let call = |commands: &String| ask(&mut pipe, commands, script.last);
        time_calls(&script.calls, call, |reply| answer(job.task, &reply)).map(Some)
    }
}

impl Script {
    pub fn of(job: &Job) -> Option<Script> {
        let option = |name, value: &dyn ToString| {
            format!("setoption name {name} value {}\n", value.to_string())
        };
        let mut setup = option("Size", &job.rules) + &option("Notation", &"zero-based");
        // This touches the memory.
        setup += &option("Hash", &HashSize::default());
        let (command, last) = match job.task {
            Task::Solve => ("go solve scoresonly".to_owned(), "bestmove "),
            Task::Scores => ("analyze solve scoresonly".to_owned(), "analysis "),
            Task::Analyze { nodes } => (format!("analyze nodes {nodes}"), "analysis "),
            Task::Review { nodes } => (format!("review nodes {nodes}"), "review "),
            Task::Move { strategy, level, depth, nodes } => {
                setup += &(option("Strategy", &strategy) + &option("Level", &level));
                let depth = depth.map_or(String::new(), |depth| format!(" depth {depth}"));
                let nodes = nodes.map_or(String::new(), |nodes| format!(" nodes {nodes}"));
                (format!("go{depth}{nodes}"), "bestmove ")
            }
            Task::Perft { depth } => (format!("perft {depth}"), "nodes "),
            Task::Suite | Task::Openings | Task::DataSet | Task::Grade => return None,
        };
        let opening = if matches!(job.task, Task::Review { .. }) { "newgame\n" } else { "" };
        let call = |game: &Game| {
            let moves: String = game.moves.iter().map(|it| format!(" {}", it.index())).collect();
            format!("{opening}position moves{moves}\n{command}")
        };
        Some(Script { setup: setup + "isready", calls: job.games.iter().map(call).collect(), last })
    }
}

/// The answer in the lines of one call's reply.
pub fn answer(task: Task, reply: &[String]) -> anyhow::Result<Value> {
    let text = match (task, reply) {
        (Task::Solve, [.., info, _]) => info.split(' ').skip_while(|&it| it != "exact").nth(1),
        (_, lines) => lines.last().and_then(|line| Some(line.split_once(' ')?.1)),
    };
    let value: Value = serde_json::from_str(text.with_context(|| reply.join("\n"))?)?;
    Ok(match task {
        Task::Scores => each(&value["columns"], |column| column["score"].clone()),
        _ => value,
    })
}

fn ask(pipe: &mut Pipe, commands: &str, last: &str) -> anyhow::Result<Vec<String>> {
    pipe.send(commands)?;
    let mut reply = Vec::new();
    while !reply.last().is_some_and(|line: &String| line.starts_with(last)) {
        let line = pipe.line()?;
        ensure!(!line.starts_with("info string error"), "{line}");
        reply.push(line);
    }
    Ok(reply)
}
