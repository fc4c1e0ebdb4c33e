//! One search's use of the network's [planner](crate::network::planner).
//!
//! Forecasts decide only what is tried, and in which order, so no network can change a score.

use crate::board::{Bits, Geometry, LineIndex, Rules};
use crate::network::Network;
use crate::network::planner::{BIT, Forecast, Forecaster, Scene};
use crate::solver::node::{Game, Node, Side};
use crate::solver::question::Question;
use crate::system::cpu::Cpu;

/// Nearer to the deadline, nodes are cheap and the fixed order is good, so forecasts do not pay. A
/// node that has one from its parent needs a few plies less.
const FEWEST_PLIES_TO_ASSESS: usize = 24;
const FEWEST_PLIES_TO_PLAN: usize = 22;
/// A plan takes as long as about five nodes, and saves only a part of the node's cost.
const LEAST_COST: i32 = 6 * BIT;
/// It saves less for each move, up to a limit, by which the deadline comes before a full board.
const COST_PER_SPARE_MOVE: i32 = BIT / 4;
const MOST_SPARE_MOVES: usize = 5;
/// A subtree that was forecast to be cheap gets forecasts again after this many nodes.
const REST_NODES: u64 = 256;

pub struct Planner<'a, B, const N: usize> {
    rules: Rules,
    lines: &'a LineIndex<B, N>,
    network: Option<&'a Network>,
    /// Most questions never need one.
    forecaster: Option<Forecaster<'a, B, N>>,
    /// The node count up to which the search is in a subtree that was forecast to be cheap.
    pub rests_until: u64,
}

impl<'a, B: Bits, const N: usize> Planner<'a, B, N> {
    pub fn new<G: Geometry<Bits = B>>(game: &'a Game<G, N>, network: Option<&'a Network>) -> Self {
        let (rules, lines) = (game.grid().rules, &game.lines);
        Planner { rules, lines, network, forecaster: None, rests_until: 0 }
    }

    /// The forecast for `node` if it is dear enough to plan, now that the search has taken `nodes`.
    /// Its parent's plan may have made it `known`.
    #[inline(always)]
    pub fn plan<C: Cpu>(
        &mut self,
        cpu: C,
        node: &Node<B, N>,
        question: Question,
        known: Option<Forecast>,
        nodes: u64,
    ) -> Option<Forecast> {
        if known.is_none() && nodes < self.rests_until {
            return None;
        }
        let forecast = known.or_else(|| self.assess(cpu, node, question))?;
        let plies_left = question.plies_left(node.ply);
        let spare_moves = ((self.rules.cells() - node.ply - plies_left) / 2).min(MOST_SPARE_MOVES);
        let is_dear = plies_left >= FEWEST_PLIES_TO_PLAN
            && forecast.cost() >= LEAST_COST + COST_PER_SPARE_MOVE * spare_moves as i32;
        self.rests_until = if is_dear { 0 } else { nodes + REST_NODES };
        is_dear.then_some(forecast)
    }

    /// The forecast for the side to move in `node`, unless the deadline is too near to need one.
    #[inline(always)]
    pub fn assess<C: Cpu>(
        &mut self,
        cpu: C,
        node: &Node<B, N>,
        question: Question,
    ) -> Option<Forecast> {
        if question.plies_left(node.ply) < FEWEST_PLIES_TO_ASSESS {
            return None;
        }
        Some(self.look_at(cpu, node, question)?.forecast(cpu, node, question, Side::Mover))
    }

    /// Gets ready to forecast the children and the inner games of `node`, if there is a network.
    #[inline(always)]
    pub fn look_at<C: Cpu>(
        &mut self,
        cpu: C,
        node: &Node<B, N>,
        question: Question,
    ) -> Option<View<'_, B, N>> {
        let network = self.network?;
        let make = || Forecaster::new(network, self.rules, self.lines);
        let forecaster = self.forecaster.get_or_insert_with(make);
        forecaster.look_at(cpu, &scene(node, question));
        Some(View(forecaster))
    }
}

/// Makes forecasts quickly, for nodes that are like one other.
#[derive(Clone, Copy)]
pub struct View<'a, B, const N: usize>(&'a Forecaster<'a, B, N>);

impl<B: Bits, const N: usize> View<'_, B, N> {
    /// What `side` can expect in `node`.
    #[inline(always)]
    pub fn forecast<C: Cpu>(
        self,
        cpu: C,
        node: &Node<B, N>,
        question: Question,
        side: Side,
    ) -> Forecast {
        seen_by(side, self.0.forecast(cpu, &scene(node, question)))
    }
}

/// Turns a `forecast` for the side to move into one for `side`, and back.
#[inline(always)]
pub fn seen_by(side: Side, forecast: Forecast) -> Forecast {
    if side == Side::Mover { forecast } else { forecast.reversed() }
}

#[inline(always)]
fn scene<B: Bits, const N: usize>(node: &Node<B, N>, question: Question) -> Scene<B, N> {
    Scene {
        board: node.board,
        touched: [node.mover.touched, node.opponent.touched],
        mover_attacks: question.mover_attacks(),
        plies_left: question.plies_left(node.ply),
    }
}
