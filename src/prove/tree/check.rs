//! Checks a proof: its structure on the plain grid, and its leaves with the solver.

use ahash::AHashSet;

use super::ProofTree;
use crate::board::plain::PlainBoard;
use crate::board::{Column, Game, Outcome, Position};
use crate::prove::problem::{Claim, Target};
use crate::prove::verdicts::Verdicts;
use crate::prove::words::column_word;
use crate::solver::{Hint, NodeType, Progress, Solver};

/// What is wrong with a proof, and where.
#[derive(Debug, derive_more::Display)]
pub enum Flaw {
    #[display("{_0}: this reply has no answer")]
    MissingReply(Game),
    #[display("{_0}: the game ends here, against the claim that {_1}")]
    BadEnding(Game, Claim),
    #[display("{_0}: no game within the proof gets here")]
    Stray(Game),
    #[display("{}: false leaf: the solver denies that {} after {}", _0.game, _0.claim, _0.name())]
    FalseLeaf(Leaf),
}

/// That `claim` holds once the prover has played `column` after `game`.
#[derive(Clone, Debug)]
pub struct Leaf {
    game: Game,
    column: Column,
    claim: Claim,
}

impl Leaf {
    /// Solves the leaf again.
    pub fn check(self, solver: &mut Solver) -> Option<Flaw> {
        let position = self.game.after(self.column).position;
        let target = self.claim.target_in(&position).score();
        let mut found = Progress::new(&position);
        solver.ask(&position, target, Hint::of(NodeType::All), &mut found, &mut |_| false);
        (found.bounds.upper >= target).then_some(Flaw::FalseLeaf(self))
    }

    /// The game after the prover's move, and what is claimed of it.
    pub(in crate::prove) fn statement(&self) -> (Game, Claim) {
        (self.game.after(self.column), self.claim)
    }

    fn name(&self) -> String {
        column_word(&self.game.position, self.column)
    }
}

impl ProofTree {
    /// Whether `verdicts` deny the result, or that some step keeps it.
    pub(in crate::prove) fn is_refuted_by(&self, verdicts: &Verdicts) -> bool {
        let is_denied = |claim: Claim, position: &Position| {
            let holds = position.side_to_move() == claim.prover;
            verdicts.contradict(position, claim.target_in(position), holds)
        };
        Claim::all_for(self.result()).into_iter().any(|claim| {
            let steps =
                self.steps().iter().filter(|it| it.game.position.side_to_move() == claim.prover);
            let passed = steps.flat_map(|it| [it.game.position, it.game.after(it.column).position]);
            passed.chain([self.game().position]).any(|position| is_denied(claim, &position))
        })
    }

    /// Plays every game within the proof. If there is no flaw, the result follows from the leaves.
    #[doc(hidden)]
    pub fn check(&self) -> (Vec<Leaf>, Vec<Flaw>) {
        let mut reached = vec![false; self.steps().len()];
        let (mut leaves, mut flaws) = (Vec::new(), Vec::new());
        for claim in Claim::all_for(self.result()) {
            let mut walk = Walk {
                proof: self,
                claim,
                board: PlainBoard::new(&self.game().position),
                seen: AHashSet::new(),
                reached: &mut reached,
                leaves: &mut leaves,
                flaws: &mut flaws,
            };
            walk.visit(self.game());
        }
        // Below a missing reply every step is stray, which is no news.
        if flaws.is_empty() {
            let stray = self.steps().iter().zip(reached).filter(|&(_, is_reached)| !is_reached);
            flaws.extend(stray.map(|(step, _)| Flaw::Stray(step.game.clone())));
        }
        leaves.sort_by_key(|&(place, _)| place);
        (leaves.into_iter().map(|(_, leaf)| leaf).collect(), flaws)
    }
}

/// Only `board` says what is legal and who has won. Games name the nodes and find their steps.
struct Walk<'a> {
    proof: &'a ProofTree,
    claim: Claim,
    board: PlainBoard,
    /// The positions with the prover to move that have been checked.
    seen: AHashSet<PlainBoard>,
    reached: &'a mut [bool],
    /// Each with the place of its step.
    leaves: &'a mut Vec<(usize, Leaf)>,
    flaws: &'a mut Vec<Flaw>,
}

impl Walk<'_> {
    fn visit(&mut self, game: &Game) {
        let columns = self.proof.rules().columns();
        let legal: Vec<_> = columns.filter(|&column| self.board.has_room(column)).collect();
        if self.board.side_to_move() != self.claim.prover {
            return legal.into_iter().for_each(|column| self.play(game, column, None));
        }
        if legal.into_iter().any(|column| self.wins_at_once(column))
            || self.seen.contains(&self.board.mirrored())
            || !self.seen.insert(self.board.clone())
        {
            return;
        }
        match self.proof.step(&game.position) {
            Some((place, column)) if self.board.has_room(column) => {
                self.reached[place] = true;
                self.play(game, column, self.proof.steps()[place].is_leaf.then_some(place));
            }
            _ => self.flaws.push(Flaw::MissingReply(game.clone())),
        }
    }

    /// Plays `column`, which may be the move of the step at the place `leaf`.
    fn play(&mut self, game: &Game, column: Column, leaf: Option<usize>) {
        let claim = self.claim;
        match (self.board.play(column), leaf) {
            (Some(Outcome::Draw), _) if claim.target == Target::Draw => {}
            // The prover's own wins have been seen a move ahead.
            (Some(_), _) => self.flaws.push(Flaw::BadEnding(game.after(column), claim)),
            (None, Some(place)) => {
                self.leaves.push((place, Leaf { game: game.clone(), column, claim }));
            }
            (None, None) => self.visit(&game.after(column)),
        }
        self.board.undo(column);
    }

    fn wins_at_once(&mut self, column: Column) -> bool {
        let ending = self.board.play(column);
        self.board.undo(column);
        matches!(ending, Some(Outcome::Win(_)))
    }
}
