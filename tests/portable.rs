//! What the library must do on every platform, with no features. `.ci/web` also runs this in Node,
//! as WebAssembly.

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use fourfold::engine::Wait;
use fourfold::protocol::serve_polled;
use fourfold::{
    Book, Books, Control, Engine, HashSize, Limits, Network, Networks, Options, Position,
    PositionReader, Rules, Score, ScoreColumn, Solver, StrategyKind,
};
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

type Checked = Result<(), Box<dyn Error>>;

const TWO: NonZeroUsize = NonZeroUsize::MIN.saturating_add(1);

#[test]
fn a_suite_is_read_and_solved_in_a_batch() -> Checked {
    let file = &include_bytes!("../positions/7x6/middle-medium.txt")[..];
    let records = PositionReader::new("suite".into(), file, Rules::STANDARD, ScoreColumn::Required);
    let records = records.take(20).collect::<Result<Vec<_>, _>>()?;
    let stated: Vec<_> = records.iter().map(|record| record.score).collect();
    let mut solver = Solver::new(HashSize::default())?;
    // Where no thread can start, the one that there is does the work.
    solver.set_threads(TWO);
    let found = solver.batch(NonZeroUsize::MIN, records.into_iter(), |solver, record| {
        Some(solver.solve(&record.setup.position))
    })?;
    assert_eq!((stated.len(), found.collect()), (20, stated));
    Ok(())
}

#[test]
fn a_search_finds_a_double_threat_and_its_clock_ends_a_hopeless_one() -> Checked {
    let mut options = Options::default();
    options.threads = TWO;
    let mut engine = Engine::new(options.clone())?;
    let position = Position::from_moves("9x7".parse()?, "4455")?;
    let column = engine.best_move(&position, &Limits::nodes(50_000)).ok_or("no move")?;
    assert!([3, 6].contains(&column.number()), "{column:?}");

    let (position, time) = (Position::new("12x9".parse()?), Duration::from_millis(100));
    for strategy in [StrategyKind::Best, StrategyKind::Mcts] {
        (options.strategy, options.move_overhead) = (strategy, Duration::ZERO);
        engine.set_options(options.clone())?;
        let decision = engine.search(&position, &Limits::move_time(time), &Control::new(), |_| {});
        assert!(decision.best_move.is_some() && decision.report.effort.elapsed >= time);
    }
    Ok(())
}

#[test]
fn a_position_is_analysed_and_a_game_reviewed() -> Checked {
    let (mut engine, control) = (Engine::new(Options::default())?, Control::new());
    let (start, limits) = (Position::new("9x7".parse()?), Limits::nodes(20_000));
    let (end, moves) = start.play_text("5561")?;
    let analysis = engine.analyze(&end, &limits, &control, |_| {});
    assert_eq!(analysis.best().and_then(|it| it.moves_to_end()), Some(2));
    let review = engine.review(&start, &moves, &limits, &control, |_| {})?;
    assert_eq!(serde_json::to_value(&review)?["moves"][3]["played"]["verdict"], "loss");
    Ok(())
}

#[test]
fn a_book_and_a_network_load_from_bytes() -> Checked {
    let (book, network) =
        (include_bytes!("data/5x4-v2.book"), include_bytes!("../networks/fourfold.net"));
    let cut = Book::from_bytes("cut", book[..book.len() - 1].into()).err().ok_or("it loaded")?;
    assert_eq!(cut.to_string(), "cut: the file is truncated");
    let shard = Book::from_bytes("part", include_bytes!("data/5x4-v1.shard").into())
        .err()
        .ok_or("it loaded")?;
    assert!(shard.to_string().starts_with("part: one shard of a book"), "{shard}");
    let foreign = Network::from_bytes("book", book).err().ok_or("it loaded")?;
    assert_eq!(foreign.to_string(), "book: not a fourfold network");

    let mut solver = Solver::new(HashSize::MIN)?
        .with_books(Books::Custom(Book::from_bytes("book", book.into())?))
        .with_networks(Networks::Custom(Network::from_bytes("network", network)?));
    assert_eq!((solver.solve(&Position::new("5x4".parse()?)), solver.nodes()), (Score::DRAW, 0));
    assert_eq!(
        solver.solve(&Position::from_moves(Rules::STANDARD, "226744515337")?),
        Score::new(7)
    );
    Ok(())
}

#[test]
fn the_protocol_is_served_on_one_thread() -> Checked {
    // Each line comes after so many polls, or once the session waits for it.
    let script = [
        (0, "setoption name Size value 9x7"),
        (0, "go infinite"),
        (50, "isready"),
        (0, "query result"),
        (50, "stop"),
        (0, "position moves 121212"),
        (0, "go ponder searchmoves 1"),
        (usize::MAX, "isready"),
        (usize::MAX, "ponderhit"),
        (usize::MAX, "go infinite searchmoves 2 depth 1"),
    ];
    let input = Mutex::new((script.into_iter().peekable(), 0));
    let receive = move |wait| {
        let (lines, polls) = &mut *input.lock().ok()?;
        *polls += 1;
        let (_, line) = lines.next_if(|&(delay, _)| *polls > delay || wait == Wait::ForInput)?;
        *polls = 0;
        Some(line.into())
    };
    let (sender, said) = mpsc::channel();
    let print = move |text: &str| sender.send(text.to_owned()).map_err(std::io::Error::other);
    serve_polled(Engine::new(Options::default())?, Rules::STANDARD.into(), receive, print, |_| {})?;

    let replies: Vec<_> = said.try_iter().filter(|it| !it.starts_with("info ")).collect();
    assert!(replies[0] == "readyok" && replies[1].starts_with("bestmove "), "{replies:?}");
    assert_eq!(replies[2..], ["response none", "readyok", "bestmove 1", "bestmove 2"]);
    Ok(())
}

#[cfg(target_family = "wasm")]
#[test]
fn nothing_waits_for_threads_or_memory_that_cannot_be_had() -> Checked {
    let refusal =
        Solver::new(HashSize::MIN)?.batch(TWO, 0..1, |_, _| ()).err().ok_or("it started")?;
    assert!(refusal.to_string().starts_with("cannot start a thread to solve"), "{refusal}");
    assert!(Solver::new(HashSize::MAX).is_err());

    let mut limits = Limits::depth(2);
    limits.infinite = true;
    let position = Position::new(Rules::STANDARD);
    assert!(Engine::new(Options::default())?.best_move(&position, &limits).is_some());
    Ok(())
}
