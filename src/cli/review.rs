//! `fourfold review`: grades each move of a game, or of the games in files.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::commentary::Commentator;
use super::standings::Standings;
use super::{Common, FileArgs, LimitArgs, Output, Status, input};
use crate::board::{Game, Notation};
use crate::engine::{Control, Engine, Limits, Options, Proof, Review};
use crate::formats::{Conventions, ReadError, Record, ScoreColumn};

const EXAMPLES: &str = "\
Examples:
  fourfold review 4453622
  fourfold review '1. d1 d2 2. e1 e2 3. c1' --json
  fourfold review '7/7/7/7/3y3/2yrr2 r moves 622'
  fourfold review --size 9x7 --movetime 500 5546637
  fourfold review positions/7x6/end-easy.txt

--nodes and --movetime hold for each move. With neither, a standard game is
solved with the book, and any other gets 200 ms a move.";

const NO_MOVES: &str = "a board has no moves to review: give the moves of the game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One game, as its moves or 'FEN moves MOVES'; or files of games; - is stdin
    #[arg(value_name = "MOVES|FILE", default_value = input::STDIN)]
    games: Vec<PathBuf>,
    /// Solve every move on any board, however long that takes
    #[arg(long, conflicts_with_all = ["nodes", "movetime"])]
    exact: bool,
    /// Print only the summary for each player, which otherwise ends the text of several games
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    reading: FileArgs,
}

#[derive(Serialize)]
struct Reviewed {
    game: String,
    #[serde(flatten)]
    review: Review,
    #[serde(skip)]
    notation: Notation,
}

impl fmt::Display for Reviewed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = &|it| self.notation.packable(self.review.start.rules()).column(it);
        let commentator = Commentator { players: ["First", "Second"], column };
        writeln!(f, "Game: {}\n\n{}", self.game, commentator.review(&self.review))
    }
}

struct Reviewer {
    engine: Engine,
    limits: Limits,
    notation: Notation,
    output: Output,
    standings: Standings,
    shows_games: bool,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { games, exact, summary, limits, reading } = args;
    let conventions = reading.board.over(common.conventions()?)?;
    let given = game_among(&games, conventions)?;
    let rules = given.as_ref().map_or(conventions.rules, |game| game.position.rules());
    common.engine_options().ensure_rules(rules)?;
    let mut reviewer = Reviewer {
        engine: Engine::new(common.engine_options())?,
        limits: Limits { solve: exact.then_some(Proof::Strong), ..limits.limits() },
        notation: common.notation(),
        output: Output::new(common.json),
        standings: Standings::default(),
        shows_games: !summary,
    };
    if reviewer.limits.nodes.is_none() && !exact {
        // Otherwise the wait for memory would take the time of the first move that is graded.
        reviewer.engine.wipe_tables();
    }
    if let Some(game) = given {
        reviewer.print(&game, &[None, None])?;
        return reviewer.finish(Status::Success, common.json);
    }
    let input = input::Input::new(common, &reading)?;
    let mut status = Status::Success;
    for file in &games {
        for record in input.records(file, ScoreColumn::Ignored) {
            match record.and_then(|record| usable(record, file, reviewer.engine.options())) {
                Ok(record) => {
                    if let Err(error) = reviewer.print(&record.game, &record.players) {
                        return status.cut_short_by(error);
                    }
                }
                Err(error) => status = status.max(input::complain(&reviewer.output, &error)),
            }
        }
    }
    reviewer.finish(status, common.json)
}

impl Reviewer {
    fn print(&mut self, game: &Game, names: &[Option<String>; 2]) -> anyhow::Result<()> {
        // A game's review must not depend on the games before it.
        self.engine.new_game();
        let spinner = Output::with_spinner(false);
        let review = self.engine.review_game(game, &self.limits, &Control::new(), |_| {})?;
        drop(spinner);
        self.standings.add(&review, names);
        if !self.shows_games {
            return Ok(());
        }
        let game = game.written(self.notation);
        self.output.result(&Reviewed { game, review, notation: self.notation })
    }

    /// Each line of JSON is a review, so the summary joins them only as text.
    fn finish(&self, status: Status, is_json: bool) -> anyhow::Result<Status> {
        if self.shows_games && (is_json || self.standings.games < 2) {
            return Ok(status);
        }
        let gap = if self.shows_games { self.output.heading("") } else { Ok(()) };
        status.after(gap.and_then(|()| self.output.result(&self.standings)))
    }
}

/// The game that `arguments` spell out, unless they name files.
fn game_among(arguments: &[PathBuf], conventions: Conventions) -> anyhow::Result<Option<Game>> {
    let is_file = |path: &Path| path == input::STDIN || (path.exists() && !path.is_dir());
    let parse = |path: &Path| Game::parse(conventions, &path.to_string_lossy());
    let [only] = arguments else {
        let has_moves = arguments.iter().any(|it| !is_file(it) && parse(it).is_ok());
        ensure!(!has_moves, "give one game, in quotes if it has spaces, or else only files");
        return Ok(None);
    };
    if is_file(only) {
        return Ok(None);
    }
    let game = parse(only).context("the argument is neither a file nor a game")?;
    ensure!(game.start.ply() == 0 || !game.moves.is_empty(), NO_MOVES);
    Ok(Some(game))
}

fn usable(record: Record, file: &Path, options: &Options) -> Result<Record, ReadError> {
    let unusable = |cause| input::unusable(&input::name(file), &record, cause);
    options
        .ensure_rules(record.game.start.rules())
        .map_err(|misfit| unusable(misfit.to_string()))?;
    let has_moves = record.setup.moves.is_some() || !record.game.moves.is_empty();
    if has_moves { Ok(record) } else { Err(unusable(NO_MOVES.to_owned())) }
}
