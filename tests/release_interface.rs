//! Uses every public item of version 0.1.0, as a program written for it would. A later version must
//! pass this file as it is.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::Neg;
use std::str::FromStr;
use std::time::Duration;

use fourfold::{
    Book, BookError, Books, Cell, Clock, Column, Control, Decision, Effort, Engine, Estimate,
    Evaluation, FenError, HashError, HashSize, IllegalMove, Level, Limits, Line, MoveError,
    MoveFault, Network, NetworkError, Networks, Notation, Options, Outcome, Player, Position,
    Proof, Report, Rules, RulesError, Score, ScoreBounds, Solver, StrategyKind, UnknownLevel,
    UnknownStrategy, Verdict,
};

type Checked = Result<(), Box<dyn Error>>;

/// Compiles only if each type has these traits, and can be shared among threads.
macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!([Copy + Hash + Ord] Cell, Column, Estimate, Level, Score, Verdict);
implement!([Copy + Hash + Eq] Outcome, Player, Position, Rules, ScoreBounds);
implement!([Copy + Eq] Clock, Effort, Evaluation, IllegalMove, MoveFault, Notation, Proof, StrategyKind);
implement!([Copy + Ord] HashSize);
implement!([Clone + Eq] Book, Books, Decision, Limits, Line, Network, Networks, Options, Report);
implement!([Clone + Default] Clock, Control, Effort, Estimate, Limits, Options, Report);
implement!([Default + Display + FromStr] HashSize, Level, Rules, StrategyKind);
implement!([Display + Neg] Estimate, Score);
implement!([Error + Clone + Eq] FenError, HashError, IllegalMove, MoveError, MoveFault, RulesError);
implement!([Error + Clone + Eq] UnknownLevel, UnknownStrategy);
implement!([Error] BookError, NetworkError);

#[test]
fn values_can_be_constants() {
    const RULES: Rules = Rules::STANDARD.with_diagonals(false);
    const START: Position = Position::new(RULES);
    const {
        assert!(RULES.width() == 7 && RULES.height() == 6 && RULES.cells() == 42);
        assert!(Rules::MIN_SIDE == 4 && Rules::MAX_SIDE == 12 && !START.rules().diagonals());
        assert!(START.ply() == 0 && START.outcome().is_none());
        assert!(START.side_to_move().opponent().index() == 1);
        assert!(Column::new(3).index() == 3 && Column::new(3).number() == 4);
        assert!(Score::DRAW.value() == 0 && Score::new(-2).verdict() as i8 == Verdict::Loss as i8);
        assert!(Level::MIN.number() == 1 && Level::MAX.number() == 10 && Level::new(0).is_none());
        assert!(HashSize::MIN.mib() == 1 && HashSize::MAX.mib() > 1024);
        assert!(StrategyKind::ALL[0].name().len() == "random".len());
        assert!(Clock::new(Limits::DEFAULT_MOVE_TIME, Duration::ZERO).remaining.as_secs() == 1);
    }
}

#[test]
fn games_are_read_played_and_written() -> Checked {
    let (rules, left) = (Rules::new(7, 6)?, Column::new(0));
    let (position, moves) = Position::new(rules).play_text("a b a b a b")?;
    assert_eq!(Notation::pack(rules, &moves), "121212");
    assert_eq!(Position::from_fen(&position.fen(), rules)?, position);
    assert_eq!(position.mirrored(), Position::from_moves(rules, "767676")?);
    assert!(position.legal_moves().eq(position.children().map(|(column, _)| column)));
    assert_eq!((rules.columns().len(), rules.columns().next_back()), (7, Some(Column::new(6))));
    assert_eq!(position.landing_cell(left)?, Cell { column: left, row: 3 });
    assert_eq!(position.disc_at(Cell { column: Column::new(1), row: 0 }), Some(Player::Second));

    let won = position.play(left)?;
    assert_eq!(
        (won.outcome(), won.winning_cells().count()),
        (Some(Outcome::Win(Player::First)), 4)
    );
    assert_ne!(won.outcome(), Some(Outcome::Draw));
    assert_eq!(Notation::for_rules(rules), Notation::Digits);
    assert_eq!((Notation::Letters.column(left), left.letter()), ("a".into(), 'a'));
    Ok(())
}

#[test]
fn errors_can_be_taken_apart() {
    let fault = |moves| Position::from_moves(Rules::STANDARD, moves).map_err(|it| it.fault);
    assert_eq!(fault("x"), Err(MoveFault::NotAMove));
    assert_eq!(fault("0"), Err(MoveFault::ColumnZero));
    assert_eq!(fault("a2"), Err(MoveFault::WrongRow { lands_on: 1 }));
    assert_eq!(fault("8"), Err(MoveFault::Illegal(IllegalMove::NoSuchColumn { width: 7 })));
    assert_eq!(fault("1111111"), Err(IllegalMove::ColumnFull.into()));
    assert_eq!(fault("12121212"), Err(IllegalMove::GameOver.into()));
    let MoveError { number, text, .. } = Position::from_moves(Rules::STANDARD, "4x").unwrap_err();
    assert_eq!((number, text), (2, "x".into()));

    assert_eq!("x".parse::<Rules>(), Err(RulesError::NotASize("x".into())));
    assert_eq!(Rules::new(3, 6), Err(RulesError::Width(3)));
    assert_eq!(Rules::new(12, 12), Err(RulesError::TooLarge(12, 12)));
    let fen = |text| Position::from_fen(text, Rules::STANDARD).unwrap_err();
    assert_eq!(fen("4/4/4"), FenError::Size(RulesError::Height(3)));
    assert_eq!(fen("4/4/4/3?"), FenError::BadCharacter('?'));
    assert!(matches!(fen("99/4/4/4"), FenError::LongRow(_)));
    assert!(matches!(fen("4/5/4/4"), FenError::RaggedRow { row: 1.., cells: 5, width: 4, .. }));
    assert_eq!(fen("4/4/r3/4"), FenError::FloatingDisc(Cell { column: Column::new(0), row: 1 }));
    assert_eq!(fen("4/4/4/rr2"), FenError::DiscCounts(2, 0));
    assert!(matches!(fen("4/4/4/4 y"), FenError::WrongSide(Player::First | Player::Second)));
    assert_eq!(fen("4/4/yyyy/rrrr"), FenError::TwoWinners);
    assert_eq!(fen("4/y3/yyy1/rrrr"), FenError::PlayedAfterWin(Player::First));
    assert_eq!(fen("4/4/4/4 z"), FenError::BadField("z".into()));

    let size = match HashSize::from_mib(0) {
        Err(HashError::Allocation { mib, cause, .. }) => format!("{mib}: {cause}"),
        Err(HashError::NotASize(text)) => text,
        other => format!("{other:?}"),
    };
    assert_eq!(size, "0");
    let _: UnknownLevel = "11".parse::<Level>().unwrap_err();
    let _: UnknownStrategy = "x".parse::<StrategyKind>().unwrap_err();
    let _: BookError = Book::open("missing").unwrap_err();
    let _: NetworkError = Network::open("missing").unwrap_err();
}

#[test]
fn a_solver_solves_with_any_files() -> Checked {
    let (book, network) =
        (Book::open("tests/data/5x4-v1.book")?, Network::open("tests/data/4x4-v1.net")?);
    assert_eq!((book.rules(), network.rules()), ("5x4".parse()?, "4x4".parse()?));
    assert_eq!(book.score(&Position::new(book.rules())), Some(Score::DRAW));

    let position = Position::from_moves(Rules::STANDARD, "226744515337")?;
    let books = [Books::None, Books::Embedded, Books::Custom(book)];
    let networks = [Networks::None, Networks::Embedded, Networks::Custom(network)];
    for (books, networks) in books.into_iter().zip(networks) {
        let mut solver =
            Solver::new(HashSize::default())?.with_books(books).with_networks(networks);
        solver.set_threads(NonZeroUsize::MIN);
        assert_eq!(solver.solve(&position).plies_to_end(&position), 17);
        solver.forget();
        assert_eq!(solver.solve_weak(&position), Verdict::Win);
        assert_eq!(
            solver.analyze(&position),
            [-1, 0, -1, 7, 6, -2, 0].map(|it| Some(Score::new(it)))
        );
        assert!(solver.nodes() > 0);
    }
    let bounds = -ScoreBounds { lower: Score::DRAW, upper: Score::DRAW };
    assert_eq!((bounds.exact(), bounds.verdict()), (Some(Score::DRAW), Some(Verdict::Draw)));
    Ok(())
}

#[test]
fn an_engine_plays_under_any_options_and_limits() -> Checked {
    use StrategyKind::{AlphaBeta, Best, Mcts, Minimax, Naive, Random};

    let mut options = Options::default();
    (options.hash, options.level, options.seed) = (HashSize::MIN, Level::MAX, 7_u64);
    (options.threads, options.multi_pv) = (NonZeroUsize::MIN, NonZeroUsize::MIN);
    (options.books, options.networks) = (Books::None, Networks::None);
    options.move_overhead = Duration::ZERO;
    let mut engine = Engine::new(options.clone())?;
    let (position, win) = (Position::from_moves(Rules::STANDARD, "121212")?, Column::new(0));

    let mut clock = Clock::new(Duration::from_millis(100), Duration::ZERO);
    (clock.increment, clock.moves_to_go) = (clock.remaining, Some(9_usize));
    let timed = [Limits::move_time(Duration::from_millis(10)), Limits::clock(clock)];
    let proofs = [Proof::Weak, Proof::Strong].map(Limits::solve);
    for mut limits in [[Limits::depth(2), Limits::nodes(100)], timed, proofs].concat() {
        limits.search_moves = vec![win];
        for strategy in [Random, Naive, Minimax, AlphaBeta, Mcts, Best] {
            options.strategy = strategy;
            engine.set_options(options.clone())?;
            engine.new_game();
            assert_eq!(
                (engine.best_move(&position, &limits), engine.options()),
                (Some(win), &options)
            );
        }
    }

    let (mut limits, control, mut reports) = (Limits::depth(4), Control::new(), 0);
    let Limits { depth, nodes, move_time, clock, solve, .. } = limits;
    assert_eq!((depth, nodes, move_time, clock, solve), (Some(4), None, None, None, None));
    (limits.infinite, limits.ponder) = (true, true);
    control.ponder_hit();
    let position = Position::new(Rules::STANDARD);
    let decision = engine.search(&position, &limits, &control, |report: &Report| {
        reports += 1;
        report.lines.iter().filter(|line| line.depth == 4).for_each(|_| control.stop());
    });
    let Decision { best_move, report: Report { lines, effort, .. }, .. } = &decision;
    let Line { depth, selective_depth, evaluation, moves, .. } = &lines[0];
    assert!(control.is_stopped() && reports >= *depth && selective_depth >= depth);
    assert_eq!([*best_move, decision.expected_reply()], [Some(moves[0]), Some(moves[1])]);
    let Effort { nodes, elapsed, permille_full, .. } = *effort;
    assert!(
        nodes > 0 && permille_full < 1000 && (elapsed.is_zero() || effort.nodes_per_second() > 0)
    );
    match *evaluation {
        Evaluation::Estimate(estimate) => assert!(estimate.hundredths().abs() < 1000),
        Evaluation::Proven(bounds) | Evaluation::Open { estimate: _, bounds, .. } => {
            panic!("{bounds:?}")
        }
        other => panic!("{other:?}"),
    }
    Ok(())
}
