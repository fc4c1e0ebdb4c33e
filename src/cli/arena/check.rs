//! `arena check`: tells an engine's author where it breaks the protocol.

use std::{iter, slice};

use anyhow::ensure;

use super::logging::LogArgs;
use super::players::program_keys;
use super::{RulesArgs, Status, console};
use crate::arena::check::{Finding, HANDSHAKE, probes};
use crate::arena::config::parse_engine;
use crate::board::SwapRule;

const DEFAULT_KEYS: [&str; 2] = ["timeout=5", "timemargin=250"];

const EXAMPLES: &str = "\
Examples:
  arena check ./my-engine
  arena check fourfold proto=ugi --size 8x8
  arena check python3 args=engine.py timemargin=1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program to check
    engine: String,
    /// Engine keys, as for `arena run` [default: timeout=5 timemargin=250]
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    logging: LogArgs,
    /// Print one JSON object for each check
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let keys = program_keys(&args.engine, &args.keys);
    let config = parse_engine(&DEFAULT_KEYS.map(str::to_owned), &keys)?;
    ensure!(!config.proto.is_competition(), "only UCI and UGI have checks: try `arena rate`");
    let rules = args.rules.rules()?;
    let env = args.logging.environment(
        (rules, SwapRule::None),
        ".".into(),
        slice::from_ref(&config),
        None,
    )?;

    let (mut checks, mut failures) = (0, 0);
    for probe in iter::once(&HANDSHAKE).chain(probes(config.proto)) {
        let finding = env.suspensions.undisturbed(|| probe.examine(&config, &env))?;
        env.check_logs()?;
        checks += 1;
        failures += usize::from(finding.failure.is_some());
        let line = if args.json { serde_json::to_string(&finding)? } else { describe(&finding) };
        console::print(line + "\n")?;
        let handshake_failed = failures == checks;
        if handshake_failed {
            break;
        }
    }
    if !args.json {
        console::print(format_args!("\n{} of {checks} checks passed\n", checks - failures))?;
    }
    Ok(if failures == 0 { Status::Success } else { Status::Unmet })
}

fn describe(Finding { check, demand, failure }: &Finding) -> String {
    match failure {
        None => format!("ok    {check:<14} {demand}"),
        Some(failure) => format!("FAIL  {check:<14} {demand}\n{:21}{failure}", ""),
    }
}
