//! Guesses why all of an engine's games end in the same fault.

use crate::arena::config::MoveStyle;
use crate::arena::engine::{Dialect, Reason};
use crate::arena::tournament::Scoreboard;

/// The likely cause, if one fault has ended every game of `player`, and there were several.
pub fn diagnosis(scoreboard: &Scoreboard, player: usize) -> Option<String> {
    let (config, totals) = (&scoreboard.engines[player], &scoreboard.players[player]);
    let (rules, games) = (scoreboard.rules, totals.score.games());
    let reason = totals.constant_fault().filter(|_| games > 1)?;
    let cause = match reason {
        Reason::IllegalMove | Reason::Crash if config.proto.is_competition() => {
            let proto = config.proto;
            format!(
                "it may need an openings file that says startpos, not be written for proto={proto}, or have a bug"
            )
        }
        Reason::IllegalMove => {
            let others = match Dialect::new(config, rules).style {
                MoveStyle::Digits => "notation=drops or notation=letters",
                MoveStyle::Letters => "notation=drops or notation=digits",
                MoveStyle::Drops => "notation=digits or notation=letters",
            };
            format!("it may need its moves as {others}, or be playing another game than {rules}")
        }
        Reason::Time => "it may need a larger timemargin, or a lower --concurrency".to_owned(),
        Reason::Hang => {
            "it may not flush its output, or may ignore its limit or need a longer timeout"
                .to_owned()
        }
        Reason::Crash => "it may not know a command that it is sent, or may lack a file".to_owned(),
        Reason::Line | Reason::FullBoard => return None,
    };
    let name = &config.name;
    Some(format!(
        "all {games} games of {name} ended by {reason}: {cause}; --log FILE shows what it hears and says"
    ))
}
