//! The only state of a proof in progress: a header, and then answers, a line each.

use std::io;
use std::path::{Path, PathBuf};

use ahash::{AHashSet, RandomState};

use super::answer::Answer;
use super::graph::Graph;
use super::lines::{Fault, Lines, MOST_BYTES, ProofTreeError, is_comment};
use super::output::{IN_THE_WAY, holds_proof_of, update_proof};
use super::words::{Prefix, Words};
use crate::board::Game;
use crate::system::files::{AppendLog, Create};

const KIND: &str = "journal";
const CONTRADICTION: &str =
    "some answers contradict each other: `fourfold prove status` names the line";

/// All that a journal says.
pub struct JournalContents {
    pub graph: Graph,
    /// Hashes of the answers, so that one that is repeated counts once.
    seen: AHashSet<u64>,
    /// The sound lines, as they would be written today.
    text: String,
}

impl JournalContents {
    /// Reads a journal. Each line that cannot be used goes to `complain`, and its work is done again.
    pub fn read(
        mut lines: Lines,
        complain: &mut dyn FnMut(ProofTreeError),
    ) -> Result<JournalContents, ProofTreeError> {
        let mut contents = JournalContents::from_header(&mut lines)?;
        contents.read_answers(lines, complain).map(|()| contents)
    }

    fn from_header(lines: &mut Lines) -> Result<JournalContents, ProofTreeError> {
        let header = lines.header(KIND).and_then(|line| parse_header(&line));
        header.map(JournalContents::new).map_err(|fault| lines.blame(fault))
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

    fn new(game: Game) -> JournalContents {
        let text = format!("{}\n", Prefix { kind: KIND, game: &game });
        JournalContents { graph: Graph::new(game), seen: AHashSet::new(), text }
    }
}

fn parse_header(line: &str) -> Result<Game, Fault> {
    let mut words = Words::new(line);
    let game = words.prefix(KIND)?;
    game.ensure_unfinished()?;
    words.end(game)
}

/// A journal that this process alone adds to, and its proof.
pub struct Journal {
    log: AppendLog,
    bytes: u64,
    proof: PathBuf,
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
    ) -> Result<(Journal, JournalContents), ProofTreeError> {
        let path = &Journal::beside(proof);
        if proof.exists() && !path.exists() {
            return Err(IN_THE_WAY.at(proof));
        }
        let blame = |error: io::Error| Fault::from(error).at(path);
        let create = if wanted.is_some() { Create::IfMissing } else { Create::Never };
        let log = AppendLog::open(path, create).map_err(blame)?;
        let mut lines = Lines::open(path)?;
        let mut contents = match wanted {
            Some(game) if path.metadata().map_err(blame)?.len() == 0 => {
                JournalContents::new(game.clone())
            }
            _ => JournalContents::from_header(&mut lines)?,
        };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != contents.graph.game()) {
            return Err(Fault::other_subject(contents.graph.game(), wanted).at(path));
        }
        holds_proof_of(proof, contents.graph.game())?;
        let mut damaged = Vec::new();
        let read = contents.read_answers(lines, &mut |line| damaged.push(line));
        if contents.graph.ensure_consistent().is_err() {
            update_proof(proof, &contents.graph)?;
        }
        read?;
        // An answer cannot follow a torn line, or text in another encoding.
        let text = std::mem::take(&mut contents.text);
        let log = log.repair(text.as_bytes()).map_err(blame)?;
        damaged.into_iter().for_each(complain);
        Ok((Journal { log, bytes: text.len() as u64, proof: proof.into() }, contents))
    }

    /// Writes the proof if `graph` has one, and removes one that it refutes. A contradiction is an
    /// error. Both its sides stay in the journal, so that no later run overlooks it.
    pub fn conclude(&self, graph: &Graph) -> Result<(), ProofTreeError> {
        update_proof(&self.proof, graph)?;
        graph.ensure_consistent().map_err(|_| Fault::Unusable(CONTRADICTION).at(self.log.path()))
    }

    pub fn append(&mut self, answer: &Answer) -> Result<(), ProofTreeError> {
        let line = format!("{answer}\n");
        self.bytes += line.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(Fault::TooLarge.at(self.log.path()));
        }
        self.log.append(line.as_bytes()).map_err(|error| Fault::from(error).at(self.log.path()))
    }
}
