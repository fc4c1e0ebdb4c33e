//! Long input, oversized input, closed pipes and full disks.

use crate::command;
use crate::common::{self, Dialogue, closed_pipe, run_into};

#[test]
fn a_long_batch_is_answered_before_its_input_ends() {
    const LINES: usize = 100_000;
    for threads in ["1", "2"] {
        let mut solver = Dialogue::start(&["solve", "--threads", threads]);
        solver.send("121212\n".repeat(LINES).trim_end());
        (0..LINES).for_each(|_| assert_eq!(solver.line(), "121212 18"));
        assert_eq!(solver.finish(), (vec![], Some(0)));
    }
}

#[test]
fn a_huge_line_spoils_only_itself() {
    let input = "4".repeat(5_000_000) + "\n4455 18\n";
    for (args, result) in [("solve", "4455 18\n"), ("suite -", "stdin: 1 positions, 0 wrong")] {
        let finished = common::run(command(args), &input);
        assert_eq!(finished.stderr, "stdin:1: the line is longer than 65536 bytes\n");
        assert!(finished.code == Some(1) && finished.stdout.starts_with(result), "{finished:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_binary_file_is_refused() {
    for args in ["solve /dev/zero", "suite /dev/zero"] {
        let finished = common::run(common::short_of_memory(&command(args)), "");
        finished.failure(1, "/dev/zero: this is binary data");
    }
}

#[test]
fn a_closed_stdout_ends_the_command_quietly() {
    let endless = "generate --phase end --count 1000000 --threads 2";
    for args in ["solve", "suite -", "perft 1", "completions zsh", endless] {
        run_into(closed_pipe(), command(args), "4455 18\n").success();
    }
}

#[test]
fn a_closed_stdout_excuses_no_fault_that_was_reported() {
    for (args, input, code, cause) in [
        ("solve", "44x\n4455\n", 1, "stdin:1: move 3"),
        ("solve --threads 2", "44x\n4455\n", 1, "stdin:1: move 3"),
        ("solve no-such-file -", "4455\n", 2, "no-such-file: "),
        ("suite -", "4455 17\n", 1, "stdin:1: wrong score"),
        ("suite no-such-file -", "4455 18\n", 2, "no-such-file: "),
    ] {
        let finished = run_into(closed_pipe(), command(args), input);
        finished.failure(code, cause);
        assert_eq!(finished.stderr.lines().count(), 1, "{finished:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for args in ["", "solve", "suite -", "generate --phase end", "perft 1", "completions zsh"] {
        run_into(common::full_disk(), command(args), "4455 18\n").failure(2, "(os error 28)");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fills_up_keeps_what_was_written() {
    let input = "4455\n".repeat(500);
    for args in ["solve", "generate --phase end"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let limited = common::limited("-f 1", &command(args));
        run_into(file.reopen().unwrap().into(), limited, &input)
            .failure(2, "cannot write the results");
        let kept = std::fs::read_to_string(file.path()).unwrap();
        let whole = common::run(command(args), &input).success();
        assert!(kept.len() >= 512 && whole.starts_with(&kept), "{args}: {kept}");
    }
}
