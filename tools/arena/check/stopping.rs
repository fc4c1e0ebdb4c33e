//! Probes of what an engine hears while it searches.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::Subject;

const RAPID_SEARCHES: usize = 20;

pub fn stop(subject: &mut Subject) -> Result<()> {
    if !start_endless_search(subject)? {
        return Ok(());
    }
    let asked = Instant::now();
    subject.engine.send("stop")?;
    let answer = subject.legal_answer(|_| ())?;
    subject.require_prompt(asked, &answer)
}

pub fn isready(subject: &mut Subject) -> Result<()> {
    if !start_endless_search(subject)? {
        return Ok(());
    }
    let asked = Instant::now();
    let mut answered = false;
    subject.engine.send("isready")?;
    let ready =
        subject.engine.expect("readyok", |line| answered |= line.after("bestmove").is_some())?;
    subject.require_prompt(asked, &ready)?;
    ensure!(!answered, "isready ended the search");
    subject.forbid_answer("after isready, without a stop")
}

pub fn idle_stop(subject: &mut Subject) -> Result<()> {
    subject.in_position("stop")?;
    subject.forbid_answer("without a go")?;
    subject.shallow_search().map(drop)
}

pub fn rapid_stop(subject: &mut Subject) -> Result<()> {
    for _ in 0..RAPID_SEARCHES {
        subject.in_position("go infinite\nstop")?;
        subject.legal_answer(|_| ())?;
    }
    subject.forbid_answer("after every go had its answer")
}

pub fn quit(subject: &mut Subject) -> Result<()> {
    subject.in_position("go infinite\nquit")?;
    require_clean_exit(subject, "quit")
}

pub fn end_of_input(subject: &mut Subject) -> Result<()> {
    subject.in_position("go infinite")?;
    subject.engine.close_input();
    require_clean_exit(subject, "the end of its input")
}

/// Whether the search is running. UGI lets an engine end one that it can take no further.
fn start_endless_search(subject: &mut Subject) -> Result<bool> {
    subject.in_position("go infinite")?;
    if subject.speaks_ugi() {
        return Ok(subject.early_answer()?.is_none());
    }
    subject.forbid_answer("under go infinite, before stop").map(|()| true)
}

fn require_clean_exit(subject: &mut Subject, cause: &str) -> Result<()> {
    match subject.engine.await_exit().status {
        Some(status) if status.success() => Ok(()),
        Some(status) => bail!("ended with {status} after {cause}"),
        None => bail!("still running after {cause}, and had to be killed"),
    }
}
