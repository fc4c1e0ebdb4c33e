//! The text protocol, in its UCI and UGI spellings.
//!
//! One thread reads lines, and acts at once only on those that steer a search. All others wait in
//! the [`Inbox`] for the [`Session`], which carries them out in order and does the searching.
//! Where there are no threads, the search gives the reader its turns.

pub mod command;
mod error;
mod go;
pub mod inbox;
mod info;
pub mod input;
pub mod options;
pub mod session;
mod show;
mod values;
mod words;

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use crate::board::Rules;
use crate::engine::{Engine, Wait};
use crate::formats::Conventions;
use crate::system;
use inbox::Inbox;
use session::Session;

/// Speaks the protocol until `quit` or the end of `input`. The first game follows the
/// `conventions`. Only a failure to write, or to start the reading thread, is an error.
pub fn serve(
    engine: Engine,
    conventions: Conventions,
    input: impl Read + Send + 'static,
    print: impl Fn(&str) -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<()> {
    let inbox = Arc::new(Inbox::new(Box::new(print)));
    let shared = Arc::clone(&inbox);
    // The thread is never joined, since nothing can wake it from a read.
    system::spawn("read commands", move || {
        input::feed(BufReader::new(input), &shared);
        shared.close();
    })?;
    run_session(Session::new(engine, conventions, &inbox), &inbox)
}

/// Like [`serve`], on the calling thread alone. `receive` gives the next line that has come, without
/// its line feed. It is called every few hundred nodes of a search, and with [`Wait::ForInput`] when
/// there is nothing to do; `None` then means the end of input. `on_board` hears of each board that is
/// chosen or searched, so that a host can fetch its book.
pub fn serve_polled(
    engine: Engine,
    conventions: Conventions,
    receive: impl Fn(Wait) -> Option<Vec<u8>> + Send + Sync + 'static,
    print: impl Fn(&str) -> io::Result<()> + Send + Sync + 'static,
    on_board: fn(Rules),
) -> io::Result<()> {
    let read = move |inbox: &Inbox, wait| input::poll_commands(&receive, inbox, wait);
    let inbox = Inbox::polled(Box::new(print), read);
    let mut session = Session::new(engine, conventions, &inbox);
    session.on_board = on_board;
    run_session(session, &inbox)
}

/// Carries out the commands in `inbox` until it is closed and empty, or a reply cannot be written.
pub fn run_session(mut session: Session<'_>, inbox: &Inbox) -> io::Result<()> {
    while let Some(line) = inbox.next()? {
        session.handle(line);
    }
    Ok(())
}
