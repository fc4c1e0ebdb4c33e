//! Recognizes the flags of fastchess and cutechess-cli, which have one dash.

use clap::Command;

const NO_ADJUDICATION: &str = "every game is played to its end, so leave it out";
const BOTH_SIDES: &str = "every opening is always played from both sides, so leave it out";

/// Flags that go by another name here, or that the arena does without.
const COUNTERPARTS: [(&str, &str); 16] = [
    ("config", "continue a run with `arena resume JOURNAL`"),
    ("debug", "write --log FILE"),
    ("draw", NO_ADJUDICATION),
    ("games", "every round has two games for each pairing, so give only --rounds"),
    ("log", "write --log FILE"),
    ("maxmoves", NO_ADJUDICATION),
    ("noswap", BOTH_SIDES),
    ("openings", "write --openings FILE"),
    ("pgnout", "write --out JOURNAL, and get the PGN from `arena export JOURNAL`"),
    ("ratinginterval", "write --rating-interval"),
    ("recover", "an engine that fails is always restarted, so leave it out"),
    ("repeat", BOTH_SIDES),
    ("resign", NO_ADJUDICATION),
    ("srand", "write --seed"),
    ("tournament", "write --gauntlet, or nothing for a round robin"),
    ("variant", "write --size, --connect or --no-diagonals"),
];

/// What to do about `word`, if it is such a flag. `arena` is the whole command line.
pub fn advice(word: &str, arena: &Command) -> Option<String> {
    let is_word = |name: &&str| name.len() > 1 && name.starts_with(char::is_alphabetic);
    let name = word.strip_prefix('-').filter(is_word)?;
    let mut flags = arena.get_subcommands().flat_map(Command::get_arguments);
    let remedy = match COUNTERPARTS.iter().find(|&&(foreign, _)| foreign == name) {
        Some(&(_, remedy)) => remedy.to_owned(),
        None if flags.any(|flag| flag.get_long() == Some(name)) => format!("write --{name}"),
        None => "its flags have two dashes, and --help lists them".to_owned(),
    };
    Some(format!("{word} is not a flag of the arena: {remedy}"))
}
