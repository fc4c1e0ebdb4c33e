//! `arena report`: the results in one journal, in the shards of a tournament, or in a pool of runs.

use std::path::PathBuf;

use ahash::AHashMap;
use anyhow::{Context, bail, ensure};

use super::{Status, console, read_games};
use crate::arena::config::Shard;
use crate::arena::journal::{Pool, is_journal, open_shards};
use crate::arena::report::{Page, Summary};
use crate::arena::stats::Conclusion;
use crate::arena::tournament::{Scoreboard, Tally};
use crate::system::files::write_atomically;

const EXAMPLES: &str = "\
Examples:
  arena report run.jsonl
  arena report shard-*.jsonl --json
  arena report shard-*.jsonl --verdict
  arena report --pool monday.jsonl tuesday.jsonl
  arena report run.jsonl --html report.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that `arena run --out` wrote
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
    /// Rate separate runs together, whatever their seeds and players
    #[arg(long)]
    pool: bool,
    /// Print only the state of the SPRT: h0, h1, inconclusive, or running with exit code 1
    #[arg(long, conflicts_with_all = ["pool", "json", "html"])]
    verdict: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write a self-contained web page that also replays every game
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if let Some(path) = &args.html {
        let advice = "--html takes the name of the page to write";
        ensure!(!is_journal(path), "{} is a journal: {advice}", path.display());
    }
    let (summary, page) = if args.pool { pool(args)? } else { merge(args)? };
    match args.html.as_ref().zip(page) {
        Some((path, page)) => write_atomically(path, |file| page.write(&summary, file))
            .or_else(console::excuse_closed_pipe)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None if args.verdict => return print_verdict(&summary),
        None => console::print_summary(&summary, args.json)?,
    }
    Ok(Status::Success)
}

fn merge(args: &Args) -> anyhow::Result<(Summary, Option<Page>)> {
    let mut journals = open_shards(&args.journals)?;
    let header = journals.first().context("give a journal")?.header.clone();
    let mut tally = Tally::new(&header.tournament);
    let mut page = args.html.as_ref().map(|_| Page::new(header.tournament.rules));
    for journal in &mut journals {
        page.iter_mut().for_each(|page| page.add_run(&journal.header));
        read_games(journal, |game| {
            let checked = tally.add(game)?;
            page.iter_mut().try_for_each(|page| page.add(&checked))
        })?;
        let path = journal.path().display();
        for (ours, theirs) in header.entrants().zip(journal.header.entrants()) {
            let name = &ours.config.name;
            if ours.build != theirs.build {
                console::warn(format!("{path}: {name} is another build than in the first shard"));
            } else if ours.config.dir != theirs.config.dir {
                console::warn(format!("{path}: {name} has another dir than in the first shard"));
            }
        }
    }

    let mut summary = Summary::new(&tally, header.tournament.game_count(Shard::WHOLE));
    let (given, shards) = (journals.len(), header.shard.count());
    if given < shards as usize {
        summary.warnings.push(format!("these are only {given} of {shards} shards"));
    }
    Ok((summary, page))
}

fn pool(args: &Args) -> anyhow::Result<(Summary, Option<Page>)> {
    let Pool { engines, mut runs, warnings } = Pool::open(&args.journals)?;
    let rules = runs.first().context("give a journal")?.0.header.tournament.rules;
    let pairings = runs.iter().flat_map(|(journal, places)| {
        journal.header.tournament.pairings().map(|pairing| pairing.map(|player| places[player]))
    });
    let mut scoreboard = Scoreboard::new(rules, &engines, pairings);
    let mut page = args.html.as_ref().map(|_| Page::new(rules));
    let mut scheduled_games = 0;
    // The first game, with its times, tells a copy of a journal from a repeat of its run.
    let mut beginnings = AHashMap::new();
    for (journal, places) in &mut runs {
        let header = journal.header.clone();
        let (mut tally, mut first_game) = (Tally::new(&header.tournament), None);
        page.iter_mut().for_each(|page| page.add_run(&header));
        read_games(journal, |game| {
            let mut checked = tally.add(game)?;
            checked.players = checked.players.map(|player| places[player]);
            scoreboard.add(&checked);
            first_game.get_or_insert_with(|| format!("{game:?}"));
            page.iter_mut().try_for_each(|page| page.add(&checked))
        })?;
        let path = journal.path().display().to_string();
        let beginning = first_game.map(|game| (header.started, header.tournament.seed, game));
        if let Some(twin) = beginning.and_then(|it| beginnings.insert(it, path.clone())) {
            bail!("{twin} and {path} are copies of one journal, whose games would count twice");
        }
        scheduled_games += header.tournament.game_count(header.shard);
    }

    let mut summary = Summary::of_pool(&scoreboard, scheduled_games);
    summary.rules = runs[0].0.header.tournament.game();
    summary.warnings.extend(warnings);
    Ok((summary, page))
}

fn print_verdict(summary: &Summary) -> anyhow::Result<Status> {
    let sprt = summary.sprt.as_ref().context("--verdict needs a run that was given --sprt")?;
    let (verdict, status) = match sprt.conclusion {
        Conclusion::H0 => ("h0", Status::Success),
        Conclusion::H1 => ("h1", Status::Success),
        Conclusion::Inconclusive if summary.games < summary.scheduled_games => {
            ("running", Status::Unmet)
        }
        Conclusion::Inconclusive => ("inconclusive", Status::Success),
    };
    console::print(format_args!("{verdict}\n")).map(|()| status)
}
