//! All that decides which network a run makes.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use fourfold::Network;
use fourfold::cli::RulesArgs;
use fourfold::network::Parameters;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::boards::{Board, read_boards};

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help("Columns by rows, to learn one board")))]
#[command(mut_arg("size", |size| size.required_unless_present("boards")))]
pub struct Flags {
    /// The boards to learn, like networks/boards.txt
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "connect", "no_diagonals", "hold_out"])]
    boards: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    /// A position file, or a folder of them: games that reach one of their positions, a mirror image, or one up to two plies later are dropped
    #[arg(long, value_name = "FILE")]
    hold_out: Option<PathBuf>,
    /// A network to go on from, instead of random weights
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
pub struct Settings {
    /// Rounds of playing and learning
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rounds: u32,
    /// Games in each round, for the evaluator. With 0, it stays as it is
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(0..=1_000_000))]
    pub games: u32,
    /// The search for a move starts no iteration after this many nodes
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub nodes: u64,
    /// The solver's nodes for a position. It works back from a game's end until they are too few
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub solver_nodes: u64,
    /// Nodes that the solver records in each round, for the planner. With 0, it stays as it is
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(0..=1_000_000_000))]
    pub study_nodes: u64,
    /// The first learning rate, which falls to zero in a straight line
    #[arg(long, value_name = "X", default_value_t = 0.0015)]
    pub rate: f32,
    /// Seed for every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

pub struct Plan {
    /// Never empty.
    pub boards: Vec<Board>,
    pub settings: Settings,
    /// The weights to start from. There are none in a run from scratch.
    pub start: Parameters,
}

impl Plan {
    pub fn new(flags: Flags) -> anyhow::Result<Plan> {
        let boards = match &flags.boards {
            Some(path) => read_boards(path).with_context(|| path.display().to_string())?,
            None => {
                vec![Board::new(flags.rules.rules()?, NonZeroU16::MIN, flags.hold_out.as_deref())?]
            }
        };
        let start = match &flags.start {
            Some(path) => read_start(path)?,
            None => Parameters::new(boards[0].rules),
        };
        let Settings { games, study_nodes, rate, .. } = flags.settings;
        ensure!((0.0..=1.0).contains(&rate), "--rate must be from 0 to 1");
        ensure!(games > 0 || study_nodes > 0, "with --games 0, give --study-nodes");
        ensure!(
            games > 0 || !start.evaluator.is_empty(),
            "with --games 0, the evaluator must come from --start"
        );
        Ok(Plan { boards, settings: flags.settings, start })
    }

    /// What tells this plan from every other.
    pub fn fingerprint(&self) -> String {
        let boards: String = self.boards.iter().map(Board::fingerprint).collect();
        let checksum = crc32fast::hash(&[&self.start.encode(), boards.as_bytes()].concat());
        format!("{:?}, boards and start {checksum:08x}", self.settings)
    }

    /// The index of the board on which game number `game` of a round is played.
    pub fn board_of(&self, game: u32) -> usize {
        let shares = self.boards.iter().map(|board| u64::from(board.share.get()));
        let place = u64::from(game) * shares.clone().sum::<u64>() / u64::from(self.settings.games);
        let ends = shares.scan(0, |end, share| {
            *end += share;
            Some(*end)
        });
        ends.take_while(|&end| end <= place).count()
    }

    /// The part of `total` that is for board number `board`.
    pub fn share_of(&self, board: usize, total: u64) -> u64 {
        let share = |board: &Board| u64::from(board.share.get());
        total * share(&self.boards[board]) / self.boards.iter().map(share).sum::<u64>()
    }

    /// The random numbers of `stream`.
    pub fn rng(&self, stream: Stream) -> ChaCha8Rng {
        let (round, game) = match stream {
            Stream::FirstWeights => (u32::MAX, u32::MAX),
            Stream::Game { round, game } => (round, game),
            Stream::Recording { round, board } => (round, u32::MAX - 1 - board as u32),
            Stream::Learning { round } => (round, u32::MAX),
        };
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed);
        rng.set_stream(u64::from(round) << 32 | u64::from(game));
        rng
    }
}

fn read_start(path: &Path) -> anyhow::Result<Parameters> {
    let network = Network::open(path)?;
    ensure!(!network.is_for_one_board(), "{}: a network of version 1 cannot learn", path.display());
    Ok(Parameters::from(&network))
}

/// A use of random numbers. With a stream for each, neither threads nor a stop change the result.
#[derive(Clone, Copy)]
pub enum Stream {
    FirstWeights,
    Game { round: u32, game: u32 },
    Recording { round: u32, board: usize },
    Learning { round: u32 },
}
