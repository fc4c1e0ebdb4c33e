//! Books that say only who wins, and the proofs within them.

use fourfold::book::Journal;
use fourfold::{Book, Books, Engine, Limits, Options, Outcome, Player, Position, Solver, Verdict};

use crate::{Folder, SAMPLE};

/// Weak and complete to ply 4 on 6x4, with the proof of that board.
const WEAK_SAMPLE: &[u8] = include_bytes!("../data/6x4-weak-v3.book");
const PROOF: &[u8] = include_bytes!("../data/6x4-v1.proof");
const BUILD_WEAK: &str = "build --size 6x4 --weak --depth 4";

/// Every list of up to `plies` moves on a board of `width` columns, one a line.
fn all_games(width: usize, plies: u32) -> String {
    let digit = |number: usize, place| (number / width.pow(place) % width + 1).to_string();
    let game = |number, length| (0..length).map(|place| digit(number, place)).collect::<String>();
    let games = (1..=plies).flat_map(|it| (0..width.pow(it)).map(move |number| game(number, it)));
    games.collect::<Vec<_>>().join("\n")
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("weak", WEAK_SAMPLE);
    folder.write("6x4.proof", PROOF);
    folder
}

#[test]
fn builds_shards_and_a_proof_merge_into_the_committed_sample() {
    let folder = folder();
    let whole = folder.make(BUILD_WEAK, "whole");
    for part in ["1", "2"] {
        folder.make(&format!("{BUILD_WEAK} --threads 2 --shard {part}/2"), part);
    }
    assert_eq!(folder.make("merge 2 1", "joined"), whole);
    assert_eq!(folder.make("merge 6x4.proof whole", "merged"), WEAK_SAMPLE);
    let info = folder.json("book info weak", "");
    assert_eq!((&info["weak"], &info["plies"][0]["lost"]), (&true.into(), &1.into()));
    let verified = folder.json("book verify --sample 10000 weak", "");
    assert_eq!((&verified["faults"], &verified["complete"]), (&0.into(), &true.into()));
}

#[test]
fn a_weak_book_has_the_results_of_an_exact_one_in_about_two_bits_each() {
    let folder = folder();
    let weak = folder.make("build --size 5x4 --weak --depth 10", "w");
    folder.make("build --size 5x4 --depth 10", "e");
    let [info, exact] = ["w", "e"].map(|it| folder.json(&format!("book info {it}"), ""));
    assert_eq!(info["plies"], exact["plies"]);
    let bits = 8.0 * weak.len() as f64 / info["positions"].as_f64().unwrap();
    assert!(bits < 2.5, "{bits}");
    folder.make("merge w sample.book", "mixed");
    assert_eq!(folder.json("book verify --sample 50 mixed", "")["faults"], 0);
    assert_eq!(folder.json("solve --size 5x4 --book mixed", "11")["nodes"], 0);
}

#[test]
fn it_changes_no_score_and_no_result_within_it_or_on_its_edge() {
    let (folder, games) = (folder(), all_games(6, 4));
    for solve in ["solve", "solve --analyze --weak", "solve --analyze --nodes 9999999"] {
        let games = if solve.contains("nodes") { &all_games(6, 2) } else { &games };
        let answers = |book| folder.run(&format!("{solve} --size 6x4 {book}"), games).success();
        assert_eq!(answers("--book weak"), answers("--no-book"), "{solve}");
    }
    assert_eq!(folder.json("solve --weak --analyze --size 6x4 --book weak", "123")["nodes"], 0);
}

#[test]
fn an_exact_build_takes_no_verdict_from_a_weak_journal() {
    let folder = folder();
    let mut journal = Journal::beside(&folder.path("b"), "5x4".parse().unwrap());
    let book = Book::from_bytes("sample", SAMPLE.into()).unwrap();
    let weak: Vec<_> = book.scores().unwrap().at(3).map(|(at, it)| (at, it.weakened())).collect();
    journal.as_mut().unwrap().record_scores(&weak).unwrap();
    drop(journal);
    folder.run("book build --size 5x4 --depth 3 --output b", "").success();
    assert_eq!(folder.read("b"), SAMPLE);
}

#[test]
fn verify_finds_a_false_claim_of_a_proof() {
    let folder = folder();
    folder.write("false.proof", b"proof/1 6x4 startpos first\nstartpos leaf 1\n");
    folder.make("merge false.proof", "false");
    folder.refuses("book verify false", 1, "the book has a win, the solver a loss");
    folder.refuses("book merge weak false.proof --output both", 2, "false.proof: a score differs");
    folder.refuses("book merge sample.book 6x4.proof --output both", 2, "made for 6x4, not 5x4");
}

#[test]
fn a_deeper_proof_is_sound_and_lets_best_win_with_few_nodes() {
    let folder = folder();
    folder.write("p.proof", b"proof/1 7x6 startpos first\nstartpos leaf 4\n");
    folder.refuses("book deepen sample.book", 2, "sample.book has no proof");
    folder.make("merge p.proof", "b");
    let deepened = folder.json("book deepen --nodes 20000 --threads 1 b", "");
    assert!(deepened["proof"].as_u64().unwrap() > 5, "{deepened}");
    assert_eq!(folder.json("book verify --sample 40 b", "")["faults"], 0);

    let mut options = Options::default();
    options.books = Books::Custom(Book::open(folder.path("b")).unwrap());
    let mut first = Engine::new(options.clone()).unwrap();
    options.books = Books::Embedded;
    for seed in 1..=3 {
        options.seed = seed;
        let (mut second, mut position) =
            (Engine::new(options.clone()).unwrap(), Position::new(fourfold::Rules::STANDARD));
        while position.outcome().is_none() {
            let engine = if position.ply() % 2 == 0 { &mut first } else { &mut second };
            let column = engine.best_move(&position, &Limits::nodes(30_000)).unwrap();
            position = position.play(column).unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Player::First)));
    }
}

#[test]
fn a_promised_win_is_found_first_with_any_seed_and_any_number_of_lines() {
    let folder = folder();
    folder.write("p.proof", b"proof/1 7x6 4444 first\n4444 leaf 4\n");
    for option in ["Seed value 0", "Seed value 1", "MultiPV value 3"] {
        let script = format!("setoption name {option}\nposition moves 444444\ngo nodes 20000");
        let stdout = folder.run("--no-book --proof p.proof", &script).success();
        let best = stdout.lines().rfind(|it| {
            it.contains(" score ") && !it.contains("multipv 2") && !it.contains("multipv 3")
        });
        assert!(best.unwrap().contains("score mate"), "{option}: {stdout}");
    }
}

#[test]
fn weak_entries_never_pass_for_exact_ones_and_never_replace_them() {
    let folder = folder();
    folder.make("build --size 5x4 --depth 3 --shard 1/2", "shard");
    folder.make("build --size 5x4 --weak --depth 2", "w");
    folder.json("book extend --count 1000 --depth 3 w", "");
    folder.refuses("book merge shard w --output m", 2, "with 3 discs are missing");

    folder.make("build --size 5x4 --weak --depth 3", "w3");
    assert_eq!(folder.make("merge w3 sample.book", "exact"), SAMPLE);

    let book = Book::from_bytes("sample", SAMPLE.into()).unwrap();
    let exact: Vec<_> = book.scores().unwrap().at(3).collect();
    Journal::beside(&folder.path("w3"), book.rules()).unwrap().record_scores(&exact).unwrap();
    folder.json("book extend --count 0 w3", "");
    assert!(Book::open(folder.path("w3")).unwrap().scores().unwrap().at(3).eq(exact));
}

#[test]
fn a_lost_player_chooses_as_if_it_had_no_book_and_says_that_it_loses() {
    let search = |flags| {
        let stdout =
            folder().run(&format!("--size 8x7 {flags}"), "position moves 6\ngo nodes 9000");
        stdout.success().lines().rev().take(2).map(str::to_owned).collect::<Vec<_>>()
    };
    let [with, without] = ["", "--no-book"].map(search);
    assert_eq!(with[0].split(' ').nth(1), without[0].split(' ').nth(1));
    assert!(with[1].contains("score mate -") && without[1].contains("score cp"), "{with:?}");
}

#[test]
fn a_short_analysis_settles_who_wins_before_how_soon() {
    let position = Position::from_moves("7x7".parse().unwrap(), "4444453321").unwrap();
    let solver = || Solver::new("16".parse().unwrap()).unwrap();
    let (mut weak, control) = (solver(), fourfold::Control::new());
    let verdicts = weak.analyze_within(&position, &Limits::solve(fourfold::Proof::Weak), &control);
    let limited = solver().analyze_within(&position, &Limits::nodes(2 * weak.nodes()), &control);
    let verdict = |it: &Option<fourfold::ScoreBounds>| it.and_then(|it| it.verdict());
    assert!(limited.iter().map(verdict).eq(verdicts.iter().map(verdict)), "{limited:?}");
    assert!(limited.iter().flatten().any(|it| it.exact().is_none()));
}

#[test]
fn a_win_that_was_found_beyond_the_book_is_kept_against_every_reply() {
    // The search thinks that the first player is losing here.
    let position = Position::from_moves("10x7".parse().unwrap(), "fdddfdffghgghghh").unwrap();
    let mut solver = Solver::new("16".parse().unwrap()).unwrap();
    let limits = Limits::nodes(200_000);
    for reply in position.legal_moves() {
        let mut engine = Engine::new(Options::default()).unwrap();
        let after = position.play(engine.best_move(&position, &limits).unwrap()).unwrap();
        let Ok(next) = after.play(reply) else { continue };
        let left = next.play(engine.best_move(&next, &limits).unwrap()).unwrap();
        let is_won = left.outcome().is_some() || solver.solve_weak(&left) == Verdict::Loss;
        assert!(is_won, "{}", left.fen());
    }
}
