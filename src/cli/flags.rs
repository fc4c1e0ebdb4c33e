//! The flags that every subcommand takes.

use std::num::NonZeroUsize;

use crate::board::Rules;
use crate::engine::Options;
use crate::solver::Solver;
use crate::table::{HashError, HashSize};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Columns by rows [default: 7x6]
    #[arg(long, global = true, value_name = "WxH")]
    pub size: Option<Rules>,
    /// Diagonal lines do not win
    #[arg(long, global = true)]
    pub no_diagonals: bool,
    /// Threads to work with
    #[arg(long, global = true, value_name = "N", default_value = "1", value_parser = threads)]
    #[arg(allow_negative_numbers = true)]
    pub threads: NonZeroUsize,
    /// Memory for transposition tables
    #[arg(long, global = true, value_name = "MIB", default_value_t, allow_negative_numbers = true)]
    pub hash: HashSize,
    /// Find every score by search, with no opening book
    #[arg(long, global = true)]
    pub no_book: bool,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Common {
    pub fn rules(&self) -> Rules {
        self.size.unwrap_or_default().with_diagonals(!self.no_diagonals)
    }

    /// A solver with one thread; a batch decides how to use more.
    pub fn solver(&self) -> Result<Solver, HashError> {
        Solver::new(self.hash)
    }

    pub fn engine_options(&self) -> Options {
        Options { hash: self.hash, threads: self.threads, ..Options::default() }
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count =
        text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= Options::MOST_THREADS);
    count.ok_or_else(|| format!("give 1 to {} threads", Options::MOST_THREADS))
}
