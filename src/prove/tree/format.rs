//! A proof as text: a header with the result, and then a line for each step.
//!
//! ```text
//! proof/1 9x5 startpos first
//! startpos play 5
//! 55 leaf 4
//! ```

use ahash::AHashSet;

use super::{ProofTree, Step};
use crate::board::{Game, Outcome, Player, Rules};
use crate::prove::lines::{Fault, Lines, ProofTreeError};
use crate::prove::problem::canonical;
use crate::prove::words::{Prefix, Words, bad_word, column_word};

const KIND: &str = "proof";

impl ProofTree {
    /// Reads a proof without checking it.
    #[doc(hidden)]
    pub fn read(mut lines: Lines) -> Result<ProofTree, ProofTreeError> {
        parse(&mut lines).map_err(|fault| lines.blame(fault))
    }

    /// Whether `lines` begin like a proof of `game`.
    pub(crate) fn is_about(mut lines: Lines, game: &Game) -> bool {
        lines.header(KIND).and_then(|line| parse_header(&line)).is_ok_and(|(its, _)| its == *game)
    }

    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        let prefix = Prefix { kind: KIND, game: self.game() };
        let header = format!("{prefix} {}\n", result_word(self.result()));
        let lines = self.steps().iter().map(|Step { game, column, is_leaf }| {
            let verb = if *is_leaf { "leaf" } else { "play" };
            format!("{game} {verb} {}\n", column_word(&game.position, *column))
        });
        std::iter::once(header).chain(lines).collect()
    }
}

/// The winner, or `draw`.
pub fn result_word(result: Outcome) -> &'static str {
    match result {
        Outcome::Win(Player::First) => "first",
        Outcome::Win(Player::Second) => "second",
        Outcome::Draw => "draw",
    }
}

fn parse(lines: &mut Lines) -> Result<ProofTree, Fault> {
    let (game, result) = parse_header(&lines.header(KIND)?)?;
    let (mut steps, mut seen) = (Vec::new(), AHashSet::new());
    while let Some(line) = lines.next_record() {
        let step = parse_step(game.position.rules(), &line?)?;
        if !seen.insert(canonical(&step.game.position)) {
            return Err(Fault::Unsound(format!("{}: the position has a move already", step.game)));
        }
        steps.push(step);
    }
    Ok(ProofTree::new(game, result, steps))
}

fn parse_header(line: &str) -> Result<(Game, Outcome), Fault> {
    let (mut words, wanted) = (Words::new(line), "first, second or draw");
    let game = words.prefix(KIND)?;
    game.ensure_unfinished()?;
    let word = words.word(wanted)?;
    let results = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
    let result = results.into_iter().find(|&result| result_word(result) == word);
    words.end((game, result.ok_or_else(|| bad_word(word, wanted))?))
}

fn parse_step(rules: Rules, line: &str) -> Result<Step, Fault> {
    let (mut words, wanted) = (Words::new(line), "play or leaf");
    let game = words.game(rules)?;
    let is_leaf = match words.word(wanted)? {
        "leaf" => true,
        "play" => false,
        other => return Err(bad_word(other, wanted)),
    };
    let column = words.column(&game.position);
    let column = column.map_err(|fault| Fault::Unsound(format!("{game}: {fault}")))?;
    words.end(Step { game, column, is_leaf })
}
