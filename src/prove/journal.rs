//! The only state of a proof in progress: a header, and then answers, a line each.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ahash::{AHashSet, RandomState};

use super::answer::Answer;
use super::graph::Graph;
use super::lines::{Fault, Lines, MOST_BYTES, ProofTreeError, is_comment};
use super::output::{IN_THE_WAY, Output};
use super::question::Game;
use super::words::{Opening, Words};
use crate::system::files::LockedFile;

const KIND: &str = "journal";
const CONTRADICTION: &str =
    "some answers contradict each other: `fourfold prove status` names the line";

/// All that a journal says.
pub struct Record {
    pub graph: Graph,
    /// Hashes of the answers, so that one that is repeated counts once.
    seen: AHashSet<u64>,
    /// The sound lines, as they would be written today.
    text: String,
}

impl Record {
    /// Reads a journal. Each line that cannot be used goes to `complain`, and its work is done again.
    pub fn read(
        mut lines: Lines,
        complain: &mut dyn FnMut(ProofTreeError),
    ) -> Result<Record, ProofTreeError> {
        let mut record = Record::from_header(&mut lines)?;
        record.read_answers(lines, complain).map(|()| record)
    }

    fn from_header(lines: &mut Lines) -> Result<Record, ProofTreeError> {
        let header = lines.header(KIND).and_then(|line| parse_header(&line));
        header.map(Record::new).map_err(|fault| lines.blame(fault))
    }

    fn read_answers(
        &mut self,
        mut lines: Lines,
        complain: &mut dyn FnMut(ProofTreeError),
    ) -> Result<(), ProofTreeError> {
        while let Some(line) = lines.next() {
            let sound = line.and_then(|line| {
                if is_comment(&line) {
                    return Ok(Some(line));
                }
                Ok(self.take(&line)?.map(|answer| answer.to_string()))
            });
            match sound {
                Ok(line) => self.text.extend(line.map(|line| line + "\n")),
                // What could not be read must not be written over.
                Err(fault) if fault.is_failure_to_read() => return Err(lines.blame(fault)),
                Err(fault) => complain(lines.blame(fault)),
            }
            self.graph.ensure_consistent().map_err(|fault| lines.blame(fault))?;
        }
        Ok(())
    }

    /// Takes in a line from a worker or another journal, and gives its answer if that is new.
    pub fn take(&mut self, line: &str) -> Result<Option<Answer>, Fault> {
        if is_comment(line) || parse_header(line).is_ok() {
            return Ok(None);
        }
        let answer: Answer = line.parse()?;
        self.graph.check(&answer)?;
        let is_new = self.seen.insert(RandomState::with_seeds(0, 0, 0, 0).hash_one(&answer));
        Ok(is_new.then_some(answer).inspect(|answer| self.graph.add(answer)))
    }

    fn new(game: Game) -> Record {
        let text = format!("{}\n", Opening { kind: KIND, game: &game });
        Record { graph: Graph::new(game), seen: AHashSet::new(), text }
    }
}

fn parse_header(line: &str) -> Result<Game, Fault> {
    let mut words = Words::new(line);
    let game = words.opening(KIND)?;
    game.ensure_unfinished()?;
    words.end(game)
}

/// A journal that this process alone adds to, and its proof.
pub struct Journal {
    file: LockedFile,
    bytes: u64,
    proof: Output,
}

impl Journal {
    /// Where the journal of the proof at `proof` is.
    pub fn beside(proof: &Path) -> PathBuf {
        proof.with_added_extension(KIND)
    }

    /// The proof's path, given either that or its journal's.
    pub fn proof_of(path: &Path) -> PathBuf {
        if path.extension() == Some(KIND.as_ref()) { path.with_extension("") } else { path.into() }
    }

    /// Opens the journal of the proof at `proof`. If `wanted` is given, the journal must be about that,
    /// and is begun if there is none. Lines that cannot be used go to `complain`, and are removed.
    pub fn open(
        proof: &Path,
        wanted: Option<&Game>,
        complain: &mut dyn FnMut(ProofTreeError),
    ) -> Result<(Journal, Record), ProofTreeError> {
        let path = &Journal::beside(proof);
        if proof.exists() && !path.exists() {
            return Err(IN_THE_WAY.at(proof));
        }
        let blame = |error: io::Error| Fault::from(error).at(path);
        let mut options = File::options();
        options.read(true).append(true).create(wanted.is_some());
        let mut file = LockedFile::open(path, &options).map_err(blame)?;
        let mut lines = Lines::of_file(path, &*file)?;
        let mut record = match wanted {
            Some(game) if file.metadata().map_err(blame)?.len() == 0 => Record::new(game.clone()),
            _ => Record::from_header(&mut lines)?,
        };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != record.graph.game()) {
            return Err(Fault::other_subject(record.graph.game(), wanted).at(path));
        }
        let (proof, mut damaged) = (Output::new(proof, record.graph.game())?, Vec::new());
        let read = record.read_answers(lines, &mut |line| damaged.push(line));
        if record.graph.ensure_consistent().is_err() {
            proof.update(&record.graph)?;
        }
        read?;
        // An answer cannot follow a torn line, or text in another encoding.
        let text = std::mem::take(&mut record.text);
        if fs::read(path).map_err(blame)? != text.as_bytes() {
            file = file.replace(|_, draft| draft.write_all(text.as_bytes())).map_err(blame)?;
        }
        damaged.into_iter().for_each(complain);
        Ok((Journal { file, bytes: text.len() as u64, proof }, record))
    }

    /// Writes the proof if `graph` has one, and removes one that it refutes. A contradiction is an
    /// error. Both its sides stay in the journal, so that no later run overlooks it.
    pub fn conclude(&self, graph: &Graph) -> Result<(), ProofTreeError> {
        self.proof.update(graph)?;
        graph.ensure_consistent().map_err(|_| Fault::Unusable(CONTRADICTION).at(self.file.path()))
    }

    pub fn append(&mut self, answer: &Answer) -> Result<(), ProofTreeError> {
        let line = format!("{answer}\n");
        self.bytes += line.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(Fault::TooLarge.at(self.file.path()));
        }
        self.file
            .write_all(line.as_bytes())
            .map_err(|error| Fault::from(error).at(self.file.path()))
    }
}
