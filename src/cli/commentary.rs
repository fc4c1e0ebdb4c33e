//! Puts assessments and reviews into words, for the terminal game and the command line.

use strum::VariantArray;

use crate::board::{Column, Player, Score, Verdict};
use crate::engine::{Assessment, Grade, MoveReview, OpeningReview, Review};

/// The most moves of a line that are shown.
const LONGEST_LINE: usize = 12;
/// The rows of the chart. The middle one is an even game.
const CHART_ROWS: usize = 5;
/// The discs between numbers on the chart's axis.
const AXIS_STEP: usize = 5;

/// What a move leads to, such as `wins in 3 moves`.
pub fn prospect(it: &Assessment) -> String {
    let verb = match it.bounds.verdict() {
        Some(Verdict::Win) => "wins",
        Some(Verdict::Loss) => "loses",
        Some(Verdict::Draw) => return "ties".to_owned(),
        None => return guess(it),
    };
    match it.moves_to_end() {
        Some(1) => format!("{verb} at once"),
        Some(moves) => format!("{verb} in {moves} moves"),
        None => verb.to_owned(),
    }
}

fn guess(it: &Assessment) -> String {
    let proven = match (it.bounds.lower, it.bounds.upper) {
        (Score::DRAW, _) => "ties at least, ",
        (_, Score::DRAW) => "ties at most, ",
        _ => "",
    };
    // A guess must not read as a certainty.
    format!("{proven}about {:.0}% of the points", (it.expected_points * 100.0).clamp(1.0, 99.0))
}

/// How a front end names the sides and the columns.
pub struct Commentator<'a> {
    pub players: [&'a str; 2],
    pub column: &'a dyn Fn(Column) -> String,
}

impl Commentator<'_> {
    /// Each move, a chart and a count of the grades, with no newline at the end.
    pub fn review(&self, review: &Review) -> String {
        let opening = review.opening.as_ref().map(|it| self.opening(it));
        if review.moves.is_empty() {
            return opening.unwrap_or_else(|| "There is no move to review.".to_owned());
        }
        let moves = review.moves.iter().map(|it| self.graded_move(it)).collect();
        let summaries = [Player::First, Player::Second].map(|it| self.summary(review, it));
        let summaries = summaries.into_iter().chain([self.resistance(review)]).flatten().collect();
        let parts = [moves, self.chart(review), summaries];
        let parts = parts.map(|lines: Vec<String>| lines.join("\n"));
        Vec::from_iter(opening.into_iter().chain(parts)).join("\n\n")
    }

    fn opening(&self, it: &OpeningReview) -> String {
        let [first, second] = self.players;
        let mut lines = vec![format!("Opening: {second} {}", prospect(&it.best))];
        let better: String = it.better_offer.iter().map(|&column| (self.column)(column)).collect();
        let advice = if better.is_empty() { better } else { format!("; more even is {better}") };
        lines.extend(it.offer.map(|grade| format!("  The offer: {}{advice}", words(grade))));
        let side = if it.is_swapped { first } else { second };
        lines.extend(it.choice.map(|grade| format!("  The choice of {side}: {}", words(grade))));
        lines.join("\n")
    }

    fn graded_move(&self, it: &MoveReview) -> String {
        let player = self.players[it.position.side_to_move().index()];
        let (number, column) = (it.position.ply() + 1, (self.column)(it.played.column));
        let head = format!("{number:3}. {player:0$} {column}  ", self.name_width());
        let (grade, played) = (words(it.grade), prospect(&it.played));
        let Some(better) = &it.better else { return format!("{head}{grade}: {played}") };
        let fault = format!("{head}{grade}: {played}{}", self.line(&it.played));
        let allowed = it.allowed.as_ref().map(|it| it.reason(self.players));
        let (column, worth) = ((self.column)(better.column), prospect(better));
        let better = format!("better is {column}: {worth}{}", self.line(better));
        let lines: Vec<_> = [Some(fault), allowed, Some(better)].into_iter().flatten().collect();
        lines.join(&format!("\n{:1$}", "", head.len()))
    }

    fn resistance(&self, review: &Review) -> Option<String> {
        let it = review.longest_resistance()?;
        let player = self.players[it.position.side_to_move().index()];
        let (moves, column) = (it.resistance()?, (self.column)(it.better.as_ref()?.column));
        let (number, unit) = (it.position.ply() + 1, if moves == 1 { "move" } else { "moves" });
        let is_exact = it.played.score().and(it.better.as_ref()?.score()).is_some();
        let least = if is_exact { "" } else { "at least " };
        Some(format!(
            "{player} could have held out {least}{moves} {unit} longer with {column} at move {number}."
        ))
    }

    fn line(&self, it: &Assessment) -> String {
        let names: Vec<_> =
            it.line.iter().take(LONGEST_LINE).map(|&it| (self.column)(it)).collect();
        let more = if it.line.len() > LONGEST_LINE { " ..." } else { "" };
        if names.len() > 1 { format!(" ({}{more})", names.join(" ")) } else { String::new() }
    }

    /// Who stands better after each move: `*` where that is proven, and `?` where it is a guess.
    fn chart(&self, review: &Review) -> Vec<String> {
        let labels: [_; CHART_ROWS] = [self.players[0], "", "even", "", self.players[1]];
        let width = self.name_width().max("even".len());
        let mark = |it: &MoveReview, row| match it.played.estimate {
            _ if chart_row(it) != row => ' ',
            None => '*',
            Some(_) => '?',
        };
        let rows = labels.iter().enumerate().map(|(row, label)| {
            let marks: String = review.moves.iter().map(|it| mark(it, row)).collect();
            format!("{label:>width$} |{}", marks.trim_end())
        });
        let mut axis = String::new();
        for (place, it) in review.moves.iter().enumerate() {
            let number = it.position.ply() + 1;
            if number.is_multiple_of(AXIS_STEP) {
                axis = format!("{axis:place$}{number}");
            }
        }
        rows.chain((!axis.is_empty()).then(|| format!("{:width$}  {axis}", ""))).collect()
    }

    fn summary(&self, review: &Review, player: Player) -> Option<String> {
        let own = || review.moves.iter().filter(|it| it.position.side_to_move() == player);
        let counted = |&grade: &Grade| {
            let count = own().filter(|it| it.grade == grade).count();
            (count > 0).then(|| format!("{} {count}", words(grade)))
        };
        let counts: Vec<_> = Grade::VARIANTS.iter().filter_map(counted).collect();
        own().next().map(|_| format!("{}: {}", self.players[player.index()], counts.join(", ")))
    }

    fn name_width(&self) -> usize {
        self.players[0].len().max(self.players[1].len())
    }
}

fn chart_row(it: &MoveReview) -> usize {
    ((1.0 - it.first_player_points()) * (CHART_ROWS - 1) as f64).round() as usize
}

/// A grade as people read it, such as `slower win`.
pub fn words(grade: Grade) -> String {
    grade.name().replace('_', " ")
}
