//! Writes the certificate of a proof: it runs the [checker](crate::checker), has the solver give it
//! each hint, and notes those down.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use ahash::AHashMap;

use super::ProofTree;
use super::problem::Claim;
use super::words::rules_word;
use crate::board::{Column, Game, Position};
use crate::checker::{self, Check, END, Failure, HEADER, Hint, Hints, MOST_MEMORY, Step};
use crate::solver::{Advice, ProofTable, Solver};
use crate::system::{HashError, HashSize, Shard};

/// About what a proof takes in the checker's memory, on most boards.
const BYTES_PER_PROOF: usize = 128;

/// The part of a proof that a certificate is for.
#[derive(Clone, Copy)]
pub enum Extent {
    Whole,
    /// The claims of one run of the leaves.
    Leaves(Shard),
    /// The result, given the claims of all leaves.
    Top,
}

#[derive(Debug, thiserror::Error)]
pub enum CertifyError {
    #[error("cannot write the certificate")]
    Write(#[from] io::Error),
    #[error(transparent)]
    Hash(#[from] HashError),
    #[error("the checker refuses that {0}")]
    Refused(String),
    #[error("the proof has only {0} leaves to share out")]
    EmptyShard(usize),
}

/// That a claim holds after a game.
type Statement = (Game, Claim);

/// The making of one certificate.
pub struct Certificate<'a> {
    proof: &'a ProofTree,
    extent: Extent,
    leaves: Vec<Statement>,
    memory: usize,
    spare: ProofTable,
}

impl<'a> Certificate<'a> {
    /// Plans a certificate whose check takes about as much memory as `hash`.
    pub fn new(proof: &'a ProofTree, extent: Extent, hash: HashSize) -> Result<Self, CertifyError> {
        let (leaves, flaws) = proof.check();
        if let Some(flaw) = flaws.first() {
            return Err(CertifyError::Refused(format!("the proof is whole: {flaw}")));
        }
        let mut leaves: Vec<_> = leaves.iter().flat_map(|it| halved(it.statement())).collect();
        if let Extent::Leaves(shard) = extent {
            if shard.count() as usize > leaves.len() {
                return Err(CertifyError::EmptyShard(leaves.len()));
            }
            leaves = leaves[shard.run_of(leaves.len())].to_vec();
        }
        let memory = hash.mib().saturating_mul((1 << 20) / BYTES_PER_PROOF).min(MOST_MEMORY);
        Ok(Certificate {
            proof,
            extent,
            leaves,
            memory,
            spare: ProofTable::new(HashSize::default(), 8)?,
        })
    }

    pub fn leaves(&self) -> usize {
        self.leaves.len()
    }

    /// Writes it to `output`, and calls `advance` after each leaf.
    pub fn write(
        &self,
        solver: &mut Solver,
        output: &mut dyn Write,
        mut advance: impl FnMut(),
    ) -> Result<(), CertifyError> {
        let word = rules_word(self.proof.rules());
        let rules = checker::Rules::parse(&word).expect("the checker takes all our rules");
        writeln!(output, "{HEADER} {word} {}", self.memory)?;
        let mut scribe = Scribe {
            checker: checker::new_checker(rules, self.memory),
            lines: rules.lines().into_iter().zip(0..).collect(),
            rules,
            word,
            output,
        };
        for leaf @ (Game { position, .. }, claim) in &self.leaves {
            let is_movers = position.side_to_move() == claim.prover;
            let mut prove = |kind| {
                let target = claim.target_in(position).score();
                solver.consult(position, target, is_movers, &self.spare, |adviser| {
                    scribe.prove(kind, leaf, &mut |path| adviser.advise(path))
                })
            };
            match self.extent {
                Extent::Whole => prove("lemma")?,
                Extent::Leaves(_) => prove("claim")?,
                Extent::Top => scribe.assume(leaf)?,
            }
            advance();
        }
        if !matches!(self.extent, Extent::Leaves(_)) {
            for claim in Claim::all_for(self.proof.result()) {
                let root = (self.proof.game().clone(), claim);
                scribe.prove("claim", &root, &mut |path| self.advice_at_the_top(claim, path))?;
            }
        }
        writeln!(scribe.output, "{END}")?;
        Ok(scribe.output.flush()?)
    }

    /// The proof's own move at the end of `path`.
    fn advice_at_the_top(&self, claim: Claim, path: &[Step]) -> Option<Advice> {
        let play = |position: Position, step: &Step| match *step {
            Step::Move(column) => position.play(Column::new(column as u8)).ok(),
            _ => None,
        };
        let position = path.iter().try_fold(self.proof.game().position, play)?;
        if position.side_to_move() != claim.prover {
            return Some(Advice::EveryMove);
        }
        let child = position.play(self.proof.look_up(&position)?.0).ok()?;
        Some(Advice::Move(child.discs(claim.prover) ^ position.discs(claim.prover)))
    }
}

/// `leaf`, or in a symmetrical position the replies on one side. The checker mirrors only claims.
fn halved((game, claim): Statement) -> Vec<Statement> {
    let (position, rules) = (game.position, game.position.rules());
    if position != position.mirrored() {
        return vec![(game, claim)];
    }
    let replies = position.children().filter(|(_, child)| child.outcome().is_none());
    let right = replies.map(|(column, _)| column).filter(|&it| it >= rules.mirror(it));
    right.map(|column| (game.after(column), claim)).collect()
}

/// A checker, and the record of what it is told.
struct Scribe<'a> {
    checker: Box<dyn Check>,
    rules: checker::Rules,
    word: String,
    /// The number of the line with these cells.
    lines: AHashMap<u128, u16>,
    output: &'a mut dyn Write,
}

impl Scribe<'_> {
    /// Writes `statement` as a line of this `kind`, and then the hints that prove it.
    fn prove(
        &mut self,
        kind: &str,
        statement: &Statement,
        advise: &mut dyn FnMut(&[Step]) -> Option<Advice>,
    ) -> Result<(), CertifyError> {
        let (text, claim) = self.spell(statement);
        writeln!(self.output, "{kind} {text}")?;
        let Scribe { checker, rules, lines, output, .. } = self;
        let mut written = Ok(());
        let mut hints = Noted(|path: &[Step]| {
            let hint = hint_of(advise(path).ok_or("the solver denies it")?, *rules, lines);
            written = hint.write(output);
            written.as_ref().map(|()| hint).or(Err("the output has failed"))
        });
        let accepted = checker.accept(&claim, Some(&mut hints));
        written?;
        accepted.map_err(|cause| CertifyError::Refused(format!("{text}: {cause}")))
    }

    /// Takes `statement` as given.
    fn assume(&mut self, statement: &Statement) -> Result<(), CertifyError> {
        let (text, claim) = self.spell(statement);
        writeln!(self.output, "given {text}")?;
        self.checker.accept(&claim, None).map_err(CertifyError::Refused)
    }

    fn spell(&self, (game, claim): &Statement) -> (String, checker::Claim) {
        let text = format!("{} {game}: {claim}", self.word);
        let claim = checker::Claim::parse(&text, &self.word, self.rules.width);
        (text, claim.expect("the checker reads our claims"))
    }
}

fn hint_of(advice: Advice, rules: checker::Rules, lines: &AHashMap<u128, u16>) -> Hint {
    // A column that is chosen has all its empty cells chosen, and so its top one.
    let has = |cells: u128, column| cells & rules.cell(column, rules.height - 1) != 0;
    let columns = |cells| (0..rules.width).map(|it| u16::from(has(cells, it)) << it).sum();
    match advice {
        Advice::Move(cell) => Hint::Move(cell.trailing_zeros() as usize / (rules.height + 1)),
        Advice::EveryMove => Hint::EveryMove,
        Advice::Seal(cells) => Hint::Seal(columns(cells)),
        Advice::Split(held, duties) => {
            Hint::Split { held: columns(held), duties: duties.iter().map(|it| lines[it]).collect() }
        }
    }
}

struct Noted<F>(F);

impl<F: FnMut(&[Step]) -> Result<Hint, Failure>> Hints for Noted<F> {
    fn next(&mut self, path: &[Step]) -> Result<Hint, Failure> {
        self.0(path)
    }
}
