//! Who takes scores from a book, and who must not.

use crate::Folder;

/// The lines that the last search of `script` prints, less the fields that depend on the clock.
fn last_search(args: &str, script: &str) -> Vec<String> {
    let stdout = Folder::new().run(args, script).success();
    let lines: Vec<_> = stdout.lines().collect();
    let search = lines.split_inclusive(|line| line.starts_with("bestmove")).next_back().unwrap();
    let steady = |line: &&str| match (line.split_once(" nps "), line.split_once(" pv ")) {
        (Some((head, _)), Some((_, pv))) => format!("{head} pv {pv}"),
        _ => (*line).to_owned(),
    };
    search.iter().map(steady).collect()
}

#[test]
fn solving_in_the_book_takes_no_search() {
    let folder = Folder::new();
    let analysis = folder.json("solve --analyze", "startpos");
    assert_eq!(analysis["scores"], serde_json::json!([-2, -1, 0, 1, 0, -1, -2]));
    assert_eq!(analysis["nodes"], 0);
    assert_eq!(folder.json("solve --weak --threads 2", "4453")["nodes"], 0);
    assert_eq!(folder.json("solve --size 5x4 --book sample.book", "33")["nodes"], 0);
    assert_ne!(folder.json("solve --size 5x4", "33")["nodes"], 0);
    assert_ne!(folder.json("solve --no-book", "43443555")["nodes"], 0);
}

#[test]
fn one_ply_beyond_the_book_the_parents_bound_the_score_and_shorten_the_search() {
    let folder = Folder::new();
    let solve = |flags: &str, moves: &str| -> Vec<serde_json::Value> {
        let stdout = folder.run(&format!("solve --json --size 5x4 {flags}"), moves).stdout;
        stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let moves =
        (0..625).map(|n| [1, 5, 25, 125].map(|unit| (n / unit % 5 + 1).to_string()).concat());
    let moves = moves.collect::<Vec<_>>().join("\n");
    let (plain, helped) = (solve("", &moves), solve("--book sample.book", &moves));
    let field = |results: &[serde_json::Value], name: &str| -> Vec<i64> {
        results.iter().map(|result| result[name].as_i64().unwrap()).collect()
    };
    assert_eq!(plain.len(), 625);
    assert_eq!(field(&helped, "score"), field(&plain, "score"));
    assert!(field(&helped, "nodes").iter().sum::<i64>() < field(&plain, "nodes").iter().sum());

    for (moves, parents) in [("1234", "123\n143"), ("3135", "313\n353"), ("1325", "132\n152")] {
        let least = field(&solve("", parents), "score").into_iter().map(|score| -score).max();
        let unsearched = &solve("--book sample.book --nodes 0", moves)[0];
        assert_eq!(unsearched["bounds"]["lower"].as_i64(), least, "{moves}");
    }
}

#[test]
fn analysis_on_the_edge_of_a_book_agrees_with_a_search() {
    let moves = (0..125).map(|n| [1, 5, 25].map(|unit| (n / unit % 5 + 1).to_string()).concat());
    let moves = moves.collect::<Vec<_>>().join("\n");
    for solve in ["solve --analyze --size 5x4", "solve --analyze --weak --size 5x4"] {
        let scores = |book| Folder::new().run(&format!("{solve} {book}"), &moves).success();
        assert_eq!(scores("--book sample.book"), scores("--no-book"), "{solve}");
    }
}

#[test]
fn the_only_move_that_can_reach_a_book_score_takes_no_search() {
    let (folder, forced) = (Folder::new(), "312557261355");
    let analysis = folder.json("solve --analyze", forced);
    assert_eq!(analysis["scores"], folder.json("solve --analyze --no-book", forced)["scores"]);
    assert_eq!(analysis["nodes"], 0);
    assert_ne!(folder.json("solve", &format!("{forced}4"))["nodes"], 0);
}

#[test]
fn the_embedded_books_agree_with_themselves_and_a_few_with_the_solver() {
    let books = std::fs::read_dir("books").unwrap().map(|it| it.unwrap().path());
    for path in books.filter(|it| it.extension().is_some_and(|it| it == "book")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let sample = if ["7x6", "6x6-no-diagonals", "7x5"].contains(&name) { 10 } else { 0 };
        let verify =
            format!("book verify --sample {sample} --size {}", name.replace("-no", " --no"));
        assert_eq!(Folder::new().json(&verify, "")["solved"], sample);
    }
}

#[test]
fn each_embedded_book_has_the_result_of_its_boards_proof() {
    for path in std::fs::read_dir("books").unwrap().map(|it| it.unwrap().path()) {
        let size = path.file_stem().unwrap().to_str().unwrap();
        let Ok(proof) = std::fs::read_to_string(format!("proofs/{size}.proof")) else { continue };
        let results = [("first", 1), ("second", -1), ("draw", 0)];
        let header = proof.lines().next().unwrap();
        let (_, result) = results.iter().find(|(word, _)| header.ends_with(word)).unwrap();
        let solved =
            Folder::new().json(&format!("solve --weak --nodes 0 --size {size}"), "startpos");
        assert_eq!(solved["score"], *result, "{size}: {solved}");
    }
}

#[test]
fn the_first_moves_of_7x7_are_known_at_once() {
    let stdout = Folder::new().run("--size 7x7", "analyze nodes 1").success();
    let analysis = stdout.lines().next_back().unwrap().strip_prefix("analysis ").unwrap();
    let analysis: serde_json::Value = serde_json::from_str(analysis).unwrap();
    let results = analysis["columns"].as_array().unwrap().iter().map(|it| &it["verdict"]);
    assert!(results.eq(["draw", "loss", "draw", "draw", "draw", "loss", "draw"]), "{analysis}");
}

#[test]
fn best_moves_at_once_from_the_book() {
    let lines = last_search("", "go movetime 100000");
    let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
    assert!(info.contains("score mate 21 exact 1 ") && best == "bestmove 4", "{lines:?}");
    let nodes = info.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap();
    assert!(nodes.parse::<u64>().unwrap() < 10_000, "{info}");
}

#[test]
fn best_plays_perfectly_within_the_book_and_on_its_edge() {
    let folder = Folder::new();
    let moves =
        (1..=5).flat_map(|a| (1..=5).flat_map(move |b| [format!("{a}{b}"), format!("3{a}{b}")]));
    let suite = folder.run("solve --size 5x4", &moves.collect::<Vec<_>>().join("\n")).success();
    let grade = "suite - --size 5x4 --book sample.book --strategy best --nodes 100000 --cold";
    assert_eq!(folder.json(grade, &suite)["optimal"], 50);
}

#[test]
fn multi_pv_has_every_score_from_the_book() {
    let lines = last_search("", "setoption name MultiPV value 7\ngo nodes 1000");
    let scores = lines[lines.len() - 8..].iter().filter_map(|line| line.split(" exact ").nth(1));
    let scores: Vec<_> = scores.map(|rest| rest.split(' ').next().unwrap()).collect();
    assert_eq!(scores, ["1", "0", "0", "-1", "-1", "-2", "-2"]);
}

#[test]
fn within_the_book_a_line_is_perfect_and_needs_no_nodes() {
    let lines = last_search("", "go solve nodes 0");
    let line: Vec<_> = lines[lines.len() - 2].split_once(" pv ").unwrap().1.split(' ').collect();
    assert!(line.len() >= 12, "{lines:?}");
    assert_eq!(Folder::new().json("solve", &line[..12].concat())["score"], 1);
}

#[test]
fn scores_alone_take_no_solving_within_the_book() {
    let lines = last_search("", "setoption name MultiPV value 7\ngo solve scoresonly");
    let infos = &lines[lines.len() - 8..][..7];
    let field = |info: &str, name| {
        info.split_once(name).unwrap().1.split(' ').next().unwrap().parse::<i64>().unwrap()
    };
    assert!(infos.iter().map(|info| field(info, " exact ")).eq([1, 0, 0, -1, -1, -2, -2]));
    assert!(field(&infos[6], " nodes ") < 100, "{infos:?}");
}

#[test]
fn a_hint_has_every_result_from_the_book() {
    let stdout =
        Folder::new().run("play --preset two-player --size 7x6 --diagonals", "hint\n").success();
    for line in ["Hint: play 4.", "1: loses in 20 moves", "3: ties", "4: wins in 21 moves"] {
        assert!(stdout.contains(line), "{stdout}");
    }
}

#[test]
fn no_book_score_reaches_a_search_that_must_not_have_it() {
    let warm_up = "go solve\nmoves 4344355\ngo solve\nposition moves 4344";
    for (switch, go) in [
        ("setoption name UseBook value false", "go nodes 20000"),
        ("setoption name OwnBook value false", "go solve nodes 20000"),
        ("", "go depth 9"),
        ("", "go solve depth 42 nodes 20000"),
    ] {
        let bookless = last_search("--no-book", &format!("position moves 4344\n{go}"));
        assert!(!bookless.concat().contains("exact"), "{bookless:?}");
        assert_eq!(last_search("", &format!("{warm_up}\n{switch}\n{go}")), bookless, "{go}");
    }
}

#[test]
fn the_book_options_are_independent() {
    let knows = |options: &[&str]| {
        let options = options.iter().map(|option| format!("setoption name {option}\n"));
        let script = options.collect::<String>() + "go nodes 100";
        last_search("--size 5x4", &script).concat().contains("exact 0")
    };
    let (file, off, on) =
        ("BookFile value sample.book", "UseBook value false", "usebook value TRUE");
    assert!(knows(&[file]) && knows(&[off, file, on]) && knows(&[file, off, on]));
    assert!(!knows(&[]) && !knows(&[off, file]) && !knows(&[file, off]));
    for cleared in ["BookFile value embedded", "BookFile value <empty>", "BookFile value"] {
        assert!(!knows(&[file, cleared]), "{cleared}");
    }
}
