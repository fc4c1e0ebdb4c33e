//! Plays games between engines, which it starts, keeps and replaces.

use std::num::NonZeroU8;

use crate::{Game, Player, Turn};
use anyhow::Context;

use super::clock::Clocks;
use super::{GameRecord, GameResult, MoveRecord};
use crate::arena::config::{Fixture, Millis, Tournament};
use crate::arena::engine::{Engine, EngineError, Environment, Fault};

/// The most engines that one referee keeps running between their games.
const MOST_KEPT_ENGINES: usize = 12;

/// Plays one game at a time.
pub struct Referee<'a> {
    tournament: &'a Tournament,
    env: &'a Environment,
    /// Healthy engines with their places in the tournament, the most recently used last.
    idle: Vec<(usize, Engine<'a>)>,
}

struct RunningGame {
    history: Game,
    clocks: Clocks,
    moves: Vec<MoveRecord>,
    /// The count of suspensions at its start.
    suspensions: u64,
}

impl<'a> Referee<'a> {
    pub fn new(tournament: &'a Tournament, env: &'a Environment) -> Referee<'a> {
        Referee { tournament, env, idle: Vec::new() }
    }

    /// Gives `None` if the arena was suspended, so that the game must be played again.
    pub fn play(&mut self, fixture: Fixture, opening: &str) -> anyhow::Result<Option<GameRecord>> {
        let configs = fixture.players.map(|player| &self.tournament.engines[player]);
        let mut game = RunningGame {
            history: Game::from_moves(self.tournament.rules, opening)?.under(self.tournament.swap),
            clocks: Clocks::new(configs.map(|config| config.limits)),
            moves: Vec::new(),
            suspensions: self.env.suspensions.count(),
        };
        let (result, reason, fault) = match self.conduct(fixture, &mut game) {
            _ if self.was_suspended(&game) => return Ok(None),
            Ok(()) => {
                let (result, reason) =
                    GameResult::on_board(&game.history.position).context("the game is not over")?;
                (result, reason, None)
            }
            Err((culprit, EngineError::Fault(Fault { reason, evidence }))) => (
                GameResult::win_for(game.history.owner(culprit.opponent())),
                reason,
                Some(evidence),
            ),
            Err((player, error)) => {
                return Err(error).context(configs[player.index()].name.clone());
            }
        };
        let name = |side| configs[game.history.owner(side).index()].name.clone();
        Ok(Some(GameRecord {
            round: fixture.round,
            first: name(Player::First),
            second: name(Player::Second),
            swapped: game.history.is_swapped,
            opening: opening.to_owned(),
            result,
            reason,
            fault,
            moves: game.moves,
        }))
    }

    fn was_suspended(&self, game: &RunningGame) -> bool {
        self.env.suspensions.count() != game.suspensions
    }

    /// Plays until the board ends the game, one player is in trouble, or the arena is suspended.
    fn conduct(
        &mut self,
        fixture: Fixture,
        game: &mut RunningGame,
    ) -> Result<(), (Player, EngineError)> {
        self.idle.retain(|&(player, _)| !self.tournament.engines[player].restart);
        let seeds = self.tournament.seeds(fixture);
        let [first, second] = fixture.players.map(|player| &self.tournament.engines[player].name);
        let title = format!("round {}: {first} against {second}", fixture.round);
        for side in [Player::First, Player::Second] {
            let (player, seed) = (fixture.players[side.index()], seeds[side.index()]);
            self.with_engine(player, |engine| {
                engine.note(&title);
                engine.new_game(seed)
            })
            .map_err(|error| (side, error))?;
        }
        while game.history.position.outcome().is_none() && !self.was_suspended(game) {
            let mover = game.history.mover();
            self.with_engine(fixture.players[mover.index()], |engine| game.advance(engine))
                .map_err(|error| (mover, error))?;
        }
        Ok(())
    }

    /// Lends `player`'s engine to `task`. It is started if need be, and dropped if the task fails.
    fn with_engine(
        &mut self,
        player: usize,
        task: impl FnOnce(&mut Engine) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let mut engine = match self.idle.iter().position(|&(idle, _)| idle == player) {
            Some(index) => self.idle.remove(index).1,
            None => Engine::start(&self.tournament.engines[player], self.env)?,
        };
        task(&mut engine)?;
        if self.idle.len() == MOST_KEPT_ENGINES {
            self.idle.remove(0);
        }
        self.idle.push((player, engine));
        Ok(())
    }
}

impl RunningGame {
    /// Has `engine` take the next turn.
    fn advance(&mut self, engine: &mut Engine) -> Result<(), EngineError> {
        let (mover, side) = (self.history.mover(), self.history.position.side_to_move());
        let (go, allowed) = (self.clocks.go(mover, side), self.clocks.allowed(mover));
        let reply = engine.search(&self.history, &go, allowed)?;
        self.clocks.charge(mover, reply.elapsed);
        self.history.take(reply.turn).context("a checked move was refused")?;
        if let Turn::Drop(column) = reply.turn {
            let column = NonZeroU8::MIN.saturating_add(column.index() as u8);
            let ms = Millis::truncated(reply.elapsed);
            self.moves.push(MoveRecord { column, ms, info: reply.info });
        }
        Ok(())
    }
}
