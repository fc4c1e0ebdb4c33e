use serde_json::json;

use crate::common::Dialogue;
use crate::{run, run_json};

#[test]
fn scores_follow_their_positions() {
    let solved = "4455 18\n44556 -18\n44455554221 -15\n";
    for flags in ["", "--no-book", "--hash 1", "--threads 3", "--threads auto"] {
        assert_eq!(run(&format!("solve {flags}"), "4455\nddeef 7\n44455554221").success(), solved);
    }
    assert_eq!(run("solve --weak", solved).success(), "4455 1\n44556 -1\n44455554221 -1\n");
}

#[test]
fn the_first_moves_are_solved_without_a_book() {
    let stdout = run("solve --no-book --hash 256", "startpos\n4453\n").success();
    assert_eq!(stdout, "startpos 1\n4453 -2\n");
}

#[test]
fn a_win_with_the_last_disc_is_not_a_draw() {
    let solved = "211131416572345677654327654322345677654321 -1\n\
                  257771314744647214154617633623313656555222 0\n";
    assert_eq!(run("solve", solved).success(), solved);
}

#[test]
fn analysis_scores_each_column() {
    let analysed = "226744515337 -1 0 -1 7 6 -2 0\n\
                    662144373551 0 -2 6 7 -1 0 -1\n\
                    475772722323 -14 4 4 3 4 -3 4\n\
                    1212121 - - - - - - -\n";
    let positions = "226744515337\n662144373551\n475772722323\n1212121\n";
    for flags in ["", "--no-book"] {
        assert_eq!(run(&format!("solve --analyze {flags}"), positions).success(), analysed);
    }
    let weak = run("solve --analyze --weak", "226744515337").success();
    assert_eq!(weak, "226744515337 -1 0 -1 1 1 -1 0\n");
}

#[test]
fn json_has_null_for_a_full_column() {
    let solved = &run_json("solve --analyze --size 4x4", "1111")[0];
    assert_eq!((&solved["position"], &solved["scores"][0]), (&json!("1111"), &json!(null)));
    assert_eq!(
        solved["scores"][1],
        -run_json("solve --size 4x4", "11112")[0]["score"].as_i64().unwrap()
    );
}

#[test]
fn bad_lines_are_reported_and_the_rest_are_solved() {
    for threads in [1, 2] {
        let input = "44x\n4444444\n408\n4455\n12121212\n4 4\n";
        let finished = run(&format!("solve --threads {threads}"), input);
        assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), "4455 18\n"));
        let errors: Vec<&str> = finished.stderr.lines().collect();
        let expected = [
            "stdin:1: move 3 'x': not a move",
            "stdin:2: move 7 '4': the column is full",
            "stdin:3: move 2 '0': no such column: columns count from 1",
            "stdin:5: move 8 '2': the game is over",
        ];
        assert_eq!(errors[..4], expected);
        assert!(errors.len() == 5 && errors[4].starts_with("stdin:6: the line reads two ways"));
    }
}

#[test]
fn threads_keep_the_order_of_a_batch_longer_than_their_window() {
    let solved = run("generate --phase end --count 5000", "").success();
    let body = solved.split_once('\n').unwrap().1;
    assert_eq!(run("solve --threads 4", &solved).success(), body);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for threads in ["1", "3"] {
        let mut solver = Dialogue::start(&["solve", "--threads", threads]);
        for (position, score) in [("4455", 18), ("44556", -18), ("5/5/5/1yy2/1rr2 r", 10)] {
            solver.send(position);
            assert_eq!(solver.line(), format!("{position} {score}"));
        }
        assert_eq!(solver.finish(), (vec![], Some(0)));
    }
}

#[test]
fn moves_in_place_of_a_file_are_sent_to_stdin() {
    for command in ["solve 4455", "solve 4455 4456"] {
        let finished = run(command, "");
        assert_eq!((finished.code, finished.stdout.as_str()), (Some(2), ""));
        assert!(finished.stderr.contains("4455: no such file; give moves on stdin"));
    }
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let finished = run("solve no-such-file -", "4455");
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(2), "4455 18\n"));
}
