//! The arena is a binary, so its modules are compiled again here. They name each other from the
//! crate's root, which must therefore import them all.

#![allow(dead_code, unused_imports, reason = "the arena's commands are left out")]

#[path = "../../tools/arena/config/mod.rs"]
pub(crate) mod config;
#[path = "../../tools/arena/engine/mod.rs"]
pub(crate) mod engine;
#[path = "../../tools/arena/game/mod.rs"]
pub(crate) mod game;
#[path = "../../tools/arena/journal/mod.rs"]
pub(crate) mod journal;
#[path = "../../tools/arena/process/mod.rs"]
pub(crate) mod process;
#[path = "../../tools/arena/report/mod.rs"]
pub(crate) mod report;
#[path = "../../tools/arena/stats/mod.rs"]
pub(crate) mod stats;
#[path = "../../tools/arena/tournament/mod.rs"]
pub(crate) mod tournament;
