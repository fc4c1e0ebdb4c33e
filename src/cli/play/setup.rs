//! Settles the board and the players: from flags first, then the preset, then by asking.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Args;
use super::action::read_level;
use super::console::{Console, abbreviates, number, refusal};
use super::draw::Painter;
use super::preset::{OpponentChoice, Seating};
use super::seat::{Opponent, Seat};
use crate::board::{Game, Player, Rules};
use crate::cli::Common;
use crate::engine::{Level, StrategyKind};
use crate::formats::{Conventions, Setup};

/// Beatable by a careful newcomer, but not by a careless one.
const SUGGESTED_LEVEL: Level = Level::new(4).expect("there are ten levels");
const SUGGESTED_DEPTH: usize = 4;
/// A depth chosen at the prompt could take years, so the search also has this limit.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

/// What the flags say. Where they are silent, the preset decides or the player is asked.
pub struct Choices<'a> {
    args: &'a Args,
    common: &'a Common,
    /// The rules, with the most rows where that number is still to be asked.
    pub rules: Rules,
}

impl<'a> Choices<'a> {
    /// Checks, before anything is asked, that some game can be played with these flags.
    pub fn new(args: &'a Args, common: &'a Common) -> Result<Choices<'a>> {
        let rules = common.rules.over(args.preset.rules)?;
        let rules = rules.with_diagonals(rules.diagonals() || args.diagonals);
        let choices = Choices { args, common, rules };
        choices.start(rules).context("cannot start from that position")?;
        Ok(choices)
    }

    /// The game as it starts.
    pub fn settle_start(&self, console: &mut Console) -> Result<Game> {
        let rules = self.rules;
        let size_is_open = self.common.rules.size.is_none() && !self.starts_from_board();
        let Some(rows) = self.args.preset.row_choices.as_ref().filter(|_| size_is_open) else {
            return self.start(rules);
        };
        console.ask(&format!("How many rows ({}-{})?", rows.start(), rows.end()), |answer| {
            let rules = rules.resized(rules.width(), number(answer, rows, None)?);
            self.start(rules.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
        })
    }

    /// For each side, how the computer plays it; `None` for a person.
    pub fn settle_players(
        &self,
        console: &mut Console,
        painter: Painter,
        rules: Rules,
    ) -> Result<[Option<Opponent>; 2]> {
        let seats = self.settle_seats(console, painter)?;
        let mut usual = self.opponent();
        if usual.is_none() && seats.contains(&Seat::Computer(None)) {
            usual = Some(match self.args.preset.opponent {
                OpponentChoice::AskLevel => ask_level(console)?,
                OpponentChoice::AskStrategy => ask_strategy(console, rules)?,
                OpponentChoice::SuggestedLevel => Opponent::at_level(SUGGESTED_LEVEL),
            });
        }
        Ok(seats.map(|seat| match seat {
            Seat::Person => None,
            Seat::Computer(named) => named.or(usual),
        }))
    }

    fn settle_seats(&self, console: &mut Console, painter: Painter) -> Result<[Seat; 2]> {
        let (person, computer) = (Seat::Person, Seat::Computer(None));
        // To name an opponent is to ask for one, even in a game for two people.
        let seating = match self.args.preset.seating {
            Seating::TwoPeople if self.opponent().is_some() => Seating::PersonChooses,
            seating => seating,
        };
        let facing = |seat| match (seating, seat) {
            (Seating::TwoPeople, _) | (_, Seat::Computer(_)) => person,
            (_, Seat::Person) => computer,
        };
        Ok(match ([self.args.first, self.args.second], seating) {
            ([Some(first), Some(second)], _) => [first, second],
            ([Some(first), None], _) => [first, facing(first)],
            ([None, Some(second)], _) => [facing(second), second],
            ([None, None], Seating::TwoPeople) => [person, person],
            ([None, None], Seating::PersonStarts) => [person, computer],
            ([None, None], Seating::PersonChooses) => match ask_side(console, painter)? {
                Player::First => [person, computer],
                Player::Second => [computer, person],
            },
        })
    }

    /// How the computer plays, where its seat does not say.
    fn opponent(&self) -> Option<Opponent> {
        self.args.opponent.or(self.args.level.map(Opponent::at_level))
    }

    fn starts_from_board(&self) -> bool {
        let text = self.args.position.as_deref().unwrap_or_default();
        let (start, _) = text.split_once(" moves ").unwrap_or((text, ""));
        Setup::parse(self.rules, start).is_ok_and(|setup| setup.moves.is_none())
    }

    fn start(&self, rules: Rules) -> Result<Game> {
        let (swap_rule, zero_based) = (self.common.swap, self.common.zero_based);
        let text = self.args.position.as_deref().unwrap_or_default();
        let game = Game::parse(Conventions { swap_rule, zero_based, ..rules.into() }, text)?;
        let found = game.position.rules();
        let is_sized = self.common.rules.size.is_some();
        ensure!(!is_sized || found == rules, "the FEN is {found}, not {rules}");
        ensure!(game.position.outcome().is_none(), "that game is already over");
        Ok(game)
    }
}

fn ask_side(console: &mut Console, painter: Painter) -> Result<Player> {
    let sides = [(Player::First, "1", "first"), (Player::Second, "2", "second")];
    let [first, second] = sides.map(|(player, ..)| painter.player(player));
    let [starter, follower] = sides.map(|(player, ..)| painter.side(player).name.to_lowercase());
    console.say(format_args!("{first} starts, and {second} goes second."))?;
    console.ask(
        &format!("Which colour do you play, {starter} or {follower}? [{starter}]"),
        |answer| {
            let chosen = sides.into_iter().find(|&(player, digit, turn)| {
                let side = painter.side(player);
                ["", digit, turn, &side.letter.to_lowercase().to_string()].contains(&answer)
                    || abbreviates(answer, side.name)
            });
            let wanted = format_args!("{starter} or {follower}");
            chosen.map(|(player, ..)| player).ok_or_else(|| refusal(answer, wanted))
        },
    )
}

fn ask_level(console: &mut Console) -> Result<Opponent> {
    let (min, max) = (Level::MIN, Level::MAX);
    let question =
        format!("Which level, {min} (beginner) to {max} (full strength)? [{SUGGESTED_LEVEL}]");
    let level = console.ask(&question, |answer| match answer {
        "" => Ok(SUGGESTED_LEVEL),
        _ => read_level(answer),
    })?;
    Ok(Opponent::at_level(level))
}

fn ask_strategy(console: &mut Console, rules: Rules) -> Result<Opponent> {
    let strategy = console.ask("Which opponent: naive, minimax or alphabeta?", |answer| {
        [StrategyKind::Naive, StrategyKind::Minimax, StrategyKind::AlphaBeta]
            .into_iter()
            .find(|strategy| abbreviates(answer, &strategy.to_string()))
            .ok_or_else(|| refusal(answer, "naive, minimax or alphabeta"))
    })?;
    if strategy == StrategyKind::Naive {
        return Ok(Opponent::new(strategy));
    }
    let depths = 1..=rules.cells();
    let question = format!("Which depth, 1 to {} moves ahead? [{SUGGESTED_DEPTH}]", depths.end());
    let depth = console.ask(&question, |answer| number(answer, &depths, Some(SUGGESTED_DEPTH)))?;
    Ok(Opponent { depth: Some(depth), time: Some(LONGEST_THOUGHT), ..Opponent::new(strategy) })
}
