//! Criterion benchmarks of the library's hot paths: `cargo bench --bench micro`.

#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fourfold::board::perft;
use fourfold::network::classical::evaluate_position;
use fourfold::network::estimate_with;
use fourfold::{
    Engine, HashSize, Limits, Network, Options, Position, PositionReader, Rules, ScoreColumn,
    Solver,
};

/// A board with fixed geometry, one that fits 64 bits, and one that needs 128.
const BOARDS: [&str; 3] = ["7x6", "7x7", "8x8"];
const PERFT_DEPTH: usize = 7;
const SEARCH_DEPTH: usize = 10;

/// The first `count` positions of a file in `positions/`.
fn positions(board: &str, name: &str, count: usize) -> Vec<Position> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("positions/{board}/{name}.txt"));
    let reader =
        PositionReader::open(&path, Rules::STANDARD, ScoreColumn::Ignored).expect("a file");
    reader.take(count).map(|record| record.expect("a position").setup.position).collect()
}

/// Times `work` on each of the same positions, for every board.
fn for_each_position<R>(
    criterion: &mut Criterion,
    group: &str,
    (file, count): (&str, usize),
    mut work: impl FnMut(&Position) -> R,
) {
    let mut group = criterion.benchmark_group(group);
    group.sample_size(20).throughput(Throughput::Elements(count as u64));
    for board in BOARDS {
        let positions = positions(board, file, count);
        group.bench_function(board, |bencher| {
            bencher.iter(|| {
                for position in &positions {
                    black_box(work(black_box(position)));
                }
            });
        });
    }
}

fn move_generation(criterion: &mut Criterion) {
    for_each_position(criterion, "move generation", ("middle-medium", 100), |position| {
        position.children().map(black_box).count()
    });
}

fn evaluation(criterion: &mut Criterion) {
    for_each_position(criterion, "evaluation", ("middle-medium", 100), evaluate_position);
    let network = Network::open(concat!(env!("CARGO_MANIFEST_DIR"), "/networks/fourfold.net"));
    let network = network.expect("a network");
    for_each_position(criterion, "network from scratch", ("middle-medium", 100), |position| {
        estimate_with(&network, position)
    });
}

fn perft_counts(criterion: &mut Criterion) {
    for_each_position(criterion, "perft", ("openings", 1), |position| {
        perft(position, PERFT_DEPTH, &|| false)
    });
}

fn search(criterion: &mut Criterion) {
    let mut engine = Engine::new(Options::default()).expect("memory");
    for_each_position(criterion, "search", ("openings", 5), |position| {
        engine.new_game();
        engine.best_move(position, &Limits::depth(SEARCH_DEPTH))
    });
}

fn solver(criterion: &mut Criterion) {
    let mut solver = Solver::new(HashSize::from_mib(8).expect("a size")).expect("memory");
    for_each_position(criterion, "solver", ("middle-medium", 10), |position| {
        solver.forget();
        solver.solve(position)
    });
}

criterion_group!(benches, move_generation, perft_counts, evaluation, search, solver);
criterion_main!(benches);
