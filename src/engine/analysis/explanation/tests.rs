//! Plays each idea out against every defence, on the plain grid.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::waiting::Waiting;
use super::*;
use crate::board::plain::{PlainBoard, for_positions, plain_score, varied_rules};
use crate::board::{Board, Grid, Outcome};
use crate::{Control, Engine, Limits, Options, Proof, Rules, Score};

/// A game in which `explanation.player` acts on its idea, and the defender tries everything.
struct Trial<'a> {
    explanation: &'a Explanation,
    plain: PlainBoard,
    heights: Vec<usize>,
    /// Suggests the player's moves in a zugzwang. Only the plain grid judges them.
    adviser: Waiting,
    seen: HashSet<u128>,
}

impl Trial<'_> {
    fn playable(&self) -> Vec<Cell> {
        let columns = self.explanation.position.rules().columns();
        let open = columns.filter(|&column| self.plain.has_room(column));
        open.map(|column| Cell { column, row: self.heights[column.index()] }).collect()
    }

    fn due(&self, player: Player) -> Vec<Cell> {
        self.playable().into_iter().filter(|&it| self.plain.completes_line(it, player)).collect()
    }

    fn play(&mut self, column: Column) -> Option<Outcome> {
        self.heights[column.index()] += 1;
        self.plain.play(column)
    }

    fn undo(&mut self, column: Column) {
        self.heights[column.index()] -= 1;
        self.plain.undo(column);
    }

    fn defend(&mut self, board: Board<u128>) {
        let Explanation { position, player, idea, .. } = self.explanation;
        let grid = Grid::new(position.rules());
        if !self.seen.insert(board.key(grid)) {
            return;
        }
        let defences = self.playable();
        assert!(!defences.is_empty() || self.explanation.is_draw(), "the board is full");
        for defence in defences {
            assert_eq!(self.play(defence.column), None, "the defender ends the game on {defence}");
            assert!(!idea.claimed.contains(&defence), "the defender gets {defence}");
            if !self.due(*player).iter().any(|it| idea.threats.contains(it)) {
                let board = board.play(grid, grid.bit(defence));
                let answer = self.answer(board, defence);
                let has_line = self.play(answer.column) == Some(Outcome::Win(*player));
                // The other ideas claim that their threats are enough.
                if !has_line || idea.kind != IdeaKind::FollowUp {
                    self.defend(board.play(grid, grid.bit(answer)));
                }
                self.undo(answer.column);
            }
            self.undo(defence.column);
        }
    }

    /// The move that the idea calls for, when it has not won yet.
    fn answer(&mut self, board: Board<u128>, defence: Cell) -> Cell {
        let Explanation { position, player, idea, .. } = self.explanation;
        let (grid, playable) = (Grid::new(position.rules()), self.playable());
        let find = |wanted: &dyn Fn(&Cell) -> bool| playable.iter().copied().find(wanted);
        let answer = match idea.kind {
            IdeaKind::StackedThreats => (self.due(player.opponent()).pop())
                .or(find(&|it| it.column == idea.threats[0].column)),
            IdeaKind::Zugzwang => {
                let advice = self.adviser.answer(board, grid.bit(defence));
                find(&|&it| Some(grid.bit(it)) == advice)
            }
            IdeaKind::FollowUp => find(&|it| idea.claimed.contains(it))
                .or(find(&|&it| !idea.claimed.contains(&Cell { row: it.row + 1, ..it }))),
            _ => None,
        };
        answer.unwrap_or_else(|| panic!("no answer to {defence}"))
    }
}

fn assert_is_true(explanation: &Explanation) {
    let Explanation { position, player, line, idea, .. } = explanation;
    println!("{}: {explanation:?}", position.fen());
    let rules = position.rules();
    let grid = Grid::new(rules);
    let mut end = line.iter().fold(*position, |it, &column| it.play(column).unwrap());
    if idea.kind == IdeaKind::None {
        return assert!(position.threats(*player).eq(idea.threats.iter().copied()));
    }
    let goals = idea.threats.iter().fold(0, |bits, &it| bits | grid.bit(it));
    let height =
        |column| (0..).take_while(|&row| end.disc_at(Cell { column, row }).is_some()).count();
    let mut trial = Trial {
        explanation,
        plain: PlainBoard::new(&end),
        heights: rules.columns().map(height).collect(),
        adviser: Waiting::new(grid, goals, grid.cells, u32::MAX),
        seen: HashSet::new(),
    };
    for &column in &idea.sequence {
        if end.side_to_move() != *player {
            assert_eq!(trial.due(player.opponent()), []);
            assert!(trial.due(*player).iter().map(|it| it.column).eq([column]));
        }
        assert_eq!(trial.play(column), None);
        end = end.play(column).unwrap();
    }
    assert!(idea.threats.iter().all(|&it| trial.plain.completes_line(it, *player)));
    let is_own = |it: &Cell| {
        end.disc_at(*it) == Some(*player) || idea.threats.contains(it) || idea.claimed.contains(it)
    };
    assert!(idea.winning_cells.iter().all(is_own));
    assert_eq!(idea.winning_cells.len() < rules.line_length(), explanation.is_draw());
    assert_eq!(end.side_to_move() == *player, idea.kind == IdeaKind::WinAtOnce);
    let due = idea.threats.iter().filter(|it| trial.due(*player).contains(it)).count();
    match (idea.kind, &idea.threats[..]) {
        (IdeaKind::WinAtOnce, [_]) => return assert_eq!(due, 1),
        (IdeaKind::DoubleThreat, [_, _]) => assert_eq!(due, 2),
        (IdeaKind::StackedThreats, &[lower, upper]) => {
            assert_eq!(upper, Cell { row: lower.row + 1, ..lower })
        }
        (IdeaKind::Zugzwang, [_, ..]) => assert_eq!(due, 0),
        (IdeaKind::ForcingSequence, [_, _]) | (IdeaKind::FollowUp, []) => {}
        other => panic!("{other:?}"),
    }
    trial.defend(Board::new(grid, &end));
}

#[test]
fn explanations_are_true_under_any_rules_and_limits() {
    let (mut engine, mut kinds) = (Engine::new(Options::default()).unwrap(), BTreeSet::new());
    for rules in varied_rules() {
        for_positions(rules, 6, 6..=12, |position| {
            let mut known = HashMap::new();
            let score = plain_score(&position, &mut known);
            let solves = [Proof::Weak, Proof::Strong].map(Limits::solve);
            for limits in [Limits::nodes(0), Limits::depth(4)].into_iter().chain(solves) {
                engine.new_game();
                let Some(it) = engine.explain(&position, &limits, &Control::new()) else {
                    assert_eq!(limits.solve, None);
                    continue;
                };
                assert_is_true(&it);
                assert_eq!(it.bounds.verdict(), Some(score.verdict()));
                assert_eq!(it.player == position.side_to_move(), score >= Score::DRAW);
                if it.bounds.exact().is_some() {
                    let end = it.line.iter().fold(position, |it, &column| it.play(column).unwrap());
                    let sign = if it.line.len().is_multiple_of(2) { score } else { -score };
                    assert_eq!(plain_score(&end, &mut known), sign);
                }
                kinds.insert(it.idea.kind);
            }
        });
    }
    assert_eq!(kinds.len(), 7, "{kinds:?}");
}

/// With `--nocapture`, the last lines give the share of each kind.
#[test]
fn half_the_wins_of_real_games_have_an_idea_right_after_the_best_move() {
    let (mut engine, mut counts) = (Engine::new(Options::default()).unwrap(), BTreeMap::new());
    for moves in include_str!("../../../../tests/data/won-in-games.txt").lines() {
        let position = Game::parse(Rules::STANDARD, moves).unwrap().position;
        let it = engine.explain(&position, &Limits::solve(Proof::Strong), &Control::new()).unwrap();
        assert_is_true(&it);
        let [all, at_once] = counts.entry(it.idea.kind).or_insert([0; 2]);
        *all += 1;
        *at_once += usize::from(it.idea.kind != IdeaKind::None && it.line.len() <= 1);
    }
    println!("all, and with no line: {counts:?}");
    assert!(counts.values().map(|it| it[1]).sum::<usize>() >= 500, "{counts:?}");
}
