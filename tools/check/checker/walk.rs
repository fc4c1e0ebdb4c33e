use std::collections::HashSet;

use super::board::{Board, Cells, Rules, each, is_even, lowest};
use super::certificate::Claim;
use super::follow_up::follow_up;
use super::game::Game;
use super::lines::Lines;
use super::memory::{Memory, Needs};

/// How to go on where there is a choice. A set of columns has a bit for each, the leftmost lowest.
pub enum Hint {
    /// The prover plays in this column, counted from 0.
    Move(usize),
    /// The other side tries each of its moves.
    EveryMove,
    /// The prover only follows up in these columns.
    Seal(u16),
    /// The prover plays the `held` columns and the rest as two games. The `duties` are the numbers
    /// of the lines across both that the held part must stop.
    Split { held: u16, duties: Vec<u16> },
}

/// One step from a game to a smaller one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Move(usize),
    Sealed,
    HeldPart,
    MainPart,
}

/// Why a check cannot go on.
pub type Failure = &'static str;

pub trait Hints {
    /// The hint for the game at the end of `path`, which starts at the claim's position.
    fn next(&mut self, path: &[Step]) -> Result<Hint, Failure>;
}

/// A checker for one set of rules. It keeps what it has proven from one claim to the next.
pub trait Check {
    /// Proves `claim` by `hints`, or with none takes it as given.
    fn accept(&mut self, claim: &Claim, hints: Option<&mut dyn Hints>) -> Result<(), String>;
}

/// A checker that remembers up to `memory` proofs.
pub fn new_checker(rules: Rules, memory: usize) -> Box<dyn Check> {
    match rules.lines().len() {
        0..=128 => Box::new(Checker::<2>::new(rules, memory)),
        129..=192 => Box::new(Checker::<3>::new(rules, memory)),
        _ => Box::new(Checker::<6>::new(rules, memory)),
    }
}

struct Checker<const N: usize> {
    board: Board<N>,
    /// The columns from the middle outwards. Those replies take the most general proofs.
    order: Vec<Cells>,
    memory: Memory<N>,
    /// The games of the claims so far, and the fewest empty cells in any.
    accepted: HashSet<Game<N>>,
    fewest_accepted: u32,
    path: Vec<Step>,
    /// The choices that have been made.
    work: u64,
}

/// The hints, or none for a glance, which fails wherever it would need one.
type Source<'a, 'b> = Option<&'a mut (dyn Hints + 'b)>;
type Proof<const N: usize> = Result<Needs<N>, Failure>;

impl<const N: usize> Check for Checker<N> {
    fn accept(&mut self, claim: &Claim, hints: Option<&mut dyn Hints>) -> Result<(), String> {
        let last = self.board.rules.width - 1;
        let game = self.replay(claim, |column| column)?;
        let mirror_image = self.replay(claim, |column| last - column)?;
        if hints.is_some() {
            self.path.clear();
            self.prove(&game, hints).map_err(|cause| format!("{cause}{}", self.place()))?;
        }
        self.accepted.extend([game, mirror_image]);
        self.fewest_accepted = self.fewest_accepted.min(game.empty.count_ones());
        Ok(())
    }
}

impl<const N: usize> Checker<N> {
    fn new(rules: Rules, memory: usize) -> Self {
        let (board, memory) = (Board::new(rules), Memory::new(memory));
        let mut order = board.columns.clone();
        order.sort_by_key(|&it| (2 * board.column_of(it) + 1).abs_diff(rules.width));
        let (accepted, path) = (HashSet::new(), Vec::new());
        Checker { board, order, memory, accepted, fewest_accepted: u32::MAX, path, work: 0 }
    }

    /// The game that `claim` is about, with each of its moves in the column that `place` gives.
    fn replay(&self, claim: &Claim, place: impl Fn(usize) -> usize) -> Result<Game<N>, Failure> {
        let mut game = Game::start(&self.board, claim.is_for_first_player, claim.must_win);
        for &column in &claim.moves {
            let cell = self.cell_in(&game, place(column))?;
            if cell & game.winning_moves(&self.board) != 0 {
                return Err("its moves end the game");
            }
            game = game.play(&self.board, cell);
        }
        Ok(game)
    }

    /// The path in words, with columns counted from 1.
    fn place(&self) -> String {
        let words = self.path.iter().map(|step| match step {
            Step::Move(column) => format!(", then column {}", column + 1),
            Step::Sealed => ", in a seal".to_owned(),
            Step::HeldPart => ", in the held part".to_owned(),
            Step::MainPart => ", in the main part".to_owned(),
        });
        words.collect::<String>().replacen(", then", ", after", 1)
    }

    fn cell_in(&self, game: &Game<N>, column: usize) -> Result<Cells, Failure> {
        let cell = self.board.columns.get(column).map(|it| lowest(it & game.empty));
        cell.filter(|&cell| cell != 0).ok_or("a move is not legal")
    }

    /// Proves the claim of `game`.
    fn prove(&mut self, game: &Game<N>, hints: Source) -> Proof<N> {
        let wins = game.winning_moves(&self.board);
        if wins != 0 {
            let needs = Needs { threats: lowest(wins), ..Needs::NONE };
            return if game.is_provers_turn { Ok(needs) } else { Err("the other side wins") };
        }
        if game.empty == 0 {
            return if game.must_win { Err("the game is drawn") } else { Ok(Needs::NONE) };
        }
        if game.empty.count_ones() >= self.fewest_accepted && self.accepted.contains(game) {
            let blocked = self.board.all_lines - game.other.lines;
            return Ok(Needs { lines: game.prover.lines, threats: 0, blocked });
        }
        let choices = game.safe_moves(&self.board);
        match (choices.count_ones(), game.is_provers_turn) {
            (0, true) => return Err("every move loses"),
            (1, true) => return self.one_move(game, choices, hints),
            (0..=1, false) => return self.every_move(game, hints),
            _ => {}
        }
        let by_following = || (!game.is_provers_turn).then(|| follow_up(&self.board, game))?;
        if let Some(needs) = by_following().or_else(|| self.memory.find(game)) {
            return Ok(needs);
        }
        let work_before = self.work;
        let needs = self.choose(game, choices, hints.ok_or("a glance is not enough")?)?;
        self.work += 1;
        debug_assert!(needs.are_met_by(game));
        self.memory.store(game, needs, self.work - work_before);
        Ok(needs)
    }

    /// Proves a game in which there are several `choices`.
    fn choose(&mut self, game: &Game<N>, choices: Cells, hints: &mut dyn Hints) -> Proof<N> {
        let depth = self.path.len();
        for cell in each(if game.is_provers_turn { choices } else { 0 }) {
            match self.one_move(game, cell, None) {
                Ok(needs) => return Ok(needs),
                Err(_) => self.path.truncate(depth),
            }
        }
        match (hints.next(&self.path)?, game.is_provers_turn) {
            (Hint::Move(at), true) => self.one_move(game, self.cell_in(game, at)?, Some(hints)),
            (Hint::EveryMove, false) => self.every_move(game, Some(hints)),
            (Hint::Seal(columns), _) => self.seal(game, columns, hints),
            (Hint::Split { held, duties }, true) => self.split(game, held, &duties, hints),
            _ => Err("a hint is for the wrong side"),
        }
    }

    fn step(&mut self, step: Step, game: &Game<N>, hints: Source) -> Proof<N> {
        self.path.push(step);
        let needs = self.prove(game, hints)?;
        self.path.pop();
        Ok(needs)
    }

    /// The prover plays `cell`, which does not win at once.
    fn one_move(&mut self, game: &Game<N>, cell: Cells, hints: Source) -> Proof<N> {
        let step = Step::Move(self.board.column_of(cell));
        let mut needs = self.step(step, &game.play(&self.board, cell), hints)?;
        let touched = self.board.through_cell(cell);
        // A threat that the move has made needs one of the lines behind it.
        for threat in each(needs.threats & !game.prover.threats) {
            let lines = (game.prover.lines & touched).numbers();
            let behind = lines.filter(|&it| self.board.lines[it] & game.empty == cell | threat);
            let added = |&line: &usize| (Lines::of([line]) - needs.lines).count();
            let line = behind.min_by_key(added).expect("a threat has a line");
            needs.lines = needs.lines | Lines::of([line]);
        }
        let threats = needs.threats & game.prover.threats;
        Ok(Needs { threats, blocked: needs.blocked - touched, ..needs })
    }

    /// The other side tries every move, none of which wins at once.
    fn every_move(&mut self, game: &Game<N>, mut hints: Source) -> Proof<N> {
        let (playable, safe) = (self.board.playable(game.empty), game.safe_moves(&self.board));
        let mut needs = Needs::NONE;
        // Those that lose at once come last, so that a glance that fails does so quickly.
        for &moves in &[safe, playable ^ safe] {
            for place in 0..self.order.len() {
                if let Some(cell) = each(self.order[place] & moves).next() {
                    let step = Step::Move(self.board.column_of(cell));
                    let next = game.play(&self.board, cell);
                    needs = needs | self.step(step, &next, hints.as_deref_mut())?;
                }
            }
        }
        // No move may win at once, so the lines that lack only one playable cell are blocked.
        let (mut once, mut twice) = (Lines::NONE, self.board.through(game.empty ^ playable));
        for lines in each(playable).map(|cell| self.board.through_cell(cell)) {
            (once, twice) = (once | lines, twice | (once & lines));
        }
        Ok(Needs { blocked: needs.blocked | (once - twice), ..needs })
    }

    /// The prover follows up in `columns`, and plays the inner game on the others.
    fn seal(&mut self, game: &Game<N>, columns: u16, hints: &mut dyn Hints) -> Proof<N> {
        let board = &self.board;
        let sealed = board.cells_of(columns) & game.empty;
        if sealed == 0 || !is_even(sealed) {
            return Err("a seal has no cells, or an odd number");
        }
        let stopped = board.through(sealed & board.answer_rows & !board.playable(game.empty));
        let given_away = board.through(sealed) - stopped - board.through(game.empty ^ sealed);
        if !(given_away & game.other.lines).is_empty() {
            return Err("a seal gives the other side a line");
        }
        let lines = game.other.lines - stopped;
        let inner = game.inner(board, game.empty ^ sealed, lines, game.is_provers_turn);
        let needs = self.step(Step::Sealed, &inner, Some(hints))?;
        Ok(Needs { blocked: (needs.blocked - stopped) | given_away, ..needs })
    }

    /// The prover, who is to move, holds the `held` columns and keeps its claim in the others.
    fn split(
        &mut self,
        game: &Game<N>,
        held: u16,
        duties: &[u16],
        hints: &mut dyn Hints,
    ) -> Proof<N> {
        let board = &self.board;
        let held = board.cells_of(held) & game.empty;
        let (main, duties) = (game.empty ^ held, duties.iter().map(|&line| usize::from(line)));
        if held == 0 || main == 0 || duties.clone().any(|line| line >= board.lines.len()) {
            return Err("a split has an empty part, or a duty that is no line");
        }
        let (in_held, in_main) = (board.through(held), board.through(main));
        let (lines, crossing) = (game.other.lines, in_held & in_main);
        let held_lines = (lines - in_main) | (lines & crossing & Lines::of(duties));
        // The prover moves first in the held part if that gives it the last cell there.
        let holding = Game { must_win: false, ..*game };
        let held_game = holding.inner(board, held, held_lines, !is_even(held));
        let main_game = game.inner(board, main, lines - held_lines, is_even(held));
        let first = self.step(Step::HeldPart, &held_game, Some(hints))?;
        let second = self.step(Step::MainPart, &main_game, Some(hints))?;
        // A game meets its own needs, so neither part needs one of its duties to be blocked.
        let blocked = (first.blocked - in_main) | (second.blocked - in_held) | (crossing - lines);
        Ok(Needs { blocked, ..first | second })
    }
}
