//! The sets of 7x6 positions that both solvers are timed on.

use std::path::Path;

use anyhow::ensure;
use fourfold::Rules;
use fourfold::internal::{PositionReader, Scores};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workload {
    /// The empty board (the peer takes minutes)
    Empty,
    /// Positions 13 to 42 of begin-hard.txt (the peer takes minutes)
    #[value(name = "hard-30")]
    Hard30,
    /// The first 150 positions of begin-medium.txt
    #[value(name = "medium-150")]
    Medium150,
    /// All of middle-medium.txt
    MiddleMedium,
    /// All of begin-easy.txt
    BeginEasy,
    /// All of middle-easy.txt
    MiddleEasy,
    /// All of end-easy.txt
    EndEasy,
    /// All of begin-hard.txt, with both opening books
    BeginHardBook,
}

impl Workload {
    pub fn uses_books(self) -> bool {
        self == Workload::BeginHardBook
    }

    /// The positions as `MOVES SCORE` lines, from the suite files in `folder`.
    pub fn lines(self, folder: &Path) -> anyhow::Result<Vec<String>> {
        let (file, skipped, count) = match self {
            Workload::Empty => return Ok(vec!["startpos 1".to_owned()]),
            Workload::Hard30 => ("begin-hard.txt", 12, Some(30)),
            Workload::Medium150 => ("begin-medium.txt", 0, Some(150)),
            Workload::MiddleMedium => ("middle-medium.txt", 0, None),
            Workload::BeginEasy => ("begin-easy.txt", 0, None),
            Workload::MiddleEasy => ("middle-easy.txt", 0, None),
            Workload::EndEasy => ("end-easy.txt", 0, None),
            Workload::BeginHardBook => ("begin-hard.txt", 0, None),
        };
        let reader = PositionReader::open(&folder.join(file), Rules::STANDARD, Scores::Required)?;
        let mut lines = Vec::new();
        for record in reader.skip(skipped).take(count.unwrap_or(usize::MAX)) {
            let record = record?;
            lines.extend(record.score.map(|score| format!("{} {score}", record.setup)));
        }
        ensure!(
            lines.len() >= count.unwrap_or(1),
            "{file} has too few positions for this workload"
        );
        Ok(lines)
    }
}
