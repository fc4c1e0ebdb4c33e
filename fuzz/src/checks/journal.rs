//! The arena's journals, from the reader through the tally to every form of report.

use std::fs;
use std::path::Path;

use fourfold::system::files::Create;
use fourfold::{Conventions, Setup};
use serde_json::Value;

use super::assert_clear_error;
use fourfold::arena::config::Shard;
use fourfold::arena::game::GameRecord;
use fourfold::arena::journal::{Header, Journal, Writer, is_journal};
use fourfold::arena::report::{Page, Summary, move_list, pgn, status_line};
use fourfold::arena::tournament::{CheckedGame, Tally};

const DATA_START: &str = r#"<script id="data" type="application/json">"#;

/// A journal that is accepted.
struct Contents {
    header: Header,
    games: Vec<GameRecord>,
    /// The lines that were whole.
    text: String,
    is_torn: bool,
}

/// A journal that is accepted adds up, gives safe reports, and can be resumed.
pub fn check(data: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let path = folder.path().join("journal");
    fs::write(&path, data).expect("a file can be written");
    let Ok(contents) = read(&path).map_err(assert_clear_error) else { return false };
    assert!(is_journal(&path));
    check_reports(&contents);
    check_exports(&contents);
    check_resuming(&path, contents);
    true
}

fn read(path: &Path) -> anyhow::Result<Contents> {
    let mut journal = Journal::open(path)?;
    let (header, mut text) = (journal.header.clone(), journal.header_line.clone());
    let (mut tally, mut games) = (Tally::new(&header.tournament), Vec::new());
    let torn = journal.read_games(|game, line| {
        text.extend([line, "\n"]);
        let before = tally.games();
        tally.add(game).inspect_err(|_| assert_eq!(tally.games(), before))?;
        games.push(game.clone());
        Ok(())
    })?;
    Ok(Contents { header, games, text, is_torn: torn.is_some() })
}

fn summarize<'a>(header: &Header, games: impl Iterator<Item = &'a GameRecord>) -> Summary {
    let mut tally = Tally::new(&header.tournament);
    games.for_each(|game| drop(tally.add(game).expect("a game counts in any order")));
    assert!(!status_line(&tally).contains(char::is_control));
    Summary::new(&tally, header.tournament.game_count(Shard::WHOLE))
}

fn checked<'a>(header: &Header, games: &'a [GameRecord]) -> Vec<CheckedGame<'a>> {
    let mut tally = Tally::new(&header.tournament);
    games.iter().map(|game| tally.add(game).expect("the game has counted before")).collect()
}

fn check_reports(Contents { header, games, .. }: &Contents) {
    let summary = summarize(header, games.iter());
    let text = summary.to_string();
    assert!(text.lines().all(|line| !line.contains(char::is_control)), "{text:?}");
    assert_eq!(summarize(header, games.iter().rev()).to_string(), text);
    check_figures(&summary, games.len() as u64);

    let (mut page, mut html) = (Page::new(header.tournament.rules), Vec::new());
    page.add_run(header);
    for game in checked(header, games) {
        page.add(&game).expect("a game that counts can be shown");
    }
    page.write(&summary, &mut html).expect("memory is writable");
    let html = String::from_utf8(html).expect("the page is UTF-8");
    // Were there any markup in the data, what comes before it would not be whole JSON.
    let data = html.split_once(DATA_START).and_then(|(_, rest)| rest.split('<').next());
    let data: Value = serde_json::from_str(data.expect("the page has data")).expect("it is JSON");
    assert_eq!(data["games"].as_array().map(Vec::len), Some(games.len()));
    for (index, player) in summary.players.iter().enumerate() {
        assert_eq!(data["summary"]["players"][index]["name"], player.name);
    }
}

/// No name adds a line to an export.
fn check_exports(Contents { header, games, .. }: &Contents) {
    for checked in checked(header, games) {
        let line = move_list(&checked);
        let (moves, _) = line.split_once(" # ").expect("a comment follows the moves");
        let mut conventions = Conventions::from(header.tournament.rules);
        conventions.swap_rule = header.tournament.swap;
        let setup = Setup::parse(conventions, moves).expect("they are legal");
        assert!(setup.position == checked.history.position && line.lines().count() == 1);
        assert_eq!(pgn(&checked, header.started).matches("\n\n").count(), 2);
    }
}

fn check_figures(summary: &Summary, games: u64) {
    let scores = || summary.players.iter().map(|player| player.score);
    assert!(summary.games == games && games <= summary.scheduled_games);
    assert_eq!(summary.endings.values().sum::<u64>(), games);
    assert_eq!(scores().map(|score| score.games()).sum::<u64>(), 2 * games);
    assert_eq!(scores().map(|it| it.wins).sum::<u64>(), scores().map(|it| it.losses).sum::<u64>());

    let ratings = summary.players.iter().map(|player| player.rating);
    let gaps = summary.matches.iter().flat_map(|it| [it.comparison.elo, it.comparison.nelo]);
    let estimates = ratings.chain(gaps).flatten().flat_map(|it| [Some(it.value), it.error]);
    let sprt = summary.sprt.iter().flat_map(|it| [it.llr, Some(it.bounds[0]), Some(it.bounds[1])]);
    assert!(estimates.chain(sprt).flatten().all(f64::is_finite), "{summary}");
}

/// Mends the file as `arena resume` does, and then writes it anew. Neither may change a game.
fn check_resuming(path: &Path, Contents { header, games, text, .. }: Contents) {
    let assert_same_games = || {
        let reread = read(path).expect("a journal that the arena wrote opens");
        assert!(!reread.is_torn);
        assert_eq!(format!("{:?}", reread.games), format!("{games:?}"));
    };
    let writer = Writer::lock(path, Create::Never).and_then(|writer| writer.repair(&text));
    drop(writer.expect("the journal is writable"));
    assert_same_games();

    let mut writer = Writer::create(path, &header, true).expect("the journal is writable");
    games.iter().for_each(|game| writer.append(game).expect("the journal is writable"));
    assert_same_games();
}
