//! The keys and flags that people bring from fastchess and cutechess-cli.

use crate::sandbox::{ONE_ROUND, Sandbox, fake};

trials![
    limits_mean_what_they_mean_there,
    tc_inf_still_obeys_a_timeout_that_is_given,
    arguments_and_first_lines_add_up,
    restart_gives_each_game_a_new_process,
    each_notation_counts_past_nine,
    a_journal_reads_back_with_any_keys,
    what_the_arena_spells_otherwise_is_explained,
];

fn limits_mean_what_they_mean_there() {
    for (keys, go) in [
        ("tc=inf plies=3", "go depth 3"),
        ("tc=infinite nodes=5 --each tc=90", "go nodes 5"),
        ("st=30s tc=inf", "go movetime 30000"),
        ("tc=0+30", "go wtime 30000 btime 30000 winc 30000 binc 30000"),
        ("tc=60s+0.1s --each st=90", "go wtime 60000 btime 60000 winc 100 binc 100"),
        ("depth=2 --each depth=9", "go depth 2"),
        ("tc=9/60 proto=ugi", "go p1time 60000 p2time 60000 p1inc 0 p2inc 0"),
    ] {
        let heard = Sandbox::new().spy_on(keys);
        let first = heard.iter().find(|line| line.starts_with("go"));
        assert_eq!(first.map(String::as_str), Some(go), "{keys}");
    }
}

fn tc_inf_still_obeys_a_timeout_that_is_given() {
    let engine = fake("x", "hang");
    let run = format!("run random {engine} tc=inf depth=1 timeout=2 --concurrency 2 {ONE_ROUND}");
    let results = Sandbox::new().results(&run);
    assert_eq!(results["endings"]["hang"], 2);
    assert_eq!(results["players"][1]["limits"], "tc=inf depth=1");
}

fn arguments_and_first_lines_add_up() {
    let sandbox = Sandbox::new();
    let own = format!(r"{} 'arg=a b' arg= 'initstr=one\ntwo'", fake("x", "spy"));
    let each = "--each depth=1 'arg=$HOME' initstr=three";
    sandbox.results(&format!("run {own} {} {each} {ONE_ROUND}", fake("y", "none")));
    assert_eq!(sandbox.read("arguments").lines().next(), Some("a b||$HOME"));
    assert!(sandbox.read("heard").starts_with("one\ntwo\nthree\nuci\n"));
}

fn restart_gives_each_game_a_new_process() {
    // One more process is tried before the games.
    for (mode, processes) in [("on", 3), ("off", 2), ("auto", 2)] {
        let heard = Sandbox::new().spy_on(&format!("depth=1 restart={mode}"));
        assert_eq!(heard.iter().filter(|&line| line == "uci").count(), processes, "{mode}");
    }
}

fn each_notation_counts_past_nine() {
    let sandbox = Sandbox::new();
    for (size, opening, notation, last_moves) in [
        ("10x6", "aij", "digits", " 1 9 10"),
        ("10x6", "aij", "letters", " a i j"),
        ("4x10", "1111111111", "drops", " P@a9 P@a10"),
    ] {
        sandbox.write("book", opening);
        sandbox.write("log", "");
        let keys = format!("--size {size} --each notation={notation}");
        sandbox.results(&format!("run random naive {keys} {ONE_ROUND} --overwrite --log log"));
        let log = sandbox.read("log");
        let first = log.lines().find(|line| line.contains("position startpos moves")).unwrap();
        assert!(first.ends_with(last_moves), "{first}");
    }
}

fn a_journal_reads_back_with_any_keys() {
    for keys in [
        "plies=1 arg=a restart=off tc=60s",
        "depth=1 restart=on",
        "depth=1 initstr=a",
        "depth=1 tc=inf",
        "tc=0+30",
    ] {
        let sandbox = Sandbox::new();
        sandbox.spy_on(keys);
        assert_eq!(sandbox.header("j")["version"], 3, "{keys}");
        assert_eq!(sandbox.results("report j")["games"], 2);
    }
}

fn what_the_arena_spells_otherwise_is_explained() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("run -engine cmd=x -engine cmd=y", "-engine is not a flag of the arena: write --engine"),
        ("-engine cmd=x", "write --engine"),
        ("run --engine cmd=x -each tc=1", "write --each"),
        ("run random best -srand 4", "write --seed"),
        ("run random best -draw movenumber=9", "-draw is not a flag of the arena: every game is"),
        ("run random best -event cup", "-event is not a flag of the arena: its flags have two"),
        ("run random best -pgnout a.pgn", "`arena export JOURNAL`"),
        ("run random --engine cmd=./fake ponder", "the arena has no key ponder"),
        ("run random --engine cmd=./fake tc=inf", "fake has no limit"),
        ("run random best --each tc=0", "tc=inf means no clock"),
        ("run random best --each tc=1m", "\"1m\" is not a number"),
        ("run random best --each restart=yes", "the modes are on, off and auto"),
    ] {
        sandbox.refuses(line, cause);
    }
}
