//! The flags that subcommands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::board::{Notation, Rules, RulesError, SwapRule};
use crate::book::{Book, Books};
use crate::engine::{Limits, Options};
use crate::formats::{Conventions, Format, Layout, ReadFault};
use crate::network::{Network, Networks};
use crate::prove::ProofTree;
use crate::solver::Solver;
use crate::system::files::Choice;
use crate::system::{HashError, HashSize};

#[derive(Clone, Debug, clap::Parser)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// An opening rule: one player places 1 or 3 discs, and the other picks a side
    #[arg(long, global = true, value_name = "DISCS", default_value_t)]
    pub swap: SwapRule,
    /// Columns count from 0, in input and output
    #[arg(long, global = true)]
    pub zero_based: bool,
    /// Threads to work with, or auto for one on each core [default: 1; auto for prove and book]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    #[arg(allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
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
    /// Add this proof, from `fourfold prove`, to the opening book; its leaves are taken on trust
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(ProofTree::open))]
    pub proof: Option<ProofTree>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Common {
    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.rules.rules()
    }

    pub fn conventions(&self) -> Result<Conventions, RulesError> {
        let (swap_rule, zero_based) = (self.swap, self.zero_based);
        Ok(Conventions { swap_rule, zero_based, ..self.rules()?.into() })
    }

    pub fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or(NonZeroUsize::MIN)
    }

    /// The same flags for a long job, which takes all cores unless it is told otherwise.
    pub fn for_a_long_job(&self) -> Common {
        Common { threads: self.threads.or(Some(cores())), ..self.clone() }
    }

    /// How columns are numbered.
    pub fn notation(&self) -> Notation {
        Conventions { zero_based: self.zero_based, ..Conventions::default() }.notation()
    }

    pub fn books(&self) -> Books {
        if self.no_book { Books::None } else { Books::with(self.book.clone()) }
    }

    pub fn networks(&self) -> Networks {
        if self.no_network { Networks::None } else { Networks::with(self.eval_file.clone()) }
    }

    /// A solver with one thread; a batch decides how to use more.
    pub fn solver(&self) -> Result<Solver, HashError> {
        Ok(Solver::new(self.hash)?
            .with_books(self.engine_options().books_with_proof())
            .with_networks(self.networks()))
    }

    pub fn engine_options(&self) -> Options {
        Options {
            hash: self.hash,
            threads: self.threads(),
            books: self.books(),
            networks: self.networks(),
            proof: self.proof.clone(),
            ..Options::default()
        }
    }
}

/// The rules of the game, for every program.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct RulesArgs {
    /// Columns by rows [default: 7x6]
    #[arg(long, global = true, value_name = "WxH")]
    pub size: Option<Rules>,
    /// The discs in a winning line, from 3 to 6 [default: 4]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub connect: Option<usize>,
    /// Diagonal lines do not win
    #[arg(long, global = true)]
    pub no_diagonals: bool,
}

impl RulesArgs {
    pub fn rules(self) -> Result<Rules, RulesError> {
        self.over(Rules::STANDARD)
    }

    /// The rules that the flags name, with those of `usual` where they are silent.
    pub fn over(self, usual: Rules) -> Result<Rules, RulesError> {
        (self.size.unwrap_or(usual))
            .with_diagonals(usual.diagonals() && !self.no_diagonals)
            .with_line_length(self.connect.unwrap_or(usual.line_length()))
    }
}

/// How a board is written.
#[derive(Clone, Debug, clap::Args)]
pub struct BoardArgs {
    /// The marks of a board's cells [default: such as .,x,o or 0,1,2]
    #[arg(long, value_name = "EMPTY,FIRST,SECOND", allow_hyphen_values = true)]
    pub marks: Option<String>,
    /// The order of a board's cells; each column starts at its bottom [default: top-first]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Layout::VARIANTS))]
    pub layout: Option<String>,
    /// The mark that began; mover if the first mark is always to move; or either [default: x, r or 1]
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub first: Option<String>,
}

impl BoardArgs {
    /// `conventions` with what the flags state.
    pub fn over(&self, conventions: Conventions) -> Result<Conventions, ReadFault> {
        let BoardArgs { marks, layout, first } = self;
        conventions.with_board_options(marks.as_deref(), layout.as_deref(), first.as_deref())
    }
}

/// How position files are read.
#[derive(Clone, Debug, clap::Args)]
pub struct FileArgs {
    /// The format of the positions [default: as the start of each file shows]
    #[arg(long, value_name = "NAME")]
    pub format: Option<Format>,
    /// How their boards are written.
    #[command(flatten)]
    pub board: BoardArgs,
}

/// The limits on the work for one position.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LimitArgs {
    /// The most nodes for each position
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// The most time for each position
    #[arg(long, value_name = "MS", allow_negative_numbers = true)]
    movetime: Option<u64>,
}

impl LimitArgs {
    pub fn is_limited(self) -> bool {
        self.nodes.is_some() || self.movetime.is_some()
    }

    pub fn limits(self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        Limits { nodes: self.nodes, move_time, ..Limits::default() }
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(cores());
    }
    Options::parse_threads(text)
        .map_err(|_| format!("give 1 to {} threads, or auto", Options::MOST_THREADS))
}

/// The cores that this process may use, within its container or job.
fn cores() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    NonZeroUsize::new(cores.min(Options::MOST_THREADS)).unwrap_or(NonZeroUsize::MIN)
}
