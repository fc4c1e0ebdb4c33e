//! The rules of the game, positions, and the bitboards beneath them.
//!
//! Most code handles the plain [`Position`]. Hot code is generic over a [`Geometry`] and works on
//! a [`Board`].

mod bitboard;
mod builder;
mod cell;
mod diagram;
mod fen;
mod game;
mod game_record;
mod geometry;
mod grid;
mod lines;
mod move_error;
mod move_order;
mod notation;
mod perft;
pub mod plain;
mod player;
mod position;
mod quote;
mod rules;
mod score;
mod swap;
mod word;

pub use bitboard::{Board, safe_columns};
pub use builder::{CellsError, RowOrder};
pub use cell::{Cell, Column, Moves};
pub use fen::FenError;
pub use game::Game;
pub use game_record::{RESULTS, is_numbered, linked_moves};
pub use geometry::{Geometry, GeometryJob, with_dynamic_geometry, with_geometry};
pub use grid::{Grid, short};
pub use lines::{LineIndex, LineSet, Tally, crossing_lines, line_set_words};
pub use move_error::{MoveError, MoveFault};
pub use move_order::is_unreachable;
pub use notation::Notation;
pub use perft::{Perft, distinct_positions, perft};
pub use player::{Outcome, Player};
pub use position::{IllegalMove, Position};
pub use quote::{LONGEST_QUOTE, excerpt, shortened};
pub use rules::{Rules, RulesError};
pub use score::{Score, ScoreBounds, Verdict};
pub use swap::{SWAP, SwapRule, Turn, UnknownSwapRule};
pub use word::Bits;
