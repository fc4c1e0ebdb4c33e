//! Play under a [swap rule](crate::SwapRule): offers an even opening, and takes the better side.

use std::time::Duration;

use ahash::AHashSet;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{Assessment, Budget, Control, Decision, Effort, Engine, Level, Limits};
use super::{Report, StrategyKind};
use crate::board::{Column, Game, Position, Turn};

/// The nodes for weighing openings where the limits give neither nodes nor time, and the most that
/// a weakened player spends on it.
const WEIGHING_NODES: u64 = 200_000;
/// Reports with no lines say little, so they come no more often than this.
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// An opening that could be offered.
pub(super) struct Offer {
    /// The discs that complete it.
    pub moves: Vec<Column>,
    /// What its last disc, and so the whole of it, is worth to the first side.
    pub worth: Assessment,
}

impl Offer {
    /// A proven draw is the most even, and a slow win more so than a quick one.
    fn unevenness(&self) -> impl Ord + use<> {
        let Assessment { expected_points, bounds, .. } = self.worth;
        let margin = bounds.lower.value().abs().min(bounds.upper.value().abs());
        (((expected_points - 0.5).abs() * 1000.0) as u32, bounds.verdict().is_none(), margin)
    }
}

impl Engine {
    /// As [`Engine::search`], for a game that may have a [swap rule](crate::SwapRule). Only a
    /// finished game has no turn, and with a swap the decision has no move.
    ///
    /// The opener places a disc of the most even opening that it finds, and the other player swaps
    /// if the first side is ahead. Both judge at full strength, and report no lines. A solve, an
    /// infinite search and one of [chosen moves](Limits::search_moves) ignore the rule.
    ///
    /// ```
    /// use fourfold::{Control, Engine, Game, Limits, Options, Rules, SwapRule, Turn};
    ///
    /// let mut engine = Engine::new(Options::default())?;
    /// let game = Game::from_moves(Rules::STANDARD, "4")?.under(SwapRule::One);
    /// let (turn, _) = engine.take_turn(&game, &Limits::default(), &Control::new(), |_| {});
    /// assert_eq!(turn, Some(Turn::Swap));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_turn(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> (Option<Turn>, Decision) {
        let position = &game.position;
        let is_analysis =
            limits.infinite || limits.wants_proof() || !limits.search_moves.is_empty();
        if is_analysis || !(game.is_offering() || game.may_swap()) {
            let decision = self.search(position, limits, control, on_report);
            return (decision.best_move.map(Turn::Drop), decision);
        }
        let budget = Budget::start(limits, control, position, self.options.move_overhead);
        let (whole, mut effort) = (self.limits_for_weighing(position, limits), Effort::default());
        let mut next_report = REPORT_INTERVAL;
        let mut on_effort = |effort: Effort| {
            if effort.elapsed >= next_report {
                next_report = effort.elapsed + REPORT_INTERVAL;
                on_report(&Report { lines: Vec::new(), effort });
            }
        };
        let best_move = if game.is_offering() {
            let offers = self.most_even_offers(game, &whole, control, |so_far| {
                effort = so_far;
                on_effort(effort);
            });
            let varied = offers.choose(&mut self.rng).filter(|_| self.options.seed != 0);
            varied.or(offers.first()).map(|offer| offer.moves[0])
        } else {
            let half = share(&whole, effort, 2);
            let analysis = self.analyze(position, &half, control, |it| on_effort(it.effort));
            effort = analysis.effort;
            if analysis.best().is_some_and(|it| it.expected_points >= 0.5) {
                let nodes = limits.nodes.map(|most| most.saturating_sub(effort.nodes));
                let rest =
                    Limits { nodes, move_time: half.move_time, clock: None, ..limits.clone() };
                let decision = self.search(position, &rest, control, on_report);
                return (decision.best_move.map(Turn::Drop), decision);
            }
            None
        };
        let report = Report { lines: Vec::new(), effort };
        on_report(&report);
        budget.wait_for_release();
        (Some(best_move.map_or(Turn::Swap, Turn::Drop)), Decision { best_move, report })
    }

    /// The equally most even ways to complete the offer in `game`. `limits` hold for all the work.
    pub(super) fn most_even_offers(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_effort: impl FnMut(Effort),
    ) -> Vec<Offer> {
        let budget = Budget::start(limits, control, &game.position, Duration::ZERO);
        let (stems, mut offers, mut spent) = (stems(game), Vec::new(), Effort::default());
        for (index, stem) in stems.iter().enumerate() {
            let (limits, before) = (share(limits, spent, stems.len() - index), spent.nodes);
            let total =
                |it: Effort| Effort { nodes: before + it.nodes, elapsed: budget.elapsed(), ..it };
            let analysis =
                self.analyze(&stem.position, &limits, control, |it| on_effort(total(it.effort)));
            spent = total(analysis.effort);
            on_effort(spent);
            let offer = |worth: Assessment| Offer { moves: stem.after(worth.column).moves, worth };
            offers.extend(analysis.columns.into_iter().flatten().map(offer));
        }
        offers.into_iter().min_set_by_key(Offer::unevenness)
    }

    /// The nodes and the time of a move under `limits`. A depth would rule the book out.
    fn limits_for_weighing(&self, position: &Position, limits: &Limits) -> Limits {
        let (running, control) = (Limits { ponder: false, ..limits.clone() }, Control::new());
        let move_time =
            Budget::start(&running, &control, position, self.options.move_overhead).planned_time();
        let is_weak =
            self.options.strategy != StrategyKind::Best || self.options.level < Level::MAX;
        let cap = is_weak || (move_time.is_none() && limits.nodes.is_none());
        let nodes = limits.nodes.into_iter().chain(cap.then_some(WEIGHING_NODES)).min();
        Limits { nodes, move_time, ..Limits::default() }
    }
}

/// One of `parts` equal shares of what `spent` leaves of `limits`.
fn share(limits: &Limits, spent: Effort, parts: usize) -> Limits {
    Limits {
        nodes: limits.nodes.map(|most| most.saturating_sub(spent.nodes) / parts as u64),
        move_time: limits.move_time.map(|most| most.saturating_sub(spent.elapsed) / parts as u32),
        scores_only: true,
        ..limits.clone()
    }
}

/// The ways from `game` to one disc short of a whole offer, mirror images counted as one.
fn stems(game: &Game) -> Vec<Game> {
    let (mut stems, mut seen) = (vec![Game::new(game.position)], AHashSet::new());
    for _ in game.position.ply() + 1..game.swap_rule.discs() {
        let longer = stems.iter().flat_map(|it| it.position.legal_moves().map(|to| it.after(to)));
        let is_new =
            |it: &Game| !seen.contains(&it.position.mirrored()) && seen.insert(it.position);
        stems = longer.filter(is_new).collect();
    }
    stems
}
