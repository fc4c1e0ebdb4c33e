//! Which book or network a game gets: none, an embedded one, or one that was named.

use std::path::Path;

use super::{FileError, FileFault};
use crate::board::Rules;

/// A book or a network: a file that is made for some rules.
pub trait Asset: Clone + 'static {
    fn load(path: &Path) -> Result<Self, FileError>;

    /// The one for `rules` that is part of the library, if there is one.
    fn embedded(rules: Rules) -> Option<&'static Self>;

    /// Where it came from, and the rules that it is for.
    fn origin(&self) -> (&Path, Rules);

    fn serves(&self, rules: Rules) -> bool {
        self.origin().1 == rules
    }

    fn ensure_rules(&self, wanted: Rules) -> Result<(), FileError> {
        let (path, found) = self.origin();
        let misfit = FileFault::OtherRules { found, wanted };
        if self.serves(wanted) { Ok(()) } else { Err(misfit.at(path)) }
    }
}

/// The assets of one kind that may be used.
pub trait Choice: Clone + PartialEq {
    type Asset: Asset;
    const NONE: Self;

    /// The embedded assets, and `named` in place of the one for its rules.
    fn with(named: Option<Self::Asset>) -> Self;

    fn named(&self) -> Option<&Self::Asset>;

    /// The asset for games under `rules`, if there is one.
    fn for_rules(&self, rules: Rules) -> Option<&Self::Asset> {
        match self.named() {
            Some(named) if named.serves(rules) => Some(named),
            None if *self == Self::NONE => None,
            _ => Self::Asset::embedded(rules),
        }
    }

    /// Fails if an asset was named that is not for `rules`.
    fn ensure_rules(&self, rules: Rules) -> Result<(), FileError> {
        self.named().map_or(Ok(()), |named| named.ensure_rules(rules))
    }
}
