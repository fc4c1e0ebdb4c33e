//! The game loop: turns, results and the running score.

use anyhow::Result;

use super::action::{Action, read_level_change};
use super::computer::Computer;
use super::console::{Console, refusal};
use super::draw::Painter;
use super::lines::winning_lines;
use super::seat::Opponent;
use super::swap;
use crate::board::{Game, Outcome, Player, Turn};
use crate::cli::commentary::{Commentator, prospect};
use crate::cli::why::why;
use crate::engine::Level;

/// A series of games between the same players.
pub struct Session {
    pub console: Console,
    pub painter: Painter,
    pub computer: Computer,
    /// For each player, the opener first, how the computer plays; `None` for a person.
    pub players: [Option<Opponent>; 2],
    /// How each game begins. These moves were given, not played, so they cannot be taken back.
    pub start: Game,
    pub game: Game,
    /// What each `undo` since the last move took back, the latest last.
    pub undone: Vec<Vec<Turn>>,
}

/// An answer after a game.
enum Next {
    NewGame,
    Resume,
    Leave,
    Review,
    Level(Level),
}

impl Session {
    /// Plays games until the player has had enough.
    pub fn play(&mut self) -> Result<()> {
        self.introduce_players()?;
        let mut outcomes = Vec::new();
        self.computer.new_game()?;
        loop {
            let outcome = self.play_to_end();
            // Also when the player leaves part-way, so that `--position` can resume the game.
            self.show_moves()?;
            outcomes.push(match outcome? {
                Outcome::Win(side) => Outcome::Win(self.game.owner(side)),
                Outcome::Draw => Outcome::Draw,
            });
            self.show_score(&outcomes)?;
            if !self.prepare_next(&mut outcomes)? {
                return Ok(());
            }
        }
    }

    /// Asks what follows a game, and sets that up. Gives false if the player leaves.
    fn prepare_next(&mut self, outcomes: &mut Vec<Outcome>) -> Result<bool> {
        let was_resigned = self.game.position.outcome().is_none();
        let can_resume = was_resigned || self.last_turn_of_person().is_some();
        let choices = if can_resume { "y, n or undo" } else { "y or n" };
        let question = format!("Play again ({choices})?");
        if !self.game.moves.is_empty() {
            self.console.say("Type review to see how good each move was.")?;
        }
        loop {
            match self.console.ask(&question, |answer| match answer {
                "y" | "yes" => Ok(Next::NewGame),
                "n" | "no" => Ok(Next::Leave),
                "u" | "undo" if can_resume => Ok(Next::Resume),
                "review" => Ok(Next::Review),
                _ => read_level_change(answer)
                    .unwrap_or_else(|| Err(refusal(answer, choices)))
                    .map(Next::Level),
            })? {
                Next::NewGame => {
                    let was_swapped = self.game.is_swapped;
                    (self.game, self.undone) = (self.start.clone(), Vec::new());
                    if was_swapped {
                        self.introduce_players()?;
                    }
                    return self.computer.new_game().map(|()| true);
                }
                Next::Resume => {
                    outcomes.pop();
                    return Ok(was_resigned || self.undo());
                }
                Next::Leave => return Ok(false),
                Next::Review => self.show_review()?,
                Next::Level(level) => self.set_level(level)?,
            }
        }
    }

    fn play_to_end(&mut self) -> Result<Outcome> {
        self.show_board()?;
        loop {
            let (position, painter) = (self.game.position, self.painter);
            if let Some(outcome) = position.outcome() {
                self.show_outcome(outcome)?;
                return Ok(outcome);
            }
            let mover = self.game.owner(self.game.mover());
            let name = painter.player(position.side_to_move());
            if let Some(opponent) = self.players[self.game.mover().index()] {
                let turn = self.computer.choose(&self.game, opponent)?;
                if let Turn::Drop(column) = turn {
                    let column_name = painter.column(position.rules(), column);
                    self.console.say(format_args!("{name} plays {column_name}."))?;
                }
                self.take(turn)?;
                continue;
            }
            let columns = painter.column_range(position.rules());
            let question =
                format!("{name} to move ({columns}){}:", swap::prompt(&self.game, painter));
            match self.console.ask(&question, |answer| Action::read(answer, &self.game, painter))? {
                Action::Take(turn) => self.take(turn)?,
                Action::Undo if self.undo() => self.show_board()?,
                Action::Undo => self.console.say("There is no move to take back.")?,
                Action::Redo => self.redo()?,
                Action::Level(level) => self.set_level(level)?,
                Action::Hint => self.show_hint()?,
                Action::Why => self.show_why()?,
                Action::Help => self.show_help()?,
                Action::Resign => {
                    let [name, winner] = [mover, mover.opponent()].map(|it| painter.player(it));
                    self.console.say(format_args!("{name} resigns. {winner} wins!"))?;
                    return Ok(Outcome::Win(mover.opponent()));
                }
            }
        }
    }

    fn take(&mut self, turn: Turn) -> Result<()> {
        self.game.take(turn)?;
        self.undone.clear();
        if turn == Turn::Swap {
            self.console.say("The players swap sides.")?;
            self.introduce_players()?;
        }
        self.show_board()
    }

    /// The index of the latest turn that a person has taken.
    fn last_turn_of_person(&self) -> Option<usize> {
        let turns = self.game.turns();
        let mut taken = self.start.turns().len()..turns.len();
        taken.rfind(|&index| self.players[turns[index].0.index()].is_none())
    }

    /// Goes back to a person's turn, since the computer would only move again. Gives false, and
    /// changes nothing, if there is none.
    fn undo(&mut self) -> bool {
        let Some(index) = self.last_turn_of_person() else { return false };
        self.undone.push(self.game.split_off(index));
        true
    }

    fn redo(&mut self) -> Result<()> {
        let Some(turns) = self.undone.pop() else {
            return self.console.say("There is no move to play again.");
        };
        turns.into_iter().try_for_each(|turn| self.game.take(turn))?;
        self.show_board()
    }

    fn set_level(&mut self, level: Level) -> Result<()> {
        if self.players == [None; 2] {
            return self.console.say("The computer is not playing, so it has no level.");
        }
        self.players = self.players.map(|seat| seat.and(Some(Opponent::at_level(level))));
        self.introduce_players()
    }

    fn introduce_players(&mut self) -> Result<()> {
        for player in [Player::First, Player::Second] {
            if let Some(opponent) = self.players[player.index()] {
                let name = self.painter.player(self.game.owner(player));
                self.console.say(format_args!("The computer plays {name}: {opponent}."))?;
            }
        }
        Ok(())
    }

    fn show_board(&mut self) -> Result<()> {
        self.console.say(format_args!("\n{}\n", self.painter.board(&self.game)))
    }

    fn show_help(&mut self) -> Result<()> {
        let columns = self.painter.column_range(self.game.position.rules());
        self.console
            .say(format_args!("  {columns:8}drop a disc into that column\n{}", Action::HELP))?;
        self.show_board()
    }

    fn show_hint(&mut self) -> Result<()> {
        if let Some(hint) = swap::hint(&mut self.computer, &self.game, self.painter)? {
            return self.console.say(hint);
        }
        let hint = self.computer.hint(&self.game.position);
        let name = |column| self.painter.column(hint.position.rules(), column);
        if let Some(column) = hint.best_move {
            self.console.say(format_args!("Hint: play {}.", name(column)))?;
        }
        hint.columns.iter().flatten().try_for_each(|it| {
            self.console.say(format_args!("  {}: {}", name(it.column), prospect(it)))
        })
    }

    fn show_why(&mut self) -> Result<()> {
        let explanation = self.computer.explain(&self.game.position);
        let sides = [Player::First, Player::Second].map(|player| self.painter.side(player));
        let text = why(explanation.as_ref(), sides.map(|it| it.name), sides.map(|it| it.letter));
        self.console.say(format_args!("\n{text}\n"))
    }

    fn show_review(&mut self) -> Result<()> {
        self.console.say("Reviewing the game...")?;
        let (review, painter) = (self.computer.review(&self.game)?, self.painter);
        let commentator = Commentator {
            players: [Player::First, Player::Second].map(|player| painter.side(player).name),
            column: &|column| painter.column(review.start.rules(), column),
        };
        self.console.say(format_args!("\n{}\n", commentator.review(&review)))
    }

    fn show_outcome(&mut self, outcome: Outcome) -> Result<()> {
        let Outcome::Win(winner) = outcome else {
            return self.console.say("The board is full: it is a tie.");
        };
        self.console.say(format_args!("{} wins!", self.painter.player(winner)))?;
        let position = self.game.position;
        let mut lines = winning_lines(&position).into_iter();
        lines.try_for_each(|line| self.console.say(self.painter.line(position.rules(), line)))
    }

    fn show_moves(&mut self) -> Result<()> {
        let (start, moves) = (self.game.start, self.game.packed_turns(self.painter.numbering));
        if moves.is_empty() {
            return Ok(());
        }
        if start.ply() > 0 {
            self.console.say(format_args!("From: {}", start.fen()))?;
        }
        self.console.say(format_args!("Moves: {moves}"))
    }

    fn show_score(&mut self, outcomes: &[Outcome]) -> Result<()> {
        let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        let [first, second] = [Player::First, Player::Second].map(|player| {
            let name = swap::role(&self.game, player).unwrap_or(self.painter.side(player).name);
            format!("{name} {}", count(Outcome::Win(player)))
        });
        self.console.say(format_args!("Score: {first}, {second}, ties {}", count(Outcome::Draw)))
    }
}
