//! Draws an explanation, for the terminal game and the command line.

use itertools::Itertools;

use crate::board::{Cell, Player};
use crate::engine::Explanation;

const THREAT: char = '*';
const CLAIMED: char = '+';

/// The explanation on its board and in words, or the reason that there is none. Each side has a name
/// in `players`, and a disc in `discs`.
pub fn why(explanation: Option<&Explanation>, players: [&str; 2], discs: [char; 2]) -> String {
    let Some(it) = explanation else {
        return "The result is not proven within the limit, so there is no explanation.".to_owned();
    };
    [board(it, discs), key(it, players, discs), it.text(players)].join("\n\n")
}

fn board(explanation: &Explanation, discs: [char; 2]) -> String {
    let Explanation { position, idea, .. } = explanation;
    let (rules, moves) = (position.rules(), explanation.cells());
    let content =
        |cell: Cell| match (position.disc_at(cell), moves.iter().position(|&it| it == cell)) {
            (Some(player), _) => discs[player.index()].to_string(),
            (_, Some(index)) => {
                format!("{}{}", discs[Player::at_ply(position.ply() + index).index()], index + 1)
            }
            _ if idea.threats.contains(&cell) => THREAT.to_string(),
            _ if idea.claimed.contains(&cell) => CLAIMED.to_string(),
            _ => ".".to_owned(),
        };
    let field = |cell| match content(cell) {
        text if idea.winning_cells.contains(&cell) => format!("[{text}]"),
        text => format!(" {text}"),
    };
    let mut rows =
        vec![(String::new(), rules.columns().map(|it| format!(" {}", it.letter())).collect_vec())];
    for row in (0..rules.height()).rev() {
        rows.push((
            (row + 1).to_string(),
            rules.columns().map(|column| field(Cell { column, row })).collect(),
        ));
    }
    let width =
        rows.iter().flat_map(|(_, fields)| fields).map(|it| it.chars().count()).fold(3, usize::max);
    let line = |(label, fields): &(String, Vec<String>)| {
        let fields = fields.iter().map(|it| format!("{it:width$}")).join("");
        format!("{label:>2} {}", fields.trim_end())
    };
    rows.iter().map(line).join("\n")
}

/// What the marks on the board mean.
fn key(explanation: &Explanation, players: [&str; 2], discs: [char; 2]) -> String {
    let (idea, mover) = (&explanation.idea, explanation.position.side_to_move());
    let sides = discs.iter().zip(players).map(|(disc, name)| format!("{disc} {name}"));
    let marks = [
        (explanation.cells(), format!("{}1 next move", discs[mover.index()])),
        (idea.threats.clone(), format!("{THREAT} threat")),
        (idea.claimed.clone(), format!("{CLAIMED} claimed")),
        (idea.winning_cells.clone(), "[ ] line".to_owned()),
    ];
    sides
        .chain(marks.into_iter().filter(|(cells, _)| !cells.is_empty()).map(|(_, it)| it))
        .join(", ")
}
