//! Python and Node. A script in each prints `ready`, or else why it cannot load the package. It then
//! reads jobs as lines of JSON, and prints a [`Run`] for each, or `null` if it lacks the feature.

use std::path::PathBuf;
use std::process::Command;

use anyhow::ensure;
use serde_json::json;

use crate::job::{Interface, Job, Run, Task};
use crate::pipe::Pipe;
use crate::protocol::{self, Script};

const PYTHON_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/interfaces/driver.py");
const NODE_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/web/bench/driver.js");

pub struct Driver {
    pipe: Pipe,
    /// Whether the package speaks the protocol, for what it has no call for.
    has_protocol: bool,
}

impl Driver {
    pub fn python(interpreter: PathBuf) -> anyhow::Result<Driver> {
        Driver::start(Command::new(interpreter).arg(PYTHON_SCRIPT), false)
    }

    pub fn node(package: PathBuf) -> anyhow::Result<Driver> {
        Driver::start(Command::new("node").arg(NODE_SCRIPT).arg(package), true)
    }

    fn start(command: &mut Command, has_protocol: bool) -> anyhow::Result<Driver> {
        let mut pipe = Pipe::start(command)?;
        let greeting = pipe.line()?;
        ensure!(greeting == "ready", "{}: {greeting}", command.get_program().display());
        Ok(Driver { pipe, has_protocol })
    }

    fn ask(&mut self, job: serde_json::Value) -> anyhow::Result<Option<Run>> {
        self.pipe.send(&job.to_string())?;
        Ok(serde_json::from_str(&self.pipe.line()?)?)
    }

    /// Here the script's answers are the lines of each reply.
    fn run_protocol(&mut self, task: Task, script: &Script) -> anyhow::Result<Option<Run>> {
        let mut run = self.ask(json!({ "script": script }))?;
        for answer in run.iter_mut().flat_map(|run| &mut run.answers) {
            *answer = protocol::answer(task, &serde_json::from_value::<Vec<_>>(answer.take())?)?;
        }
        Ok(run)
    }
}

impl Interface for Driver {
    fn run(&mut self, job: &Job) -> anyhow::Result<Option<Run>> {
        let rules = json!({ "width": job.rules.width(), "height": job.rules.height() });
        let games: Vec<_> = job.games.iter().map(|game| &game.moves).collect();
        let run = self.ask(json!({
            "task": job.task, "rules": rules, "games": games, "seed": job.seed, "calls": job.calls,
        }))?;
        match Script::of(job).filter(|_| run.is_none() && self.has_protocol) {
            Some(script) => self.run_protocol(job.task, &script),
            None => Ok(run),
        }
    }
}
