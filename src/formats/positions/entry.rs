//! What every format makes of a record, and the one function that validates it.
//!
//! Of the names for the side to move, only `mark` may hold a number. Beside Kaggle's `step` it is
//! the observer's mark, and is ignored.

use std::str::FromStr;

use super::names::Field;
use super::scores::{UNKNOWN, UNPLAYABLE, verdict};
use super::words::{integer, pieces};
use super::{Conventions, FirstMark, ReadFault, Result, ScoreColumn, Setup, quote};
use super::{forms, heading};
use crate::board::{Game, Player, Position, Rules, Score, ScoreBounds};

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The position.
    pub setup: Setup,
    /// The way there, also if that starts from a board.
    pub game: Game,
    /// Its score, unless scores are [`ScoreColumn::Ignored`].
    pub score: Option<Score>,
    /// If the file has them too, the score of each column, with `None` where it cannot be played.
    pub column_scores: Vec<Option<Score>>,
    /// The names of those who played the first and the second side, if it is PGN that has them.
    pub players: [Option<String>; 2],
}

/// What the caller and the start of the file have said of all records.
#[derive(Clone, Copy)]
pub struct Context {
    pub conventions: Conventions,
    pub scores: ScoreColumn,
    /// The caller's rules, before a format line changed them.
    wanted: Rules,
    /// Whether the caller named the size, which then binds a file to all of the rules.
    pub names_size: bool,
    /// Whether the caller named the length of a line.
    pub names_length: bool,
    pub has_format_line: bool,
}

/// A record as it was written: the field, the name and the text of each value. A value that only
/// its place explains has no name.
#[derive(Default)]
pub struct Entry(pub Vec<(Field, String, String)>);

/// Rules as [`Rules::identity`] lists them, which need not be possible ones.
type Parts = [usize; 4];

impl Context {
    /// Rules that are not the standard ones must have been named.
    pub fn new(conventions: Conventions, scores: ScoreColumn) -> Context {
        let (identity, usual) = (conventions.rules.identity(), Rules::STANDARD.identity());
        let (names_size, names_length) = (identity[..2] != usual[..2], identity[3] != usual[3]);
        let wanted = conventions.rules;
        Context { conventions, scores, wanted, names_size, names_length, has_format_line: false }
    }

    /// Refuses rules that a file states, if the caller has named others.
    pub fn check_rules(&self, found: Rules) -> Result<Rules> {
        let Context { wanted, names_size, names_length, .. } = *self;
        let differs = (names_size && found != wanted)
            || (names_length && found.line_length() != wanted.line_length())
            || (found.diagonals() && !wanted.diagonals());
        if differs { Err(ReadFault::OtherRules { found, wanted }) } else { Ok(found) }
    }
}

impl Entry {
    pub fn unnamed<const N: usize>(values: [(Field, &str); N]) -> Entry {
        let mut entry = Entry::default();
        values.into_iter().for_each(|(field, text)| entry.add(field, "", text));
        entry
    }

    /// A blank value says nothing, so it is left out.
    pub fn add(&mut self, field: Field, name: &str, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.0.push((field, name.to_owned(), text));
        }
    }

    /// The name and the text of each value of `field`.
    pub fn values(&self, field: Field) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter(move |it| it.0 == field).map(|(_, name, text)| (&**name, &**text))
    }

    /// The record that starts on `line`, if all that the entry says holds together.
    pub fn validate(&self, context: &Context, line: u64) -> Result<Record> {
        let mut conventions = Conventions { rules: self.rules(context)?, ..context.conventions };
        conventions.swap_rule = self.parsed(Field::SwapRule)?.unwrap_or(conventions.swap_rule);
        let (mut game, is_board) = self.game(&conventions)?;
        if self.parsed(Field::Swapped)? == Some(true) {
            game.record_swap().map_err(|_| ReadFault::unlike_board("Swapped", "true"))?;
        }
        // A board brings its own size.
        self.check_parts(parts(game.position.rules()))?;
        self.check_mover(&conventions, &game)?;
        let (score, column_scores) = self.scores(context.scores, &game.position)?;
        let setup =
            Setup { position: game.position, moves: (!is_board).then(|| game.moves.clone()) };
        let players = [Player::First, Player::Second].map(|side| {
            self.values(Field::Name(side)).map(|(_, name)| name.to_owned()).find(|it| it != "?")
        });
        Ok(Record { line, setup, game, score, column_scores, players })
    }

    fn parsed<T: FromStr>(&self, field: Field) -> Result<Option<T>> {
        let parse = |(name, text): (&str, &str)| {
            text.parse().map_err(|_| ReadFault::unlike_board(name, text))
        };
        self.values(field).next().map(parse).transpose()
    }

    /// The rules of the context, as the entry's values change them.
    pub fn rules(&self, context: &Context) -> Result<Rules> {
        let usual = parts(context.conventions.rules);
        let all = self.0.iter().fold(usual, |all, it| restated(all, it.0, &it.2).unwrap_or(all));
        self.check_parts(all)?;
        let [width, height, diagonals, length] = all;
        context.check_rules(Rules::from_parts((width, height), length, diagonals == 1)?)
    }

    /// Refuses a value that states other rules than `all`, or none that can be read.
    fn check_parts(&self, all: Parts) -> Result<()> {
        let unlike = self.0.iter().find(|it| restated(all, it.0, &it.2) != Some(all));
        unlike.map_or(Ok(()), |(_, name, text)| Err(ReadFault::unlike_board(name, text)))
    }

    /// The game, and whether its position is given as a board, not by moves from the empty one.
    /// Moves follow a board. Whatever else is given twice must agree.
    fn game(&self, conventions: &Conventions) -> Result<(Game, bool)> {
        let mut forms = Vec::new();
        for (field, name, text) in self.0.iter().filter(|it| it.0.is_board()) {
            forms.push((name, text, forms::board(conventions, *field, text)?));
        }
        forms.sort_by_key(|(_, text, board)| (board.is_none(), *text != "startpos"));
        let play = |rules, text| forms::moves(conventions, Position::new(rules), text);
        let mut forms = forms.into_iter();
        let (first, text, board) = forms.next().ok_or(ReadFault::NoPosition)?;
        let mut is_from_board = board.is_some();
        let mut game = board.map_or_else(|| play(conventions.rules, text), Ok)?;
        for (name, text, board) in forms {
            // A `position` beside a board may be its number.
            let is_moves = ["mov", "seq"].iter().any(|it| name.to_lowercase().contains(it));
            let can_follow = is_moves && board.is_none() && game.moves.is_empty();
            let longer = can_follow.then(|| forms::moves(conventions, game.start, text));
            let is_board = board.is_some();
            let alone = board.or_else(|| play(game.position.rules(), text).ok());
            (game, is_from_board) = match (alone.filter(|it| it.position == game.position), longer)
            {
                (Some(_), Some(Ok(longer))) if longer.position != game.position => {
                    return Err(ReadFault::BeforeOrAfter(quote(name)));
                }
                (Some(same), _) => (same, is_board),
                (None, Some(longer)) => (longer?, is_from_board),
                (None, None) => return Err(ReadFault::two_names(first, name, "position")),
            };
        }
        let is_board = is_from_board && (game.start.ply() > 0 || game.moves.is_empty());
        Ok((game, is_board))
    }

    /// The score of `position` that the entry states, and those of its columns.
    fn scores(
        &self,
        wanted: ScoreColumn,
        position: &Position,
    ) -> Result<(Option<Score>, Vec<Option<Score>>)> {
        let rules = position.rules();
        if wanted == ScoreColumn::Ignored {
            // What only its place shows to be a score may be more moves, unless it is a possible one.
            let unnamed =
                self.0.iter().filter(|(field, name, _)| field.is_score() && name.is_empty());
            let cells = unnamed.flat_map(|(.., text)| pieces(text));
            for cell in cells.filter(|&cell| cell != UNKNOWN && cell != "-") {
                wanted.parse(rules, cell)?;
            }
            return Ok((None, Vec::new()));
        }
        let parse =
            |cell| (!UNPLAYABLE.contains(&cell)).then(|| wanted.parse(rules, cell)).transpose();
        let cells = self.values(Field::ColumnScores).flat_map(|(_, text)| pieces(text));
        let columns: Vec<_> = cells.map(parse).collect::<Result<_, _>>()?;
        // A table may call its column of single scores `scores`.
        if columns.len() > 1 && columns.len() != rules.width() {
            return Err(ReadFault::ColumnScores { scores: columns.len(), width: rules.width() });
        }
        let of_finished_game = || ScoreBounds::before_search(position).exact();
        let fields = [Field::Score, Field::Label, Field::FirstPlayersResult];
        let field = fields.into_iter().find(|&field| self.values(field).next().is_some());
        let score = match field.iter().flat_map(|&it| self.values(it)).collect::<Vec<_>>()[..] {
            [] if columns.is_empty() => None,
            [] => columns.iter().copied().max().flatten().or_else(of_finished_game),
            [(_, label)] if field == Some(Field::FirstPlayersResult) => {
                verdict(label).ok_or_else(|| ReadFault::NotAVerdict(quote(label)))?;
                let result = wanted.parse(rules, label)?;
                Some(if position.side_to_move() == Player::First { result } else { -result })
            }
            [(_, cell)] => Some(wanted.parse(rules, cell)?),
            [one, two, ..] => return Err(ReadFault::two_names(one.0, two.0, "score")),
        };
        let columns = if columns.len() > 1 { columns } else { Vec::new() };
        Ok((Some(score.ok_or(ReadFault::NoScore)?), columns))
    }

    /// Programs differ on who is to move in a finished game, and on how they number the players.
    fn check_mover(&self, conventions: &Conventions, game: &Game) -> Result<()> {
        for (name, text) in self.values(Field::Mover).filter(|_| game.position.outcome().is_none())
        {
            let place = conventions.mark(text).filter(|&place| place > 0);
            let is_second = match text.to_lowercase().as_str() {
                "first" => Some(false),
                "second" => Some(true),
                _ if conventions.first != FirstMark::Began => continue,
                _ if integer(text).is_some() && !name.eq_ignore_ascii_case("mark") => continue,
                _ => place.map(|it| (it == 2) != conventions.swapped_marks),
            };
            let fits = |it: Position| is_second == Some(it.side_to_move() == Player::Second);
            // Beside a board and its moves, it may be that of either.
            let has_both = self.0.iter().filter(|it| it.0.is_board()).count() > 1;
            if !(fits(game.position) || (has_both && fits(game.start))) {
                let advice = "if the other mark began, name it with --first MARK";
                return Err(ReadFault::unlike_board(name, text).advising(advice));
            }
        }
        Ok(())
    }
}

fn parts(rules: Rules) -> Parts {
    rules.identity().map(usize::from)
}

/// `all` with what `text` states as the value of `field`.
fn restated(mut all: Parts, field: Field, text: &str) -> Option<Parts> {
    let number = || integer(text)?.try_into().ok();
    match field {
        Field::Width => all[0] = number()?,
        Field::Height => all[1] = number()?,
        Field::Diagonals => all[2] = text.to_lowercase().parse::<bool>().ok()?.into(),
        Field::LineLength => all[3] = number()?,
        Field::Size => [all[0], all[1], ..] = parts(text.parse().ok()?),
        Field::Rules => all = parts(heading::parse_rules(text)?),
        _ => {}
    }
    Some(all)
}
