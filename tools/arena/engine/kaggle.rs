//! Runs an agent for Kaggle's ConnectX from its file, inside `kaggle_host.py`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::ensure;
use serde_json::json;

use super::{Engine, EngineError, Reason};
use crate::arena::config::{Limits, Millis};
use crate::board::{Game, Rules};
use crate::formats::Conventions;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The command that runs the agent in `file`.
pub fn host(file: &Path) -> Command {
    let mut command = Command::new(PYTHON);
    command.args(["-c", include_str!("kaggle_host.py")]).arg(file);
    command
}

pub fn check_rules(rules: Rules) -> anyhow::Result<()> {
    ensure!(rules.diagonals(), "a Kaggle agent cannot be told {rules}");
    Ok(())
}

/// The agent's two arguments, with all the fields that `kaggle-environments` gives them.
pub fn observation(game: &Game, limits: &Limits, overage: Duration) -> String {
    let (position, rules) = (&game.position, game.position.rules());
    let seconds = |time: Option<Millis>| time.unwrap_or_default().0.as_secs_f64();
    let observation = json!({
        "board": Conventions::default().write_cells(position),
        "mark": position.side_to_move().index() + 1,
        "step": position.ply(),
        "remainingOverageTime": overage.as_secs_f64(),
    });
    let configuration = json!({
        "columns": rules.width(),
        "rows": rules.height(),
        "inarow": rules.line_length(),
        "actTimeout": seconds(limits.st),
        "timeout": seconds(limits.st),
        "agentTimeout": seconds(limits.overage),
        "episodeSteps": 1000,
        "runTimeout": 1200,
    });
    json!([observation, configuration]).to_string()
}

impl Engine<'_> {
    /// Has the host run the agent's file afresh. As on Kaggle, a slow start uses up overage.
    pub(super) fn load_agent(&mut self, seed: u32) -> Result<(), EngineError> {
        let (start, limits) = (Instant::now(), self.config.limits);
        let wait = limits.patience().max(self.overage);
        self.send(seed.to_string())?;
        if self.listen(start + wait, "the agent to load")?.is_none() {
            return Err(self.end_for(Reason::Hang, format!("not loaded within {wait:?}")));
        }
        let overrun = start.elapsed().saturating_sub(limits.st.unwrap_or_default().0);
        self.overage = self.overage.saturating_sub(overrun);
        Ok(())
    }
}
