//! Threads that read a child's output in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crate::system::lock;
use crate::system::text::{LONGEST_LINE, LineReader};

use super::{Channel, LogFile, Recording, Transcript};

/// Beyond this many unread lines, the child waits for the arena.
pub const QUEUED_LINES: usize = 64;
const TAIL_LINES: usize = 10;
const LONGEST_TAIL_LINE: usize = 300;

/// One line of output.
pub struct OutputLine {
    pub text: String,
    /// When it was read from the pipe.
    pub at: Instant,
    /// Whether `text` is all of the line. Otherwise the line was too long, or not UTF-8.
    pub intact: bool,
}

impl OutputLine {
    /// What follows `keywords`, if the line starts with them. Any white space may set them apart.
    pub fn after(&self, keywords: &str) -> Option<&str> {
        keywords.split(' ').try_fold(self.text.as_str(), |text, keyword| {
            let rest = text.strip_prefix(keyword)?;
            (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
        })
    }

    /// The lines of `pipe`, each cut to `longest` bytes.
    pub fn split(pipe: impl Read, longest: usize) -> impl Iterator<Item = OutputLine> {
        let mut reader = LineReader::new(BufReader::new(pipe).bytes(), longest);
        std::iter::from_fn(move || {
            let (bytes, is_whole) = reader.read().ok()??;
            let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into();
            let intact = is_whole && str::from_utf8(&bytes).is_ok();
            Some(OutputLine { text, at: Instant::now(), intact })
        })
    }
}

/// Passes on the lines of `pipe`, until it ends or the receiver is dropped.
pub fn forward(pipe: PipeReader, transcript: Transcript) -> io::Result<Receiver<OutputLine>> {
    let (sender, receiver) = mpsc::sync_channel(QUEUED_LINES);
    thread::Builder::new().spawn(move || {
        OutputLine::split(pipe, LONGEST_LINE)
            .inspect(|line| transcript.record(Channel::Stdout, &line.text))
            .all(|line| sender.send(line).is_ok())
    })?;
    Ok(receiver)
}

/// A pipe whose bytes also go to a file as they are read.
struct Tee {
    pipe: PipeReader,
    copy: Option<LogFile>,
}

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        self.copy.iter().for_each(|copy| copy.append(&buffer[..length]));
        Ok(length)
    }
}

/// The last few lines of a stream that is read as fast as it is written.
pub struct Tail {
    lines: Arc<Mutex<VecDeque<String>>>,
    reader: JoinHandle<()>,
}

impl Tail {
    pub fn follow(pipe: PipeReader, recording: Recording) -> io::Result<Tail> {
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let shared = Arc::downgrade(&kept);
        let reader = thread::Builder::new().spawn(move || {
            let lines = OutputLine::split(Tee { pipe, copy: recording.stderr }, LONGEST_LINE);
            for OutputLine { text, .. } in lines.filter(|line| !line.text.is_empty()) {
                recording.transcript.record(Channel::Stderr, &text);
                let Some(kept) = shared.upgrade() else { return };
                let mut kept = lock(&kept);
                if kept.len() == TAIL_LINES {
                    kept.pop_front();
                }
                kept.push_back(text[..text.floor_char_boundary(LONGEST_TAIL_LINE)].to_owned());
            }
        })?;
        Ok(Tail { lines: kept, reader })
    }

    pub fn is_complete(&self) -> bool {
        self.reader.is_finished()
    }

    pub fn lines(&self) -> Vec<String> {
        lock(&self.lines).iter().cloned().collect()
    }
}
