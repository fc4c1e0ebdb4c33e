//! Questions and answers, a line at a time.

use std::fmt::Display;
use std::io::{self, IsTerminal, StdinLock, Stdout, Write};
use std::ops::RangeInclusive;

use anstream::AutoStream;
use anyhow::{Result, bail};

use crate::board::shortened;
use crate::system::text::{LONGEST_LINE, TextFault, TextReader};

/// The player typed `quit`, or the input ended.
#[derive(Debug, thiserror::Error)]
#[error("the player left")]
pub struct Quit;

/// The two ends of the conversation.
pub struct Console {
    input: TextReader<StdinLock<'static>>,
    output: AutoStream<Stdout>,
    /// Whether each answer is repeated after its question, as a terminal would show it.
    echo: bool,
}

impl Console {
    pub fn new() -> Console {
        let (stdin, stdout) = (io::stdin(), io::stdout());
        let echo = !(stdin.is_terminal() && stdout.is_terminal());
        let input = TextReader::new(stdin.lock(), LONGEST_LINE);
        Console { input, output: AutoStream::auto(stdout), echo }
    }

    pub fn say(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.output, "{text}")?;
        Ok(self.output.flush()?)
    }

    /// Asks until `read` accepts the answer, which it gets trimmed and in lower case. Each refusal
    /// is shown with the reason that `read` gives. `quit` is understood at every question.
    pub fn ask<T>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T> {
        loop {
            write!(self.output, "{question} ")?;
            self.output.flush()?;
            let result = match self.answer()?.as_deref() {
                Ok("quit" | "q" | "exit") => bail!(Quit),
                Ok(answer) => read(answer),
                Err(reason) => Err(reason.clone()),
            };
            match result {
                Ok(value) => return Ok(value),
                Err(reason) => self.say(format_args!("Error: {reason}."))?,
            }
        }
    }

    /// The next line, or the reason why it cannot be an answer.
    fn answer(&mut self) -> Result<Result<String, String>> {
        let answer = match self.input.read() {
            Ok(Some(line)) => Ok(line.trim_start_matches('\u{feff}').trim().to_owned()),
            Ok(None) => {
                self.say("")?;
                bail!(Quit);
            }
            Err(fault @ TextFault::LongLine) => Err(fault.to_string()),
            Err(fault) => bail!("cannot read the input: {fault}"),
        };
        if self.echo {
            self.say(shortened(answer.as_deref().unwrap_or_default()).escape_debug())?;
        }
        Ok(answer.map(|answer| answer.to_lowercase()))
    }
}

/// Why `answer` was refused, when `wanted` describes what would do.
pub fn refusal(answer: &str, wanted: impl Display) -> String {
    if answer.is_empty() {
        return format!("type {wanted}");
    }
    format!("'{}' is not {wanted}", shortened(answer).escape_debug())
}

/// Reads a whole number within `range`. An empty answer means `default`, if there is one.
pub fn number(
    answer: &str,
    range: &RangeInclusive<usize>,
    default: Option<usize>,
) -> Result<usize, String> {
    let given = if answer.is_empty() { default } else { answer.parse().ok() };
    given.filter(|number| range.contains(number)).ok_or_else(|| {
        refusal(answer, format_args!("a number from {} to {}", range.start(), range.end()))
    })
}

/// Whether `answer` is `word`, or its beginning.
pub fn abbreviates(answer: &str, word: &str) -> bool {
    !answer.is_empty() && word.to_lowercase().starts_with(answer)
}
