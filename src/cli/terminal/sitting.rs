//! The game loop: turns, results and the running score.

use std::io;

use super::action::{Action, read_level_change};
use super::computer::Computer;
use super::console::{Console, Leave, refusal};
use super::draw::Painter;
use super::game::Game;
use super::lines::winning_lines;
use super::seat::Opponent;
use crate::board::{Column, Outcome, Player};
use crate::cli::commentary::{Commentator, prospect};
use crate::engine::Level;

/// A series of games between the same players.
pub struct Sitting<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub painter: Painter,
    pub computer: Computer,
    /// For each side, how the computer plays it; `None` for a person.
    pub players: [Option<Opponent>; 2],
}

/// What follows a game.
enum Next {
    NewGame,
    Resume(Game),
    Leave,
}

/// An answer after a game. All but `Next` bring the question back.
enum Afterwards {
    Next(Next),
    Review,
    Level(Level),
}

impl Sitting<'_, '_> {
    /// Plays games from `start` until the player has had enough.
    pub fn play(&mut self, start: &Game) -> Result<(), Leave> {
        self.introduce_players()?;
        let mut outcomes = Vec::new();
        let mut game = start.clone();
        self.computer.new_game()?;
        loop {
            let outcome = self.play_to_end(&mut game);
            // Also when the player leaves part-way, so that `--position` can resume the game.
            self.show_moves(&game)?;
            outcomes.push(outcome?);
            self.show_score(&outcomes)?;
            match self.ask_what_next(&game)? {
                Next::NewGame => {
                    game = start.clone();
                    self.computer.new_game()?;
                }
                Next::Resume(reopened) => {
                    game = reopened;
                    outcomes.pop();
                }
                Next::Leave => return Ok(()),
            }
        }
    }

    fn ask_what_next(&mut self, game: &Game) -> Result<Next, Leave> {
        let reopened = self.reopened(game);
        let choices = if reopened.is_some() { "y, n or undo" } else { "y or n" };
        let question = format!("Play again ({choices})?");
        if !game.moves().is_empty() {
            self.console.say("Type review to see how good each move was.")?;
        }
        loop {
            match self.console.ask(&question, |answer| match (answer, &reopened) {
                ("y" | "yes", _) => Ok(Afterwards::Next(Next::NewGame)),
                ("n" | "no", _) => Ok(Afterwards::Next(Next::Leave)),
                ("u" | "undo", Some(game)) => Ok(Afterwards::Next(Next::Resume(game.clone()))),
                ("review", _) => Ok(Afterwards::Review),
                _ => read_level_change(answer)
                    .unwrap_or_else(|| Err(refusal(answer, choices)))
                    .map(Afterwards::Level),
            })? {
                Afterwards::Next(next) => return Ok(next),
                Afterwards::Review => self.show_review(game)?,
                Afterwards::Level(level) => self.set_level(level)?,
            }
        }
    }

    /// A game that has ended, as it was before a person's last move or resignation.
    fn reopened(&self, game: &Game) -> Option<Game> {
        let mut game = game.clone();
        let was_resigned = game.position().outcome().is_none();
        (was_resigned || self.take_back(&mut game)).then_some(game)
    }

    fn play_to_end(&mut self, game: &mut Game) -> Result<Outcome, Leave> {
        self.show_board(game)?;
        loop {
            let position = game.position();
            if let Some(outcome) = position.outcome() {
                self.show_outcome(game, outcome)?;
                return Ok(outcome);
            }
            let mover = position.side_to_move();
            let name = self.painter.player(mover);
            if let Some(opponent) = self.players[mover.index()] {
                let column = self.computer.choose(&position, opponent)?;
                let column_name = self.painter.column(position.rules(), column);
                self.console.say(format_args!("{name} plays {column_name}."))?;
                self.drop_disc(game, column)?;
                continue;
            }
            let painter = self.painter;
            let question = format!("{name} to move ({}):", painter.column_range(position.rules()));
            match self.console.ask(&question, |answer| Action::read(answer, &position, painter))? {
                Action::Drop(column) => self.drop_disc(game, column)?,
                Action::Undo if self.take_back(game) => self.show_board(game)?,
                Action::Undo => self.console.say("There is no move to take back.")?,
                Action::Redo if game.redo() => self.show_board(game)?,
                Action::Redo => self.console.say("There is no move to play again.")?,
                Action::Level(level) => self.set_level(level)?,
                Action::Hint => self.show_hint(game)?,
                Action::Help => self.show_help(game)?,
                Action::Resign => {
                    let winner = painter.player(mover.opponent());
                    self.console.say(format_args!("{name} resigns. {winner} wins!"))?;
                    return Ok(Outcome::Win(mover.opponent()));
                }
            }
        }
    }

    fn drop_disc(&mut self, game: &mut Game, column: Column) -> Result<(), Leave> {
        game.play(column).map_err(anyhow::Error::from)?;
        Ok(self.show_board(game)?)
    }

    /// Goes back to a person's turn, since the computer would only move again.
    fn take_back(&self, game: &mut Game) -> bool {
        game.undo(|player| self.players[player.index()].is_none())
    }

    fn set_level(&mut self, level: Level) -> io::Result<()> {
        if self.players == [None; 2] {
            return self.console.say("The computer is not playing, so it has no level.");
        }
        self.players = self.players.map(|seat| seat.and(Some(Opponent::at_level(level))));
        self.introduce_players()
    }

    fn introduce_players(&mut self) -> io::Result<()> {
        for player in [Player::First, Player::Second] {
            if let Some(opponent) = self.players[player.index()] {
                let name = self.painter.player(player);
                self.console.say(format_args!("The computer plays {name}: {opponent}."))?;
            }
        }
        Ok(())
    }

    fn show_board(&mut self, game: &Game) -> io::Result<()> {
        self.console.say(format_args!("\n{}\n", self.painter.board(game)))
    }

    fn show_help(&mut self, game: &Game) -> io::Result<()> {
        let columns = self.painter.column_range(game.position().rules());
        self.console
            .say(format_args!("  {columns:8}drop a disc into that column\n{}", Action::HELP))?;
        self.show_board(game)
    }

    fn show_hint(&mut self, game: &Game) -> io::Result<()> {
        let hint = self.computer.hint(&game.position());
        let name = |column| self.painter.column(hint.position.rules(), column);
        if let Some(column) = hint.best_move {
            self.console.say(format_args!("Hint: play {}.", name(column)))?;
        }
        hint.columns.iter().flatten().try_for_each(|it| {
            self.console.say(format_args!("  {}: {}", name(it.column), prospect(it)))
        })
    }

    fn show_review(&mut self, game: &Game) -> Result<(), Leave> {
        self.console.say("Reviewing the game...")?;
        let (review, painter) = (self.computer.review(game)?, self.painter);
        let commentator = Commentator {
            players: [Player::First, Player::Second].map(|player| painter.side(player).name),
            column: &|column| painter.column(review.start.rules(), column),
        };
        Ok(self.console.say(format_args!("\n{}\n", commentator.review(&review)))?)
    }

    fn show_outcome(&mut self, game: &Game, outcome: Outcome) -> io::Result<()> {
        let Outcome::Win(winner) = outcome else {
            return self.console.say("The board is full: it is a tie.");
        };
        self.console.say(format_args!("{} wins!", self.painter.player(winner)))?;
        let position = game.position();
        let mut lines = winning_lines(&position).into_iter();
        lines.try_for_each(|line| self.console.say(self.painter.line(position.rules(), line)))
    }

    fn show_moves(&mut self, game: &Game) -> io::Result<()> {
        let moves = game.packed_moves(self.painter.numbering);
        if moves.is_empty() {
            return Ok(());
        }
        if let Some(fen) = game.origin_fen() {
            self.console.say(format_args!("From: {fen}"))?;
        }
        self.console.say(format_args!("Moves: {moves}"))
    }

    fn show_score(&mut self, outcomes: &[Outcome]) -> io::Result<()> {
        let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        let [first, second] = [Player::First, Player::Second].map(|player| {
            format!("{} {}", self.painter.side(player).name, count(Outcome::Win(player)))
        });
        self.console.say(format_args!("Score: {first}, {second}, ties {}", count(Outcome::Draw)))
    }
}
