//! Has the solver go through games, and records its work.
//!
//! A record has only discs, so in a split with duties the trainer may see a line as open that the
//! solver has closed.

use std::sync::{Arc, Mutex};

use fourfold::network::Parameters;
use fourfold::solver::record::record;
use fourfold::{HashSize, Limits, Network, Proof};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::game::Game;
use crate::plan::{Plan, Stream};
use crate::sample::SolverSample;
use crate::self_play::{Guides, SelfPlayer, Style};

/// The solver's nodes for a position lie between these, and each doubling gets about the same time.
/// Small solves give variety, and only large ones show the top of a proof.
const FEWEST_NODES: u64 = 10_000;
const MOST_NODES: u64 = 2_000_000;
/// The share of games in which the solver finds scores, and not only who wins.
const EXACT_SHARE: f64 = 0.2;
/// The share of games that are random for up to half of the cells, like generated positions.
const RANDOM_SHARE: f64 = 0.5;
const TABLE_MIB: usize = 128;

/// What the solver has made of one board in one round.
pub struct Recording {
    pub games: Vec<Game>,
    /// In random order.
    pub samples: Vec<SolverSample>,
}

/// The recording of each board in `round`.
pub fn solve_boards(plan: &Plan, round: u32, guides: Guides) -> anyhow::Result<Vec<Recording>> {
    let boards = (0..plan.boards.len()).into_par_iter();
    boards.map(|board| solve_board(plan, round, board, guides)).collect()
}

fn solve_board(plan: &Plan, round: u32, board: usize, guides: Guides) -> anyhow::Result<Recording> {
    // A network keeps its weights for only a few boards, so threads must not share one.
    let copy = |network: &Network| Network::from_bytes("copy", &Parameters::from(network).encode());
    let network = guides.planner.or(guides.evaluator).map(copy).transpose()?;
    let own = |part: Option<&Network>| part.and(network.as_ref());
    let guides = Guides { evaluator: own(guides.evaluator), planner: own(guides.planner) };
    let mut player = SelfPlayer::new(plan, guides, HashSize::from_mib(TABLE_MIB)?)?;
    let rng = &mut plan.rng(Stream::Recording { round, board });
    let log = Arc::new(Mutex::new((Vec::new(), rng.fork())));
    record(&mut player.solver, {
        let log = Arc::clone(&log);
        move |record| {
            let (samples, rng) = &mut *log.lock().expect("the solver does not panic");
            samples.extend(SolverSample::draw(record, rng));
        }
    });
    let (budget, mut games) = (plan.share_of(board, plan.settings.study_nodes), Vec::new());
    // A game counts for something, even if the solver has nothing to do in it.
    let mut spent = 0;
    while spent + player.solver.nodes() < budget {
        games.extend(player.game(board, style(plan, board, budget, rng), rng));
        spent += FEWEST_NODES / 8;
    }
    let mut samples = std::mem::take(&mut log.lock().expect("the solver does not panic").0);
    samples.shuffle(rng);
    Ok(Recording { games, samples })
}

fn style(plan: &Plan, board: usize, budget: u64, rng: &mut ChaCha8Rng) -> Style {
    let mut style = Style::usual(plan, board);
    if rng.random_bool(RANDOM_SHARE) {
        style.most_opening_plies = plan.boards[board].rules.cells() as u32 / 2;
    }
    style.limits =
        Limits::solve(if rng.random_bool(EXACT_SHARE) { Proof::Strong } else { Proof::Weak });
    let nodes = MOST_NODES / rng.random_range(1..=MOST_NODES / FEWEST_NODES);
    style.limits.nodes = Some(nodes.min(budget));
    style
}
