//! The flags that every subcommand takes.

use std::num::NonZeroUsize;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::board::Rules;
use crate::book::{Book, Books};
use crate::engine::Options;
use crate::network::{Network, Networks};
use crate::solver::Solver;
use crate::table::{HashError, HashSize};

#[derive(Clone, Debug, clap::Args)]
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
    /// Use this opening book instead of the embedded one
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "no_book")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Book::open))]
    pub book: Option<Book>,
    /// Use the hand-made evaluation and move order, not a neural network
    #[arg(long, global = true)]
    pub no_network: bool,
    /// Use this network instead of the embedded one
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "no_network")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Network::open))]
    pub eval_file: Option<Network>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Common {
    pub fn rules(&self) -> Rules {
        self.size.unwrap_or_default().with_diagonals(!self.no_diagonals)
    }

    pub fn books(&self) -> Books {
        if self.no_book {
            Books::None
        } else {
            self.book.clone().map_or(Books::Embedded, Books::Custom)
        }
    }

    pub fn networks(&self) -> Networks {
        if self.no_network {
            Networks::None
        } else {
            self.eval_file.clone().map_or(Networks::Embedded, Networks::Custom)
        }
    }

    /// A solver with one thread; a batch decides how to use more.
    pub fn solver(&self) -> Result<Solver, HashError> {
        Ok(Solver::new(self.hash)?.with_books(self.books()).with_networks(self.networks()))
    }

    pub fn engine_options(&self) -> Options {
        Options {
            hash: self.hash,
            threads: self.threads,
            books: self.books(),
            networks: self.networks(),
            ..Options::default()
        }
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count =
        text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= Options::MOST_THREADS);
    count.ok_or_else(|| format!("give 1 to {} threads", Options::MOST_THREADS))
}
