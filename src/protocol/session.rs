//! Carries out commands, one after another.

use super::command::Command;
use super::error::Error;
use super::go::Work;
use super::history::History;
use super::inbox::{Inbox, InputLine, LineNumber};
use super::info::{Dialect, InfoWriter};
use super::options::{Setting, Settings};
use super::show;
use crate::board::{Notation, Position, perft};
use crate::engine::{Engine, Limits, bench};
use crate::formats::{Conventions, Setup};
use crate::system::files::Choice;

/// All that commands can change. A command that fails changes none of it.
pub struct Session<'a> {
    engine: Engine,
    history: History,
    /// That of the last handshake.
    dialect: Option<Dialect>,
    settings: Settings,
    /// The handshake's `option` lines, whose defaults are the values at the start.
    announced: String,
    inbox: &'a Inbox,
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine, conventions: Conventions, inbox: &'a Inbox) -> Session<'a> {
        let position = Position::new(conventions.rules);
        let notation = conventions.zero_based.then_some(Notation::ZeroBased);
        let settings = Settings::new(engine.options(), notation);
        let announced = Setting::announce_all(engine.options(), position.rules(), &settings);
        Session {
            engine,
            history: History::new(position),
            dialect: None,
            settings,
            announced,
            inbox,
        }
    }

    pub fn handle(&mut self, line: InputLine) {
        let text = line.content.map_err(Error::from);
        if let Err(error) = text.and_then(|it| self.execute(&it, line.number)) {
            self.inbox.say(&error.reply());
        }
    }

    fn execute(&mut self, line: &str, number: LineNumber) -> Result<(), Error> {
        let (command, excess) = Command::parse(line)?;
        // A program that speaks UCI expects unknown words to be skipped, and waits for its replies.
        let is_uci = self.dialect.is_some() || matches!(command, Command::Handshake(_));
        self.overlook(is_uci, excess)?;
        let say = |text: &str| self.inbox.say(text);
        match command {
            // The reading thread has dealt with these.
            Command::Nothing | Command::Signal(_) => {}
            Command::Handshake(dialect) => {
                self.dialect = Some(dialect);
                say(&show::handshake(dialect, &self.announced));
            }
            Command::NewGame => self.new_game(Position::new(self.history.position.rules())),
            Command::SetOption { name, value } => self.set_option(Setting::named(name)?, value)?,
            Command::Position { fen, moves } => {
                self.history = History::new(self.setup(fen)?).with_moves(self.notation(), moves)?
            }
            Command::Moves(moves) => {
                self.history = self.history.with_moves(self.notation(), moves)?
            }
            Command::Go(go) => {
                let work = go.work;
                let (limits, faults) = go.limits(&self.history.position, self.notation());
                self.overlook(is_uci && work == Work::Move, faults)?;
                // The rules have changed since these were named. The result is still owed.
                for misfit in self.engine.options().misfits(self.history.position.rules()) {
                    say(&Error::from(misfit).reply());
                }
                match work {
                    Work::Move => self.go(&limits, number),
                    Work::Analysis => self.analyze(&limits, number),
                    Work::Review => self.review(&limits, number)?,
                }
            }
            Command::Perft(depth) => say(&self.perft(depth, number)),
            Command::Query(query) => {
                say(&show::response(query, &self.history.position, self.notation()))
            }
            Command::Display => say(&show::board(&self.history.position, self.notation())),
            Command::Eval => {
                let networks = &self.engine.options().networks;
                networks.ensure_rules(self.history.position.rules())?;
                say(&show::evaluation(&self.history.position, networks));
            }
            Command::Bench => say(&self.bench(number)?),
            Command::Help => say(show::HELP),
        }
        Ok(())
    }

    /// Warns of each of `faults` if the line is to be carried out regardless, and otherwise fails with
    /// the first.
    fn overlook(
        &self,
        is_lenient: bool,
        faults: impl IntoIterator<Item = Error>,
    ) -> Result<(), Error> {
        for fault in faults {
            if !is_lenient {
                return Err(fault);
            }
            self.inbox.say(&fault.warning());
        }
        Ok(())
    }

    fn new_game(&mut self, position: Position) {
        self.history = History::new(position);
        self.engine.new_game();
    }

    fn setup(&self, fen: Option<&str>) -> Result<Position, Error> {
        let rules = self.history.position.rules();
        let Some(fen) = fen else { return Ok(Position::new(rules)) };
        // A board in any other form of one line will do too.
        Position::from_fen(fen, rules).or_else(|error| match Setup::parse(rules, fen) {
            Ok(Setup { position, moves: None }) => Ok(position),
            _ => Err(error.into()),
        })
    }

    fn set_option(&mut self, setting: Setting, value: &str) -> Result<(), Error> {
        let (mut options, mut settings) = (self.engine.options().clone(), self.settings.clone());
        let mut rules = self.history.position.rules();
        setting.set(value, &mut options, &mut rules, &mut settings)?;
        let is_unchanged = options == *self.engine.options();
        self.engine.set_options(options)?;
        if rules != self.history.position.rules() {
            self.new_game(Position::new(rules));
        }
        self.settings = settings;
        // These two have an effect even when they repeat the current value.
        match setting {
            Setting::Hash if is_unchanged => self.engine.wipe_tables(),
            Setting::ClearHash => self.engine.wipe_tables(),
            Setting::Seed => self.engine.reseed(),
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, limits: &Limits, number: LineNumber) {
        let (inbox, notation) = (self.inbox, self.notation());
        let writer = InfoWriter {
            position: self.history.position,
            dialect: self.dialect.unwrap_or(Dialect::Uci),
            notation,
            numbers_lines: self.engine.options().multi_pv.get() > 1,
            proof: limits.solve,
        };
        let decision = inbox.run(number, limits, |control| {
            self.engine
                .search(&self.history.position, limits, control, |it| inbox.say(&writer.report(it)))
        });
        let missing_mate = limits.mate.and_then(|it| writer.missing_mate(&decision.report, it));
        for news in writer.unfinished_proof(&decision.report).into_iter().chain(missing_mate) {
            // Front ends take the last `info` line for the result, so that one keeps its usual form.
            inbox.say(&format!("{news}\n{}", writer.report(&decision.report)));
        }
        let best_move = decision.best_move.map_or("none".into(), |column| notation.column(column));
        inbox.say(&match decision.expected_reply().filter(|_| self.settings.ponder) {
            Some(reply) => format!("bestmove {best_move} ponder {}", notation.column(reply)),
            None => format!("bestmove {best_move}"),
        });
    }

    fn analyze(&mut self, limits: &Limits, number: LineNumber) {
        let (inbox, position) = (self.inbox, self.history.position);
        let analysis = inbox.run(number, limits, |control| {
            let on_progress = |it: &_| inbox.say(&show::json("info analysis", it));
            self.engine.analyze(&position, limits, control, on_progress)
        });
        inbox.say(&show::json("analysis", &analysis));
    }

    fn review(&mut self, limits: &Limits, number: LineNumber) -> Result<(), Error> {
        let (inbox, History { start, moves, .. }) = (self.inbox, &self.history);
        let review = inbox.run(number, limits, |control| {
            let on_move = |it: &_| inbox.say(&show::json("info review", it));
            self.engine.review(start, moves, limits, control, on_move)
        })?;
        inbox.say(&show::json("review", &review));
        Ok(())
    }

    fn perft(&self, depth: usize, number: LineNumber) -> String {
        let counts = self.inbox.run(number, &Limits::default(), |control| {
            perft(&self.history.position, depth, &|| control.is_stopped())
        });
        counts.map_or("info string perft stopped".into(), |it| show::perft(&it, self.notation()))
    }

    fn bench(&self, number: LineNumber) -> Result<String, Error> {
        Ok(match self.inbox.run(number, &Limits::default(), bench)? {
            Some(effort) => format!("{} nodes {} nps", effort.nodes, effort.nodes_per_second()),
            None => "info string bench stopped".into(),
        })
    }

    fn notation(&self) -> Notation {
        self.settings.notation.unwrap_or(match self.dialect {
            None | Some(Dialect::Uci) => Notation::for_rules(self.history.position.rules()),
            Some(Dialect::Ugi) => Notation::Letters,
        })
    }
}
