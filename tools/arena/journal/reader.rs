//! Reads a journal, and checks every game against the rules and the schedule.

use std::fs::File;
use std::io::BufReader;
use std::mem;
use std::path::{Path, PathBuf};

use crate::system::text::{TextFault, TextReader};
use ahash::AHashMap;
use anyhow::{Context, anyhow, bail, ensure};

use super::header::{Header, LONGEST_LINE, stated_version};
use super::printable::printable;
use crate::arena::game::GameRecord;

/// A journal whose header has been read.
pub struct Journal {
    pub header: Header,
    /// The header as the file has it, with any fields that are unknown here.
    pub header_line: String,
    source: Source,
    /// By the names in the file.
    new_names: AHashMap<String, String>,
}

/// Whether the file at `path` is a journal of any version.
pub fn is_journal(path: &Path) -> bool {
    let first_line = || Source::open(path).ok()?.next_line().ok()?;
    path.is_file() && first_line().is_some_and(|line| stated_version(&line).is_some())
}

impl Journal {
    pub fn open(path: &Path) -> anyhow::Result<Journal> {
        let mut source = Source::open(path)?;
        let line = source.next_line()?.with_context(|| format!("{} is empty", path.display()))?;
        let header = Header::parse(&line).map_err(printable).with_context(|| source.place())?;
        Ok(Journal { header, header_line: line + "\n", source, new_names: AHashMap::new() })
    }

    /// Gives the players other `names`, in the header and in the games. This can be done once.
    pub(super) fn rename_players(&mut self, names: impl Iterator<Item = String>) {
        for (engine, name) in self.header.tournament.engines.iter_mut().zip(names) {
            self.new_names.insert(mem::replace(&mut engine.name, name.clone()), name);
        }
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Passes each game and its line to `accept`. Gives the place of the last line if that was torn
    /// by a crash in mid-write, and so left out.
    pub fn read_games(
        &mut self,
        mut accept: impl FnMut(&GameRecord, &str) -> anyhow::Result<()>,
    ) -> anyhow::Result<Option<String>> {
        while let Some(line) = self.source.next_line()? {
            let place = self.source.place();
            // A power cut can leave zeros where the end of the line should be.
            let line = line.trim_end_matches('\0');
            let mut game: GameRecord = match serde_json::from_str(line) {
                Ok(game) => game,
                Err(error) if error.is_eof() && self.source.next_line()?.is_none() => {
                    return Ok(Some(place));
                }
                Err(_) if stated_version(line).is_some() => {
                    bail!("{place}: a second header: give each journal as a file of its own")
                }
                Err(error) => bail!("{place}: bad game record: {}", printable(error.into())),
            };
            let (shard, round) = (self.header.shard, game.round);
            ensure!(shard.contains(round), "{place}: round {round} is not in shard {shard}");
            for name in [&mut game.first, &mut game.second] {
                if let Some(new_name) = self.new_names.get(name) {
                    name.clone_from(new_name);
                }
            }
            accept(&game, line).map_err(printable).context(place)?;
        }
        Ok(None)
    }
}

struct Source {
    path: PathBuf,
    lines: TextReader<BufReader<File>>,
}

impl Source {
    fn open(path: &Path) -> anyhow::Result<Source> {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let lines = TextReader::new(BufReader::new(file), LONGEST_LINE);
        Ok(Source { path: path.to_owned(), lines })
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        loop {
            let line = self.lines.read().map_err(|fault| match fault {
                TextFault::LongLine => {
                    anyhow!("{}: the line is longer than {LONGEST_LINE} bytes", self.place())
                }
                TextFault::NotText => {
                    anyhow!("{}: this is binary data, and a journal is text", self.path.display())
                }
                other => anyhow!("{}: {other}", self.path.display()),
            })?;
            match line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim_ascii()) {
                Some("") => {}
                line => return Ok(line.map(str::to_owned)),
            }
        }
    }

    fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.lines.number())
    }
}
