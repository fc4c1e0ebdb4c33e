//! A finished proof: the prover's move in each position that the other side can bring about, down
//! to leaves that are small enough for the solver.

mod check;
mod format;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ahash::AHashMap;

pub use check::Leaf;
pub use format::result_word;

use super::lines::{Fault, Lines, ProofTreeError};
use super::problem::{canonical, canonical_column};
use crate::board::{Column, Game, Outcome, Position, Rules, Verdict};
use crate::book::{Book, Books, Claims, Entry};
use crate::system::files::{Choice, FileError, FileFault};

/// A proof from `fourfold prove`: moves that keep the result of a position.
///
/// Give it to an engine as [`Options::proof`](crate::Options::proof). Clones are cheap.
#[derive(Clone, derive_more::Debug)]
#[debug("ProofTree({:?}, {:?})", self.rules(), self.result())]
pub struct ProofTree {
    path: PathBuf,
    contents: Arc<Contents>,
}

#[derive(PartialEq, Eq)]
struct Contents {
    game: Game,
    result: Outcome,
    steps: Vec<Step>,
    /// The place in `steps` for each canonical position.
    places: AHashMap<Position, usize>,
    claims: Arc<Claims>,
}

/// The prover's move after `game`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub game: Game,
    pub column: Column,
    /// Whether the rest is left to the solver.
    pub is_leaf: bool,
}

impl ProofTree {
    /// Reads a proof, and checks that it answers every reply. Its leaves are taken on trust.
    pub fn open(path: impl AsRef<Path>) -> Result<ProofTree, ProofTreeError> {
        ProofTree::checked(path.as_ref(), Lines::open(path.as_ref())?)
    }

    /// Like [`ProofTree::open`], for the bytes of a UTF-8 file that errors call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<ProofTree, ProofTreeError> {
        ProofTree::checked(Path::new(name), Lines::of_utf8(Path::new(name), bytes))
    }

    fn checked(path: &Path, lines: Lines) -> Result<ProofTree, ProofTreeError> {
        let proof = ProofTree { path: path.into(), ..ProofTree::read(lines)? };
        let flaw = proof.check().1.into_iter().next();
        flaw.map_or(Ok(proof), |flaw| Err(Fault::Unsound(flaw.to_string()).at(path)))
    }

    /// A book with all that the proof shows, and all that `books` have for its rules. Give it to a
    /// solver as [`Books::Custom`].
    pub fn book(&self, books: &Books) -> Book {
        let claims = Arc::clone(&self.contents.claims);
        Book::with_claims(books.for_rules(self.rules()), &self.path, claims)
    }

    /// The rules of the game that is proven.
    pub fn rules(&self) -> Rules {
        self.contents.game.position.rules()
    }

    /// The proof's move in `position`, and the least that the side to move gets by it.
    pub fn look_up(&self, position: &Position) -> Option<(Column, Verdict)> {
        let (_, column) = self.step(position)?;
        Some((column, if self.result() == Outcome::Draw { Verdict::Draw } else { Verdict::Win }))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn ensure_rules(&self, wanted: Rules) -> Result<(), FileError> {
        FileFault::ensure_rules(self.rules(), wanted).map_err(|fault| fault.at(&self.path))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.contents.game
    }

    pub(crate) fn result(&self) -> Outcome {
        self.contents.result
    }

    #[doc(hidden)]
    pub fn steps(&self) -> &[Step] {
        &self.contents.steps
    }

    pub(super) fn new(game: Game, result: Outcome, steps: Vec<Step>) -> ProofTree {
        let places = steps.iter().map(|step| canonical(&step.game.position)).zip(0..).collect();
        let (root, answered) = match result {
            Outcome::Draw => (Verdict::Draw, Entry::NO_WIN),
            Outcome::Win(it) if it == game.position.side_to_move() => (Verdict::Win, Entry::LOSS),
            Outcome::Win(_) => (Verdict::Loss, Entry::LOSS),
        };
        let claims = steps.iter().map(|it| (it.game.after(it.column).position, answered));
        let claims = [(game.position, root.into())].into_iter().chain(claims);
        let claims = Arc::new(Claims::new(game.position.rules(), claims));
        let contents = Arc::new(Contents { game, result, steps, places, claims });
        ProofTree { path: PathBuf::new(), contents }
    }

    /// The place of the step for `position` or its mirror image, and its column in `position`.
    fn step(&self, position: &Position) -> Option<(usize, Column)> {
        let place = *self.contents.places.get(&canonical(position))?;
        let Step { game, column, .. } = &self.contents.steps[place];
        Some((place, canonical_column(position, canonical_column(&game.position, *column))))
    }
}

impl PartialEq for ProofTree {
    fn eq(&self, other: &ProofTree) -> bool {
        self.contents == other.contents
    }
}

impl Eq for ProofTree {}
