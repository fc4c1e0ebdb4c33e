//! Reads the openings of a match.

use std::path::Path;

use super::ReadFault::{Finished, OtherRules};
use super::{Conventions, Format, PositionReader, ReadError, Record, ScoreColumn, Setup};

/// Reads a whole file of openings: one at least, all of them unfinished games under the rules.
pub fn read_openings(
    path: &Path,
    conventions: Conventions,
    format: Option<Format>,
) -> Result<Vec<Setup>, ReadError> {
    let error = |line, fault| ReadError::at(&path.display().to_string(), line, fault);
    let opening = |Record { line, setup, .. }| match (setup.position.rules(), conventions.rules) {
        (found, wanted) if found != wanted => Err(error(line, OtherRules { found, wanted })),
        _ if setup.position.outcome().is_some() => Err(error(line, Finished)),
        _ => Ok(setup),
    };
    let reader = PositionReader::open(path, conventions, ScoreColumn::Ignored)?;
    reader.with_format(format).map(|record| opening(record?)).collect()
}
