//! `fourfold completions`: a script that teaches a shell the subcommands and flags.

use std::io::{self, Write};

use clap::CommandFactory;

use super::{Cli, Status};

const EXAMPLES: &str = "\
Examples:
  source <(fourfold completions bash)
  fourfold completions fish > ~/.config/fish/completions/fourfold.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it never gets stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fourfold", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
