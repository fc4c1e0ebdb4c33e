//! The subcommands. Those that read positions get them as one stream. The others take a process for
//! each call, so their times include its start.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use fourfold::Game;
use serde_json::{Value, json};

use crate::job::{Interface, Job, Run, Task, time_calls};
use crate::pipe::{self, Pipe};

pub struct CommandLine;

impl Interface for CommandLine {
    fn run(&mut self, job: &Job) -> anyhow::Result<Option<Run>> {
        let run = match job.task {
            Task::Solve => stream(job, "solve", "/score"),
            Task::Scores => stream(job, "solve --analyze", "/scores"),
            Task::Review { nodes } => stream(job, &format!("review --nodes {nodes}"), ""),
            Task::Perft { depth } => time_calls(
                &job.games,
                |game| output(job, &format!("perft {depth} {game}")),
                |line| part(&line, "/nodes"),
            ),
            Task::Suite => generate(job, "--phase middle --difficulty easy"),
            Task::Openings => generate(job, "--openings"),
            Task::Analyze { .. } | Task::Move { .. } | Task::DataSet | Task::Grade => {
                return Ok(None);
            }
        };
        run.map(Some)
    }
}

/// Each answer is at `pointer` in its line of JSON.
fn stream(job: &Job, arguments: &str, pointer: &str) -> anyhow::Result<Run> {
    let games: Vec<_> = job.games.iter().map(Game::to_string).collect();
    let mut pipe = Pipe::start(&mut command(job, arguments))?;
    let mut lines = pipe.stream(&games[..1])?;
    let start = Instant::now();
    lines.extend(pipe.stream(&games[1..])?);
    let seconds = start.elapsed().as_secs_f64();
    let answers = lines.iter().map(|line| part(line, pointer)).collect::<Result<_, _>>()?;
    Ok(Run { answers, seconds })
}

fn generate(job: &Job, flags: &str) -> anyhow::Result<Run> {
    let start = Instant::now();
    let text = output(job, &format!("generate {flags} --seed {} --count {}", job.seed, job.calls))?;
    let seconds = start.elapsed().as_secs_f64();
    let answer = |line| part(line, "").map(|it| json!([it["position"], it["score"]]));
    Ok(Run { answers: text.lines().map(answer).collect::<Result<_, _>>()?, seconds })
}

fn command(job: &Job, arguments: &str) -> Command {
    let mut command = pipe::fourfold();
    command.args(arguments.split(' ')).args(["--json", "--size", &job.rules.to_string()]);
    // On a terminal it would draw its progress over the table.
    command.stderr(Stdio::null());
    command
}

fn output(job: &Job, arguments: &str) -> anyhow::Result<String> {
    let output = command(job, arguments).output()?;
    ensure!(output.status.success(), "fourfold {arguments}: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

fn part(line: &str, pointer: &str) -> anyhow::Result<Value> {
    Ok(json!(serde_json::from_str::<Value>(line)?.pointer(pointer)))
}
