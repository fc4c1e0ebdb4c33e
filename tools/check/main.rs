//! `fourfold-check`: checks a certificate, and prints what it proves.
//!
//! It takes nothing from the engine, and builds by itself:
//!
//! ```text
//! rustc -O -o fourfold-check tools/check/main.rs
//! ```

#![forbid(unsafe_code)]

#[allow(dead_code, unused_imports, reason = "the engine uses the rest to write certificates")]
mod checker;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;

const USAGE: &str = "\
Usage: fourfold-check [--given CLAIMS] [CERTIFICATE]

Checks a certificate from `fourfold prove certify`, and prints the claims that it proves.
With no CERTIFICATE, or with -, it reads stdin. The file CLAIMS has what checks without
--given have printed, which is then taken as true.

The exit code is 0 only if the whole certificate holds.";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into()).collect();
    let printed = run(&args).and_then(|text| {
        writeln!(io::stdout(), "{text}").map_err(|error| format!("cannot print: {error}"))
    });
    if let Err(cause) = printed {
        let _ = writeln!(io::stderr(), "fourfold-check: {cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(args: &[String]) -> Result<String, String> {
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let (given, path) = match args[..] {
        ["--help"] | ["-h"] => return Ok(USAGE.to_owned()),
        [] | ["-"] => (None, "-"),
        [path] if !path.starts_with('-') => (None, path),
        ["--given", given] => (Some(given), "-"),
        ["--given", given, path] | [path, "--given", given] => (Some(given), path),
        _ => return Err(format!("these are not its arguments\n\n{USAGE}")),
    };
    let read = |name| fs::read_to_string(name).map_err(|error| format!("{name}: {error}"));
    let given_claims = given.map(read).transpose()?.unwrap_or_default();
    let input: Box<dyn Read> = match path {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| format!("{path}: {error}"))?),
    };
    let proven = checker::check_certificate(&mut BufReader::new(input), &given_claims)?;
    let proviso = given.map(|name| format!(", given the claims in {name}")).unwrap_or_default();
    Ok(proven.iter().map(|claim| format!("{claim}{proviso}")).collect::<Vec<_>>().join("\n"))
}
