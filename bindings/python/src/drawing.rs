//! Draws a position for a notebook, with its columns numbered from 0.

use fourfold::{Cell, Player, Position};

use crate::arrays::{cells, index_of};

/// The side of a cell, in pixels.
const SIDE: usize = 36;
const DISC_RADIUS: usize = 15;
/// The dark ring on the second player's discs, which tells them apart without colour.
const RING: &str = r##" stroke="#8a6d00" stroke-width="2""##;

/// Red began, and a dot marks each disc of a winning line.
pub fn svg(position: &Position) -> String {
    let rules = position.rules();
    let (width, board_height) = (rules.width() * SIDE, rules.height() * SIDE);
    let height = board_height + SIDE / 2;
    let middle = |index: usize| index * SIDE + SIDE / 2;
    let circle = |cell: Cell, radius: usize, fill: &str, outline: &str| {
        let (row, column) = index_of(rules, cell);
        let (x, y) = (middle(column), middle(row));
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"{outline}/>"#)
    };
    let discs = cells(rules).map(|cell| match position.disc_at(cell) {
        Some(Player::First) => circle(cell, DISC_RADIUS, "#d92b2b", ""),
        Some(Player::Second) => circle(cell, DISC_RADIUS, "#ffd633", RING),
        None => circle(cell, DISC_RADIUS, "white", ""),
    });
    let dots = position.winning_cells().map(|cell| circle(cell, DISC_RADIUS / 3, "black", ""));
    let labels = (0..rules.width())
        .map(|index| format!(r#"<text x="{}" y="{}">{index}</text>"#, middle(index), height - 3));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{fen}</title>
<rect width="{width}" height="{board_height}" rx="6" fill="#1f57c3"/>
{circles}
<g font-family="sans-serif" font-size="13" text-anchor="middle" fill="gray">{labels}</g>
</svg>"##,
        fen = position.fen(),
        circles = discs.chain(dots).collect::<String>(),
        labels = labels.collect::<String>(),
    )
}
