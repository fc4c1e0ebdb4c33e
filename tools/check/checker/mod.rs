//! Checks that a player, the *prover*, wins a position or does not lose it.
//!
//! The checker walks the proof itself. Wherever there is a choice it takes a *hint*, and a wrong
//! hint can only make it fail. `docs/certificates.md` says why each rule is sound. Read the modules
//! in this order:

/// Sets of lines.
mod lines;

/// The cells and the lines of a board.
mod board;

/// A game, and the games that moves, seals and splits lead to.
mod game;

/// What a proof needs of a game, and the proofs so far.
mod memory;

/// The proof by answering every move on top of it.
mod follow_up;

/// The walk over a proof.
mod walk;

/// The text of claims, and the bytes of certificates.
mod certificate;

pub use self::board::Rules;
pub use self::certificate::{Claim, END, HEADER, MOST_MEMORY, check_certificate};
pub use self::walk::{Check, Failure, Hint, Hints, Step, new_checker};
