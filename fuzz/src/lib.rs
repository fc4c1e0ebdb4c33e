//! The checks that the fuzz targets run. `tests/fuzz` includes the same two modules.

mod arena;
pub mod checks;

use arena::*;
