//! Makes a tournament's openings from its seed: the first ones ahead of play, and the others as
//! their rounds come up.

use std::num::NonZeroU32;

use crate::engine::generate::{OpeningPlan, Openings, Walks};
use crate::{Control, Game, Position};
use ahash::AHashSet;

use crate::arena::config::Tournament;
use crate::arena::engine::EngineError;

/// An opening takes milliseconds to make, so this many do not hold up the first game.
const MADE_AHEAD: usize = 100;
/// Later rounds start the list again. This bounds the wait of a resumed run, which must make the
/// earlier openings again to get to the next.
const MOST_GENERATED: usize = 10_000;
/// The discs in each opening of a game that has no balanced ones, as with most lines of three.
const UNBALANCED_PLIES: usize = 2;

/// Fills the list of `tournament` for the first rounds, and marks it if later ones need more.
pub fn generate_ahead(tournament: &mut Tournament, halt: &Control) -> anyhow::Result<()> {
    if !tournament.swap.is_none() {
        tournament.openings = vec![String::new()];
        return Ok(());
    }
    let wanted = Generator::count_for(tournament.rounds);
    let mut generator = Generator::new(tournament, halt);
    generator.fill(wanted.min(MADE_AHEAD), || ())?;
    let openings = generator.openings;
    tournament.more_openings = (MADE_AHEAD..wanted).contains(&openings.len());
    tournament.openings = openings;
    Ok(())
}

/// Continues a tournament's list with distinct and balanced openings. They depend only on the list,
/// the rules and the seed.
pub struct Generator<'a> {
    tournament: &'a Tournament,
    halt: &'a Control,
    openings: Vec<String>,
    /// Set up at the first need, since it holds a solver.
    candidates: Option<Candidates>,
}

struct Candidates {
    sequence: Box<dyn Iterator<Item = Game> + Send>,
    /// The tournament's own openings, and their mirror images.
    listed: AHashSet<Position>,
}

impl<'a> Generator<'a> {
    pub fn new(tournament: &'a Tournament, halt: &'a Control) -> Generator<'a> {
        Generator { tournament, halt, openings: tournament.openings.clone(), candidates: None }
    }

    /// The number of openings that the rounds up to `round` use, unless the board has fewer.
    pub fn count_for(round: NonZeroU32) -> usize {
        MOST_GENERATED.min(round.get() as usize)
    }

    pub fn opening(&mut self, round: NonZeroU32) -> anyhow::Result<&str> {
        if let Some(listed) = self.tournament.opening(round) {
            return Ok(listed);
        }
        self.fill(Generator::count_for(round), || ())?;
        Ok(&self.openings[(round.get() as usize - 1) % self.openings.len()])
    }

    /// Lengthens the list to `count`, if there are that many. Calls `progress` for each one made.
    pub fn fill(&mut self, count: usize, mut progress: impl FnMut()) -> anyhow::Result<()> {
        while self.openings.len() < count {
            if self.halt.is_stopped() {
                return Err(EngineError::Halted.into());
            }
            let candidates = match &mut self.candidates {
                Some(candidates) => candidates,
                none => none.insert(Candidates::new(self.tournament)?),
            };
            let Some(candidate) = candidates.sequence.next() else { break };
            if !candidates.listed.contains(&candidate.position) {
                self.openings.push(candidate.packed());
            }
            progress();
        }
        Ok(())
    }
}

impl Candidates {
    fn new(tournament: &Tournament) -> anyhow::Result<Candidates> {
        let plan = OpeningPlan::new(tournament.rules, tournament.seed.into());
        let mut balanced = Openings::new(plan)?.peekable();
        let sequence: Box<dyn Iterator<Item = Game> + Send> = if balanced.peek().is_some() {
            Box::new(balanced.fuse())
        } else {
            Box::new(Walks::new(plan.rules, UNBALANCED_PLIES..=UNBALANCED_PLIES, plan.seed).fuse())
        };
        let mut listed = AHashSet::new();
        for opening in &tournament.openings {
            let position = Position::from_moves(plan.rules, opening)?;
            listed.extend([position, position.mirrored()]);
        }
        Ok(Candidates { sequence, listed })
    }
}
