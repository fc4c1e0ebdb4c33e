//! The levels that a newcomer is rated against, and their fixed ratings.

use super::{EngineConfig, parse_engine, strategy_keys};

/// The scale: level 1 is 1000, and each step is the gain that `docs/strategies.md` gave for it when
/// the scale was set. Published ratings rest on these numbers, so they never change.
pub const LEVEL_RATINGS: [f64; 10] =
    [1000.0, 1108.0, 1223.0, 1394.0, 1550.0, 1679.0, 1804.0, 1913.0, 2060.0, 2275.0];
/// The limit under which those gains were measured.
const LIMIT: &str = "nodes=3000000";

/// The players of levels 1 to 10. After the newcomer, each has its number as its place.
pub fn levels() -> anyhow::Result<Vec<EngineConfig>> {
    let level =
        |number| parse_engine(&[LIMIT.to_owned()], &strategy_keys(&format!("best:level={number}")));
    (1..=LEVEL_RATINGS.len()).map(level).collect()
}

/// The number of the level whose games tell most about a player with `rating`.
pub fn nearest_level(rating: f64) -> usize {
    1 + LEVEL_RATINGS.windows(2).filter(|pair| pair[0].midpoint(pair[1]) < rating).count()
}
