//! The boards that a run learns, and the file that lists them.
//!
//! ```text
//! # SHARE SIZE LINE-LENGTH diagonals|no-diagonals [POSITIONS TO HOLD OUT]
//! 3 7x6 4 diagonals positions/7x6
//! ```

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use ahash::AHashSet;
use anyhow::{Context, bail, ensure};
use fourfold::formats::read_openings;
use fourfold::{Position, Rules};

/// The positions this soon after one that is held out are held out too, or they would give its result away.
const PLIES_HELD_OUT: usize = 2;

pub struct Board {
    pub rules: Rules,
    /// Games are shared out in proportion to this.
    pub share: NonZeroU16,
    /// The positions that training must never see, so that benchmarks can use them.
    pub held_out: AHashSet<Position>,
}

impl Board {
    pub fn new(rules: Rules, share: NonZeroU16, hold_out: Option<&Path>) -> anyhow::Result<Board> {
        let mut held_out = AHashSet::new();
        for file in hold_out.map(files_at).transpose()?.into_iter().flatten() {
            let positions =
                read_openings(&file, rules.into(), None)?.into_iter().map(|setup| setup.position);
            held_out.extend(positions.flat_map(|it| [it, it.mirrored()]));
        }
        for _ in 0..PLIES_HELD_OUT {
            let children: Vec<_> = held_out.iter().flat_map(Position::children).collect();
            held_out.extend(children.into_iter().map(|(_, child)| child));
        }
        Ok(Board { rules, share, held_out })
    }

    /// What tells this board from every other.
    pub fn fingerprint(&self) -> String {
        let mut held_out: Vec<String> = self.held_out.iter().map(Position::fen).collect();
        held_out.sort();
        format!("{} {} {}\n", self.share, self.rules, held_out.concat())
    }
}

/// The file at `path`, or those in that folder.
fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if path.is_dir() {
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect()
    } else {
        Ok(vec![path.to_owned()])
    }
}

pub fn read_boards(path: &Path) -> anyhow::Result<Vec<Board>> {
    let text = std::fs::read_to_string(path)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let boards: Vec<Board> = (lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')))
        .map(|(number, line)| parse(line).with_context(|| format!("line {number}")))
        .collect::<Result<_, _>>()?;
    ensure!(!boards.is_empty(), "it lists no board");
    Ok(boards)
}

fn parse(line: &str) -> anyhow::Result<Board> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [share, size, length, lines @ ("diagonals" | "no-diagonals"), ref file @ ..] = words[..]
    else {
        bail!("write SHARE SIZE LINE-LENGTH diagonals|no-diagonals [FILE]");
    };
    let rules = size.parse::<Rules>()?.with_diagonals(lines == "diagonals");
    let rules = rules.with_line_length(length.parse().context("bad line length")?)?;
    let file = (!file.is_empty()).then(|| file.join(" "));
    Board::new(rules, share.parse().context("bad share")?, file.as_deref().map(Path::new))
}
