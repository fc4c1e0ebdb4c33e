//! Puts an explanation into the words of players. Cells and moves are written like `d1`.

use itertools::Itertools;

use crate::board::Cell;
use crate::engine::{Explanation, IdeaKind};

/// The most moves that a sentence lists.
const LONGEST_LIST: usize = 9;

impl Explanation {
    /// The result and its reason, with these names for the first player and the second.
    pub fn text(&self, players: [&str; 2]) -> String {
        let player = players[self.player.index()];
        let result = match self.moves_to_end() {
            _ if self.idea.kind == IdeaKind::WinAtOnce && self.line.is_empty() => {
                return self.reason(players);
            }
            _ if self.is_draw() => "Best play draws".to_owned(),
            Some(1) => format!("{player} wins next move"),
            Some(moves) => format!("{player} wins in {moves} moves"),
            None => format!("{player} wins"),
        };
        format!("{result}. {}", self.reason(players))
    }

    /// The text without the result.
    pub(crate) fn reason(&self, players: [&str; 2]) -> String {
        let [player, other] = [self.player, self.player.opponent()].map(|it| players[it.index()]);
        let (cells, idea) = (self.cells(), &self.idea);
        let (line, sequence) = cells.split_at(self.line.len());
        let threats = and(idea.threats.iter());
        let claim = match (idea.kind, &idea.threats[..], &idea.winning_cells[..]) {
            (IdeaKind::None, ..) => return self.without_an_idea(player, line),
            (IdeaKind::WinAtOnce, ..) => format!("wins at once on {threats}"),
            (IdeaKind::DoubleThreat, ..) => {
                format!("has a double threat on {threats}, and {other} can block only one")
            }
            (IdeaKind::StackedThreats, ..) => format!(
                "has stacked threats on {threats}, and wins by filling that column: a block on the \
                 lower one opens the upper"
            ),
            (IdeaKind::ForcingSequence, ..) => format!(
                "has a forcing sequence: {other} must block each time ({}), and then cannot stop \
                 both {threats}",
                list(sequence)
            ),
            (IdeaKind::Zugzwang, &[threat], _) => format!(
                "wins by zugzwang with the {} threat on {threat}: {other} will run out of other \
                 moves, and must play under it",
                parity(threat)
            ),
            (IdeaKind::Zugzwang, ..) => format!(
                "wins by zugzwang with the threats on {}: {other} will run out of other moves, and \
                 must play under one",
                with_parities(&idea.threats)
            ),
            (IdeaKind::FollowUp, _, [first, .., last]) => format!(
                "follows up (claimeven): answering each move claims every second cell, which stops \
                 {other} and makes the line from {first} to {last}"
            ),
            (IdeaKind::FollowUp, ..) => format!(
                "follows up (claimeven): answering each move claims every second cell, which \
                 leaves {other} no line"
            ),
        };
        match line {
            [] => format!("{player} {claim}."),
            [_, _, ..] if self.bounds.exact().is_none() => {
                format!("For example, after {}, {player} {claim}.", list(line))
            }
            _ => format!("After {}, {player} {claim}.", list(line)),
        }
    }

    fn without_an_idea(&self, player: &str, line: &[Cell]) -> String {
        let threats = &self.idea.threats;
        let threats =
            (!threats.is_empty()).then(|| format!("{player} threatens {}", with_parities(threats)));
        let line = (!line.is_empty()).then(|| format!("play may go {}", list(line)));
        let facts = threats.into_iter().chain(line).join(", and ");
        format!("No simple idea is proven{}{facts}.", if facts.is_empty() { "" } else { ": " })
    }
}

/// Players count rows from 1 at the bottom.
fn parity(cell: Cell) -> &'static str {
    if cell.row.is_multiple_of(2) { "odd" } else { "even" }
}

fn with_parities(threats: &[Cell]) -> String {
    and(threats.iter().map(|&it| format!("{it} ({})", parity(it))))
}

fn and(items: impl Iterator<Item = impl ToString>) -> String {
    match &items.map(|it| it.to_string()).collect_vec()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        one => one.concat(),
    }
}

fn list(moves: &[Cell]) -> String {
    if moves.len() <= LONGEST_LIST {
        return moves.iter().join(" ");
    }
    let (shown, rest) = moves.split_at(LONGEST_LIST - 2);
    format!("{} and {} more moves", shown.iter().join(" "), rest.len())
}
