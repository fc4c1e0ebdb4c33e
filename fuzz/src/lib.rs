//! The checks that the fuzz targets run. `tests/fuzz` includes the same module.

pub mod checks;
