//! Carries out commands, one after another.

use super::command::Command;
use super::error::Error;
use super::go::Work;
use super::inbox::{Inbox, InputLine, LineNumber};
use super::info::{Dialect, InfoWriter};
use super::options::{self, Setting, Settings};
use super::show::{self, json};
use crate::board::{Game, Notation, Position, Rules, SWAP, Turn, perft};
use crate::engine::{Engine, Limits, bench};
use crate::formats::{Conventions, Setup};
use crate::system::files::Choice;

/// All that commands can change. A command that fails changes none of it.
pub struct Session<'a> {
    engine: Engine,
    /// What `review` grades. It has the current rules.
    game: Game,
    /// That of the last handshake.
    dialect: Option<Dialect>,
    settings: Settings,
    /// Their defaults are the values at the start.
    options: Vec<Setting>,
    inbox: &'a Inbox,
    /// Hears of each board that is chosen or searched.
    pub on_board: fn(Rules),
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine, conventions: Conventions, inbox: &'a Inbox) -> Session<'a> {
        let game = Game::new(Position::new(conventions.rules)).under(conventions.swap_rule);
        let settings = Settings::new(engine.options().clone(), conventions);
        Session {
            engine,
            game,
            dialect: None,
            options: settings.options(),
            settings,
            inbox,
            on_board: |_| {},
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
        let (position, notation) = (self.game.position, self.notation());
        let say = |text: &str| self.inbox.say(text);
        match command {
            // The reading thread has dealt with these.
            Command::Nothing | Command::Signal(_) => {}
            Command::Handshake(dialect) => {
                self.dialect = Some(dialect);
                say(&show::handshake(dialect, &self.options));
            }
            Command::NewGame => self.new_game(position.rules()),
            Command::SetOption { name, value } => self.set_option(name, value)?,
            Command::Position { fen, moves } => {
                let mut game = Game::new(self.start(fen)?).under(self.settings.swap_rule);
                game.play_text(notation, moves)?;
                self.game = game;
            }
            Command::Moves(moves) => self.game.play_text(notation, moves)?,
            Command::Go(go) => {
                let work = go.work;
                let (limits, faults) = go.limits(&position, notation);
                self.overlook(is_uci && work == Work::Move, faults)?;
                // The rules have changed since these were named. The result is still owed.
                for misfit in self.engine.options().misfits(position.rules()) {
                    say(&Error::from(misfit).reply());
                }
                (self.on_board)(position.rules());
                match work {
                    Work::Move => self.go(&limits, number),
                    Work::Analysis => self.analyze(&limits, number),
                    Work::Review => self.review(&limits, number)?,
                }
            }
            Command::Perft(depth) => say(&self.perft(depth, number)),
            Command::Query(query) => say(&show::response(query, &position, notation)),
            Command::Display => say(&show::board(&position, notation)),
            Command::Eval => {
                let networks = &self.engine.options().networks;
                networks.ensure_rules(position.rules())?;
                say(&show::evaluation(&position, networks));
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

    fn new_game(&mut self, rules: Rules) {
        self.game = Game::new(Position::new(rules)).under(self.settings.swap_rule);
        self.engine.new_game();
    }

    fn start(&self, fen: Option<&str>) -> Result<Position, Error> {
        let rules = self.game.position.rules();
        let Some(fen) = fen else { return Ok(Position::new(rules)) };
        // A board in any other form of one line will do too.
        Position::from_fen(fen, rules).or_else(|error| match Setup::parse(rules, fen) {
            Ok(Setup { position, moves: None }) => Ok(position),
            _ => Err(error.into()),
        })
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let (mut settings, rules) = (self.settings.clone(), self.game.position.rules());
        settings.rules = rules;
        (options::find(&self.options, name)?.set)(&mut settings, value)?;
        self.engine.set_options(settings.engine.clone())?;
        self.settings = settings;
        if (self.settings.rules, self.settings.swap_rule) != (rules, self.game.swap_rule) {
            self.new_game(self.settings.rules);
            (self.on_board)(self.settings.rules);
        }
        if let Some(effect) = self.settings.effect.take() {
            effect(&mut self.engine);
        }
        Ok(())
    }

    fn go(&mut self, limits: &Limits, number: LineNumber) {
        let (position, notation) = (self.game.position, self.notation());
        let writer = InfoWriter {
            position,
            dialect: self.dialect.unwrap_or(Dialect::Uci),
            notation,
            numbers_lines: self.engine.options().multi_pv.get() > 1,
            proof: limits.solve,
        };
        let (turn, decision) = self.inbox.run(number, limits, |control| {
            self.engine
                .take_turn(&self.game, limits, control, |it| self.inbox.say(&writer.report(it)))
        });
        let missing_mate = limits.mate.and_then(|it| writer.missing_mate(&decision.report, it));
        for news in writer.unfinished_proof(&decision.report).into_iter().chain(missing_mate) {
            // Front ends take the last `info` line for the result, so that one keeps its usual form.
            self.inbox.say(&format!("{news}\n{}", writer.report(&decision.report)));
        }
        let best_move = match turn {
            Some(Turn::Drop(column)) => notation.column(column),
            Some(Turn::Swap) => SWAP.into(),
            None => "none".into(),
        };
        self.inbox.say(&match decision.expected_reply().filter(|_| self.settings.ponder) {
            Some(reply) => format!("bestmove {best_move} ponder {}", notation.column(reply)),
            None => format!("bestmove {best_move}"),
        });
    }

    fn analyze(&mut self, limits: &Limits, number: LineNumber) {
        let analysis = self.inbox.run(number, limits, |control| {
            let on_progress = |it: &_| self.inbox.say(&format!("info analysis {}", json(it)));
            self.engine.analyze(&self.game.position, limits, control, on_progress)
        });
        self.inbox.say(&format!("analysis {}", json(&analysis)));
    }

    fn review(&mut self, limits: &Limits, number: LineNumber) -> Result<(), Error> {
        let review = self.inbox.run(number, limits, |control| {
            let on_move = |it: &_| self.inbox.say(&format!("info review {}", json(it)));
            self.engine.review_game(&self.game, limits, control, on_move)
        })?;
        self.inbox.say(&format!("review {}", json(&review)));
        Ok(())
    }

    fn perft(&self, depth: usize, number: LineNumber) -> String {
        let counts = self.inbox.run(number, &Limits::default(), |control| {
            perft(&self.game.position, depth, &|| control.is_stopped())
        });
        counts.map_or("info string perft stopped".into(), |it| it.written(self.notation()))
    }

    fn bench(&self, number: LineNumber) -> Result<String, Error> {
        Ok(match self.inbox.run(number, &Limits::default(), bench)? {
            Some(effort) => format!("{} nodes {} nps", effort.nodes, effort.nodes_per_second()),
            None => "info string bench stopped".into(),
        })
    }

    fn notation(&self) -> Notation {
        self.settings.notation.unwrap_or(match self.dialect {
            None | Some(Dialect::Uci) => Notation::for_rules(self.game.position.rules()),
            Some(Dialect::Ugi) => Notation::Letters,
        })
    }
}
