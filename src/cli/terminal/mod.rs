//! The terminal game: a front end over the engine for people, on a terminal or through pipes.

mod action;
mod computer;
mod console;
mod draw;
mod game;
mod lines;
mod preset;
mod seat;
mod setup;
mod sitting;

pub use console::Console;
pub use draw::Screen;
pub use game::Game;
pub use preset::Preset;
pub use seat::{Opponent, Seat};
pub use setup::Choices;

use crate::board::Rules;
use crate::engine::Options;
use crate::system::text::number_name;
use computer::Computer;
use console::Leave;
use draw::Painter;
use sitting::Sitting;

/// Plays games until the player leaves or the input ends.
pub fn play(
    choices: &Choices,
    options: Options,
    screen: Screen,
    mut console: Console,
) -> anyhow::Result<()> {
    choices.check()?;
    let painter = Painter { look: &choices.preset.look, screen, numbering: choices.numbering };
    match sit_down(choices, Computer::new(options)?, painter, &mut console) {
        Ok(()) | Err(Leave::Quit) => Ok(()),
        Err(Leave::Failed(error)) => Err(error),
    }
}

fn sit_down(
    choices: &Choices,
    computer: Computer,
    painter: Painter,
    console: &mut Console,
) -> Result<(), Leave> {
    if choices.preset.banner {
        let title = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
        let rule = "=".repeat(title.len() + 8);
        console.say(format_args!("{rule}\n    {title}\n{rule}"))?;
    }
    console.say(explanation(choices.rules))?;
    let start = choices.settle_start(console)?;
    computer.ensure_files_fit(start.position().rules())?;
    let players = choices.settle_players(console, painter, start.position().rules())?;
    Sitting { console, painter, computer, players }.play(&start)
}

fn explanation(rules: Rules) -> String {
    let lines = if rules.diagonals() {
        "across, upright or diagonal"
    } else {
        "across or upright. Diagonals do not count"
    };
    let name = number_name(rules.line_length());
    let count = name.to_lowercase();
    format!(
        "Connect {name}: take turns to drop a disc into a column. To win, make a line of\n\
         {count} of your discs, {lines}.\n\
         On your turn, type a column, or undo, hint, help, resign or quit.\n"
    )
}
