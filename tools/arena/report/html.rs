//! Results as one web page that needs no other file.
//!
//! Engines' text reaches the page only inside one block of JSON, and the script shows it only
//! through text nodes.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::Rules;
use serde::Serialize;
use serde_json::json;

use super::Summary;
use crate::arena::engine::Evaluation;
use crate::arena::game::GameRecord;
use crate::arena::journal::{Build, Entrant, Header, Timestamp};
use crate::arena::tournament::CheckedGame;

const DATA_MARK: &str = "/*DATA*/";

/// Collects runs and games for the page.
pub struct Page {
    rules: Rules,
    setup: Setup,
    /// The JSON of each game, followed by a comma.
    games: String,
}

/// What the headers of the runs say.
#[derive(Default, Serialize)]
struct Setup {
    starts: BTreeSet<Option<Timestamp>>,
    engines: Vec<EngineSetup>,
}

#[derive(Serialize)]
struct EngineSetup {
    name: String,
    keys: Vec<(String, String)>,
    builds: Vec<Build>,
}

impl Page {
    pub fn new(rules: Rules) -> Page {
        Page { rules, setup: Setup::default(), games: String::new() }
    }

    pub fn add_run(&mut self, header: &Header) {
        self.setup.starts.insert(header.started);
        let engines = &mut self.setup.engines;
        for Entrant { config, build } in header.entrants() {
            let place = engines.iter().position(|it| it.name == config.name).unwrap_or_else(|| {
                let (name, keys) = (config.name.clone(), config.keys());
                engines.push(EngineSetup { name, keys, builds: Vec::new() });
                engines.len() - 1
            });
            let builds = &mut engines[place].builds;
            builds.extend(build.filter(|build| !builds.contains(build)).cloned());
        }
    }

    pub fn add(&mut self, CheckedGame { record, history, .. }: &CheckedGame) -> anyhow::Result<()> {
        let GameRecord { round, first, second, result, reason, fault, moves, .. } = record;
        let opening = &history.moves[..history.moves.len() - moves.len()];
        let opening: Vec<usize> = opening.iter().map(|column| column.number()).collect();
        let moves = moves.iter().map(|played| {
            let score = played.info.score.map(|score| match score {
                Evaluation::Cp(points) => json!(points),
                Evaluation::Mate(moves) => json!(format!("{moves}")),
            });
            json!([played.column, played.ms, score, played.info.depth, played.info.bound])
        });
        let (moves, packed) = (moves.collect::<Vec<_>>(), history.packed());
        let line = history.position.winning_cells().map(|cell| [cell.column.index(), cell.row]);
        let line: Vec<_> = line.collect();
        let game =
            json!([round, first, second, result, reason, fault, opening, moves, packed, line]);
        self.games += &script_safe(&game)?;
        self.games.push(',');
        Ok(())
    }

    pub fn write(&self, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
        let script = [
            include_str!("page/common.js"),
            include_str!("page/results.js"),
            include_str!("page/setup.js"),
            include_str!("page/score-graph.js"),
            include_str!("page/winning-line.js"),
            include_str!("page/copy.js"),
            // Last, since it shows a position at once, and the others listen for that.
            include_str!("page/games.js"),
        ];
        let page = include_str!("page/page.html")
            .replace("/*STYLE*/", include_str!("page/page.css"))
            .replace("/*SCRIPT*/", &script.join("\n"));
        let (before, after) =
            page.split_once(DATA_MARK).expect("the template has a place for data");
        let (line, setup) = (script_safe(&summary.line_name)?, script_safe(&self.setup)?);
        let (width, height, summary) =
            (self.rules.width(), self.rules.height(), script_safe(summary)?);
        let games = self.games.trim_end_matches(',');
        write!(
            out,
            r#"{before}{{"width":{width},"height":{height},"line":{line},"setup":{setup},"summary":{summary},"games":[{games}]}}{after}"#
        )
    }
}

/// JSON that cannot end the script element around it.
fn script_safe(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
