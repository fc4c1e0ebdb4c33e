//! `Solver::batch` on threads.

use std::num::NonZeroUsize;
use std::sync::mpsc;

use fourfold::{HashSize, Position, Solver};

const THREADS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(1);

#[test]
fn dropping_the_results_ends_the_searches_and_gives_them_no_score() {
    let (sender, events) = mpsc::channel();
    let endless = [Position::new("12x9".parse().expect("the size is supported")); 2];
    let work = move |solver: &mut Solver, position| {
        let _ = sender.send(None);
        let _ = sender.send(Some(solver.solve(&position)));
    };
    let solver = Solver::new(HashSize::default()).expect("there is memory");
    let results = solver.batch(THREADS, endless.into_iter(), work).expect("threads start");
    assert_eq!([events.recv(), events.recv()], [Ok(None); 2]);
    drop(results);
    // The channel closes once both threads have ended.
    assert!(events.recv().is_err());
}

#[test]
#[should_panic = "a batch thread panicked"]
fn a_panic_among_the_items_does_not_pass_for_their_end() {
    let items = (0..3).inspect(|&it| assert!(it < 2));
    let solver = Solver::new(HashSize::MIN).expect("there is memory");
    solver.batch(THREADS, items, |_, it| it).expect("threads start").for_each(drop);
}
