//! The settings of an engine.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::board::Rules;
use crate::book::Books;
use crate::engine::strategy::{Level, StrategyKind};
use crate::network::Networks;
use crate::prove::ProofTree;
use crate::system::HashSize;
use crate::system::files::{Choice, FileError};

/// The settings of an [`Engine`](super::Engine). The rules are not among them: each position
/// carries its own.
///
/// ```
/// use fourfold::{Engine, Options};
///
/// let mut options = Options::default();
/// options.level = "3".parse()?;
/// options.seed = 7;
/// assert_eq!(Engine::new(options)?.options().seed, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The memory for all tables together.
    pub hash: HashSize,
    /// The threads within one search. One thread is deterministic.
    pub threads: NonZeroUsize,
    /// How moves are chosen.
    pub strategy: StrategyKind,
    /// The strength of the strategy `best`. The others ignore it, and so does a solve.
    pub level: Level,
    /// The opening books, by default the embedded ones. Only a solve and `best` at full strength
    /// use them, and never under a limit on depth.
    pub books: Books,
    /// The learned evaluations, by default the embedded ones. Only a solve and `best` at full
    /// strength use them.
    pub networks: Networks,
    /// A proof, which adds to the book for its rules. It counts even without books, and under a
    /// limit on depth.
    pub proof: Option<ProofTree>,
    /// The number of best moves for which lines are reported.
    pub multi_pv: NonZeroUsize,
    /// Time held back from each move, for the delay between the engine and the clock.
    pub move_overhead: Duration,
    /// The seed of every random choice. Each new game starts from it again, except that under 0,
    /// the default, the lower levels go on drawing, so that people do not meet one game for ever.
    /// Under any other seed, full strength varies among equally good moves.
    pub seed: u64,
}

/// Why settings were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// The text or number is not a supported number of threads.
    #[error("give 1 to {most} threads, not {0}", most = Options::MOST_THREADS)]
    Threads(String),
    /// A lower level was asked of this strategy, which would ignore it.
    #[error("only best has levels, not {0}")]
    NoLevels(StrategyKind),
}

impl Options {
    /// The `books`, with all that the `proof` shows.
    pub fn books_with_proof(&self) -> Books {
        let with_proof = self.proof.as_ref().map(|proof| proof.book(&self.books));
        with_proof.map_or_else(|| self.books.clone(), Books::Custom)
    }

    /// The most threads that front ends accept.
    pub const MOST_THREADS: usize = 256;

    /// Reads a number of threads, up to [`Options::MOST_THREADS`].
    pub fn parse_threads(text: &str) -> Result<NonZeroUsize, OptionsError> {
        let count = text.parse().ok().filter(|it: &NonZeroUsize| it.get() <= Options::MOST_THREADS);
        count.ok_or_else(|| OptionsError::Threads(text.to_owned()))
    }

    /// Refuses settings that do not go together. An engine takes them regardless, since the
    /// protocol sets one at a time. A front end that gets them all at once calls this.
    pub fn validate(&self) -> Result<(), OptionsError> {
        let is_ignored = self.strategy != StrategyKind::Best && self.level < Level::MAX;
        if is_ignored { Err(OptionsError::NoLevels(self.strategy)) } else { Ok(()) }
    }

    /// The complaints about each file that was named, and is not for `rules`.
    pub(crate) fn misfits(&self, rules: Rules) -> impl Iterator<Item = FileError> + use<> {
        let proof = self.proof.iter().try_for_each(|proof| proof.ensure_rules(rules));
        let fits = [self.books.ensure_rules(rules), self.networks.ensure_rules(rules), proof];
        fits.into_iter().filter_map(Result::err)
    }

    /// Fails unless all files that were named are for `rules`.
    pub(crate) fn ensure_rules(&self, rules: Rules) -> Result<(), FileError> {
        self.misfits(rules).next().map_or(Ok(()), Err)
    }

    /// Whether random choices go on from one game to the next, and do not start from the seed.
    pub(super) fn varies_between_games(&self) -> bool {
        self.seed == 0 && self.strategy == StrategyKind::Best && self.level < Level::MAX
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash: HashSize::default(),
            threads: NonZeroUsize::MIN,
            strategy: StrategyKind::default(),
            level: Level::default(),
            books: Books::Embedded,
            networks: Networks::Embedded,
            proof: None,
            multi_pv: NonZeroUsize::MIN,
            move_overhead: Duration::from_millis(10),
            seed: 0,
        }
    }
}
