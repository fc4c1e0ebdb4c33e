//! Drives a real session for fuzzing, without searches, large tables or files.

use std::sync::mpsc;

use fourfold::engine::Budget;
use fourfold::protocol::command::Command;
use fourfold::protocol::inbox::{Inbox, InputLine, LineNumber};
use fourfold::protocol::input::read_lines;
use fourfold::protocol::options::{self, Setting, Settings};
use fourfold::protocol::session::Session;
use fourfold::{Control, Engine, HashSize, Limits, Notation, Options, Position, Rules};

/// One line of input, and what came of it.
pub struct Exchange {
    /// The line, unless it is too long or not UTF-8.
    pub line: Option<String>,
    /// What the session answered.
    pub replies: Vec<String>,
    /// What `d` shows afterwards.
    pub board: String,
}

/// Gives a new session each line of `input` that is cheap and harmless. The others get no reply.
pub fn dry_run(input: &[u8]) -> Vec<Exchange> {
    let (sender, said) = mpsc::channel();
    let print = move |text: &str| sender.send(text.to_owned()).map_err(std::io::Error::other);
    let inbox = Inbox::new(Box::new(print));
    let mut smallest = Options::default();
    smallest.hash = HashSize::MIN;
    let engine = Engine::new(smallest).expect("1 MiB can be had");
    let options = Settings::new(engine.options().clone(), Rules::STANDARD.into()).options();
    let mut session = Session::new(engine, Rules::STANDARD.into(), &inbox);
    let mut ask = |content| -> Vec<String> {
        session.handle(InputLine { number: LineNumber::default(), content });
        said.try_iter().collect()
    };

    let mut exchanges = Vec::new();
    for content in read_lines(input) {
        let line = content.as_deref().ok().map(str::to_owned);
        let is_safe = line
            .as_deref()
            .is_none_or(|it| Command::parse(it).map_or(true, |it| is_harmless(&it.0, &options)));
        let replies = if is_safe { ask(content) } else { Vec::new() };
        let board = ask(Ok("d".into())).concat();
        exchanges.push(Exchange { line, replies, board });
    }
    exchanges
}

/// If `line` is a `go`: its limits in `position`, or the reply that refuses them. The
/// deadlines are worked out too, but no search starts.
pub fn go_limits(line: &str, position: &Position) -> Option<Result<Limits, String>> {
    let Ok((Command::Go(go), _)) = Command::parse(line) else { return None };
    let (limits, faults) = go.limits(position, Notation::Digits);
    Budget::start(&limits, &Control::new(), position, Options::default().move_overhead).is_spent();
    Some(faults.first().map_or(Ok(limits), |fault| Err(fault.reply())))
}

fn is_harmless(command: &Command<'_>, options: &[Setting]) -> bool {
    match *command {
        Command::Go(_) | Command::Bench => false,
        Command::Perft(depth) => depth <= 2,
        Command::SetOption { name, value } => match options::find(options, name) {
            Ok(Setting { name: "Hash", .. }) => value.parse::<HashSize>().is_err(),
            Ok(Setting { name: "Size", .. }) | Err(_) => true,
            // Any other string may name a file, so it is never set.
            Ok(option) => !option.announced.starts_with("string") || value.is_empty(),
        },
        _ => true,
    }
}
