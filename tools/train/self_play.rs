//! Plays games, and works out what each position in them was worth.

use std::num::NonZeroUsize;

use fourfold::board::safe_columns;
use fourfold::engine::points_of;
use fourfold::network::HUNDREDTHS_PER_LOGIT;
use fourfold::search::{Approach, Breadth, RootMoves, Search, Table};
use fourfold::system::files::Choice;
use fourfold::{
    Books, Column, Control, HashError, HashSize, Limits, Network, Networks, Position, Proof,
    Solver, Verdict,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::game::{Game, Label, Turn, points_for};
use crate::plan::{Plan, Stream};

/// A game starts with random moves, which fill up to one in this many cells.
const CELLS_PER_OPENING_PLY: usize = 4;
/// The share of later moves that are random. A search meets many poor moves, and must judge them.
const EXPLORATION: f64 = 0.06;
/// How far a position's worth comes from later in the game, rather than from its own search. This
/// is the lambda of temporal-difference learning.
const HINDSIGHT: f32 = 0.7;
/// Small enough to stay in the cache.
const TABLE_MIB: usize = 1;
/// The games that a thread takes at a time.
const LOT: usize = 32;

/// One move of a game in progress.
struct Step {
    position: Position,
    played: Column,
    /// What the search made of the position, if it ran.
    searched: Option<Label>,
}

/// The network in training, for each part that has learned something. No embedded network may have
/// a part in making its successor.
#[derive(Clone, Copy, Default)]
pub struct Guides<'a> {
    pub evaluator: Option<&'a Network>,
    pub planner: Option<&'a Network>,
}

/// How a game is played and judged.
pub struct Style {
    /// It starts with up to this many random moves.
    pub most_opening_plies: u32,
    /// The solver's, for each position.
    pub limits: Limits,
}

impl Style {
    pub fn usual(plan: &Plan, board: usize) -> Style {
        let mut limits = Limits::solve(Proof::Weak);
        limits.nodes = Some(plan.settings.solver_nodes);
        let cells = plan.boards[board].rules.cells();
        Style { most_opening_plies: (cells / CELLS_PER_OPENING_PLY) as u32, limits }
    }
}

/// The games of `round`.
pub fn play_games(plan: &Plan, round: u32, guides: Guides) -> Result<Vec<Game>, HashError> {
    let play_lot = |first: u32| {
        let mut player = SelfPlayer::new(plan, guides, HashSize::from_mib(TABLE_MIB)?)?;
        let play = |game| {
            let (board, rng) = (plan.board_of(game), &mut plan.rng(Stream::Game { round, game }));
            player.game(board, Style::usual(plan, board), rng)
        };
        Ok((first..plan.settings.games).take(LOT).filter_map(play).collect())
    };
    let lots = (0..plan.settings.games).into_par_iter().step_by(LOT).map(play_lot);
    Ok(lots.collect::<Result<Vec<Vec<_>>, HashError>>()?.into_iter().flatten().collect())
}

pub struct SelfPlayer<'a> {
    plan: &'a Plan,
    network: Option<&'a Network>,
    table: Table,
    pub solver: Solver,
}

impl<'a> SelfPlayer<'a> {
    /// A player whose solver has a table of size `hash`.
    pub fn new(plan: &'a Plan, guides: Guides<'a>, hash: HashSize) -> Result<Self, HashError> {
        let networks = guides.planner.cloned().map_or(Networks::None, Networks::Custom);
        let solver = Solver::new(hash)?.with_networks(networks);
        let table = Table::new(HashSize::from_mib(TABLE_MIB)?, 2)?;
        Ok(SelfPlayer { plan, network: guides.evaluator, table, solver })
    }

    /// One game, unless it reaches a position that is held out.
    pub fn game(&mut self, board: usize, style: Style, rng: &mut ChaCha8Rng) -> Option<Game> {
        self.table.forget();
        self.solver.forget();
        let opening_plies = rng.random_range(0..=style.most_opening_plies) as usize;
        let (mut position, mut steps) = (Position::new(self.plan.boards[board].rules), Vec::new());
        loop {
            if self.plan.boards[board].held_out.contains(&position) {
                return None;
            }
            let safe = safe_columns(&position);
            let Some(&any_move) = safe.choose(rng) else { break };
            let is_opening = position.ply() < opening_plies;
            let searched = (safe.len() > 1 && !is_opening).then(|| self.search(&position, &safe));
            let chosen = searched.filter(|_| !rng.random_bool(EXPLORATION));
            let played = chosen.map_or(any_move, |searched| Column::new(searched.best));
            steps.push(Step { position, played, searched });
            position = position.play(played).ok()?;
        }
        let ending = if position.outcome().is_some() { Verdict::Draw } else { Verdict::Loss };
        Some(Game { board, turns: self.in_hindsight(&steps, ending, &style.limits) })
    }

    fn search(&self, position: &Position, safe: &[Column]) -> Label {
        let threads = NonZeroUsize::MIN;
        let approach = Approach { breadth: Breadth::Selective, network: self.network, threads };
        let mut moves = RootMoves::new(position, |it| safe.contains(&it)).expect("a move is safe");
        let mut search = Search::new(position, &self.table, approach);
        while search.deepen(&mut moves, 1, &mut |_| false)
            && search.nodes() < self.plan.settings.nodes
            && moves[0].bounds.verdict().is_none()
            && !search.is_exhausted()
        {}
        let best = &moves[0];
        Label {
            points: points_for(best.estimate().hundredths() as f32 / HUNDREDTHS_PER_LOGIT as f32),
            best: best.column.index() as u8,
            safe_columns: safe.iter().map(|column| 1 << column.index()).sum(),
        }
    }

    /// Goes back from the `ending`, which is for the side that has no safe move. Positions get the
    /// solver's result for as long as it is cheap, and before that the book's or a blend of later searches.
    fn in_hindsight(&mut self, steps: &[Step], ending: Verdict, limits: &Limits) -> Vec<Turn> {
        let (mut points, mut is_solvable) = (points_of(ending) as f32, true);
        let control = Control::new();
        let book = steps.first().and_then(|it| Books::Embedded.for_rules(it.position.rules()));
        let mut turns = Vec::with_capacity(steps.len());
        for &Step { position, played, searched } in steps.iter().rev() {
            let played = played.index() as u8;
            points = 1.0 - points;
            let known = book.and_then(|it| it.bounds(&position)?.verdict());
            if let Some(known) = known {
                points = points_of(known) as f32;
            } else if let Some(searched) = searched {
                let verdict = is_solvable
                    .then(|| self.solver.solve_within(&position, limits, &control).verdict());
                is_solvable = verdict.flatten().is_some();
                // What followed a random move says nothing about the position before it.
                let hindsight = if played == searched.best { HINDSIGHT } else { 0.0 };
                let blend = hindsight * points + (1.0 - hindsight) * searched.points;
                points = verdict.flatten().map_or(blend, |it| points_of(it) as f32);
            }
            let has_choice = || safe_columns(&position).len() > 1;
            let label = searched.or_else(|| (known.is_some() && has_choice()).then(Label::default));
            turns.push(Turn { played, label: label.map(|it| Label { points, ..it }) });
        }
        turns.reverse();
        turns
    }
}
