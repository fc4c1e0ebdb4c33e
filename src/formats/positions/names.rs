//! What the name of a column, a JSON key or a note under a grid says about its value.

use arrayvec::ArrayString;

use crate::board::Player;

/// What a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A position in any form, which its shape must show.
    Position,
    Grid,
    Cells,
    /// Cells, column by column from `a1`.
    Squares,
    Score,
    /// The score, unless something has that very name.
    Label,
    FirstPlayersResult,
    ColumnScores,
    Mover,
    Rules,
    Size,
    Width,
    Height,
    LineLength,
    Diagonals,
    /// The rest come only from the tags of PGN.
    SwapRule,
    Swapped,
    Name(Player),
}

impl Field {
    pub fn is_board(self) -> bool {
        matches!(self, Field::Position | Field::Grid | Field::Cells | Field::Squares)
    }

    pub fn is_score(self) -> bool {
        matches!(self, Field::Score | Field::Label | Field::ColumnScores)
    }
}

/// The field whose name is known in full, whatever its case and the signs between its words.
pub fn known_in_full(name: &str) -> Option<Field> {
    let mut letters = ArrayString::<20>::new();
    for letter in name.chars().filter(|it| !matches!(it, ' ' | '_' | '-' | '.')) {
        letters.try_push(letter.to_ascii_lowercase()).ok()?;
    }
    let start = ["starting", "start", "initial"].iter().find_map(|it| letters.strip_prefix(it));
    Some(match letters.as_str() {
        "position" | "positions" | "pos" | "fen" | "board" | "opening" | "openings" | "moves"
        | "sequence" | "movesequence" | "movelist" | "movehistory" | "movestring"
        | "movesplayed" => Field::Position,
        _ if matches!(start, Some("fen" | "position" | "board")) => Field::Position,
        "score" => Field::Score,
        "value" | "eval" | "expected" | "result" | "class" | "label" => Field::Label,
        "scores" | "movescore" | "movescores" => Field::ColumnScores,
        "mark" | "sidetomove" | "tomove" | "currentplayer" => Field::Mover,
        "rules" => Field::Rules,
        "size" | "boardsize" => Field::Size,
        "width" | "columns" => Field::Width,
        "height" | "rows" => Field::Height,
        "connect" | "inarow" => Field::LineLength,
        "diagonals" => Field::Diagonals,
        _ => return None,
    })
}

/// The field that the last word of `name` suggests, as in `Opening moves` or `boardState`. `game`
/// and `line` count only here, since they often name a row's number.
pub fn known_in_part(name: &str) -> Option<Field> {
    let letters: Vec<char> = name.chars().collect();
    let words = letters.split(|it| !it.is_alphanumeric() && *it != '#');
    let words = words.flat_map(|it| it.chunk_by(|a, b| !a.is_lowercase() || !b.is_uppercase()));
    let words: Vec<String> = words.map(|it| String::from_iter(it).to_lowercase()).collect();
    let has = |list: &str, word: &String| list.split(' ').any(|it| it == word);
    let noun = words.iter().rfind(|it| !has("string str text list state record history", it))?;
    // These make a name a number, or moves that were not played.
    let others = "# id idx index n nb no nr num number count total length \
                  legal valid possible best next last remaining";
    if words.iter().any(|word| known_in_full(word).is_some_and(Field::is_score)) {
        return Some(Field::Label);
    }
    let is_position = known_in_full(noun) == Some(Field::Position) || has("game line", noun);
    (is_position && !words.iter().any(|word| has(others, word))).then_some(Field::Position)
}
