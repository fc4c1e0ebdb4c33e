//! Uses what the user docs of version 0.1.0 show of the library, beyond the examples that run as
//! doctests. A later version must still pass.

use std::error::Error;
use std::time::Duration;

use fourfold::{
    Book, Books, Column, Control, Engine, HashSize, Limits, Network, Networks, Options, Outcome,
    Player, Position, Proof, Rules, Score, Solver, Verdict,
};

type Checked = Result<(), Box<dyn Error>>;

#[test]
fn games_are_read_and_played() -> Checked {
    let (position, moves) = Position::new(Rules::STANDARD).play_text("a b a b a b")?;
    assert_eq!((position, moves.len()), (Position::from_moves(Rules::STANDARD, "121212")?, 6));
    let won = position.play(Column::new(0))?;
    assert_eq!(won.outcome(), Some(Outcome::Win(Player::First)));
    assert_eq!(won.winning_cells().count(), 4);
    Ok(())
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for moves in ["x", "0", "a2", "8", "1111111", "12121212"] {
        assert!(Position::from_moves(Rules::STANDARD, moves).is_err(), "{moves}");
    }
    assert!("x".parse::<Rules>().is_err() && Rules::new(3, 6).is_err());
    for (fen, cause) in [
        ("4/4/4", "3"),
        ("4/4/4/3?", "is not a disc"),
        ("99/4/4/4", "has more than 12 cells"),
        ("4/5/4/4", "has 5 cells, but the bottom row has 4"),
        ("4/4/r3/4", "a2 is floating"),
        ("4/4/4/rr2", "impossible disc counts"),
        ("4/4/4/4 y", "wrong side to move"),
        ("4/4/yyyy/rrrr", "two winners"),
        ("4/y3/yyy1/rrrr", "a disc was played after"),
        ("4/4/4/4 z", "is not a side to move"),
    ] {
        let error = Position::from_fen(fen, Rules::STANDARD).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
    assert!(Book::open("missing").is_err() && Network::open("missing").is_err());
}

#[test]
fn a_solver_solves_with_any_files() -> Checked {
    let book = Book::from_bytes("book", std::fs::read("tests/data/5x4-v1.book")?)?;
    let network = Network::open("tests/data/4x4-v1.net")?;

    let position = Position::from_moves(Rules::STANDARD, "226744515337")?;
    let books = [Books::None, Books::Embedded, Books::Custom(book)];
    let networks = [Networks::None, Networks::Embedded, Networks::Custom(network)];
    for (books, networks) in books.into_iter().zip(networks) {
        let mut solver =
            Solver::new(HashSize::default())?.with_books(books).with_networks(networks);
        assert_eq!(solver.solve(&position).plies_to_end(&position), 17);
        assert_eq!(solver.solve_weak(&position), Verdict::Win);
        assert_eq!(
            solver.analyze(&position),
            [-1, 0, -1, 7, 6, -2, 0].map(|it| Some(Score::new(it)))
        );
        assert!(solver.nodes() > 0);
    }
    Ok(())
}

#[test]
fn a_solve_can_be_limited() -> Checked {
    let position = Position::from_moves(Rules::STANDARD, "226744515337")?;
    let mut limits = Limits::move_time(Duration::from_secs(200));
    limits.solve = Some(Proof::Weak);
    let mut solver = Solver::new(HashSize::default())?;
    let bounds = solver.solve_within(&position, &limits, &Control::new());
    assert!(bounds.verdict() == Some(Verdict::Win) && bounds.lower <= bounds.upper);
    Ok(())
}

#[test]
fn an_engine_plays_under_any_limits() -> Checked {
    let mut options = Options::default();
    (options.level, options.seed, options.networks) = ("10".parse()?, 7, Networks::None);
    let mut engine = Engine::new(options)?;
    let (position, win) = (Position::from_moves(Rules::STANDARD, "121212")?, Column::new(0));
    let timed = Limits::move_time(Duration::from_millis(10));
    let proofs = [Proof::Weak, Proof::Strong].map(Limits::solve);
    for limits in [Limits::depth(2), Limits::nodes(100), timed].into_iter().chain(proofs) {
        assert_eq!(engine.best_move(&position, &limits), Some(win));
    }

    let (mut limits, control) = (Limits::default(), Control::new());
    limits.infinite = true;
    let start = Position::new("9x7".parse()?);
    assert!(engine.search(&start, &limits, &control, |_| control.stop()).best_move.is_some());
    Ok(())
}
