//! Help and wrong calls.

use crate::{common, run, run_json};

#[test]
fn version_help_and_completions_describe_the_program() {
    assert_eq!(run("--version", "").success(), format!("fourfold {}\n", env!("CARGO_PKG_VERSION")));
    let commands = ["", "play", "solve", "suite", "generate", "perft", "bench", "completions"];
    let book_commands =
        ["", "build", "merge", "extend", "deepen", "verify", "info"].map(|it| format!("book {it}"));
    for command in commands.into_iter().chain(book_commands.iter().map(String::as_str)) {
        assert!(run(&format!("{command} --help"), "").success().contains("Examples:"), "{command}");
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            run(&format!("completions {shell}"), "").success().contains("no-diagonals"),
            "{shell}"
        );
    }
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        ("perft -1", "0 or more"),
        ("perft 1 4444444", "move 7 '4': the column is full"),
        ("solve --size 13x4", "4 to 12 columns"),
        ("solve --size 12x12", "too large"),
        ("solve --hash 0", "not a table size"),
        ("solve --hash -1", "not a table size"),
        ("solve --hash abc", "not a table size"),
        ("solve --threads 0", "1 to 256 threads"),
        ("solve --nodes -1", "'-1' for '--nodes <N>'"),
        ("suite - --movetime 1s", "'1s' for '--movetime <MS>'"),
        ("solve no-such-file", "no-such-file: "),
        ("solve src", "src: "),
        ("suite", "<FILE>"),
        ("suite - --depth 3", "--strategy"),
        ("suite - --strategy clever", "not a strategy"),
        ("generate --phase end --difficulty hard", "too few empty cells"),
        ("generate --openings --plies 42", "leave no move"),
        ("slove", "solve"),
    ] {
        let finished = run(args, "");
        assert_eq!((finished.code, finished.stdout.as_str()), (Some(2), ""), "{args}");
        assert!(finished.stderr.contains(cause), "{args}: {}", finished.stderr);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_beyond_the_memory_limit_is_an_error() {
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -v 500000; exec \"$0\" solve --hash 1024";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_fourfold")]);
    let finished = common::run(shell, "4455\n");
    assert_eq!(finished.code, Some(2));
    assert!(finished.stderr.contains("cannot allocate a table of 1024 MiB"), "{finished:?}");
}

/// The limits are files on a mount that only the program sees.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the right to make a mount namespace"]
fn a_table_beyond_the_limit_of_a_nested_control_group_is_refused() {
    let script = r#"
        set -e
        mount -t tmpfs none /sys/fs/cgroup
        cd /sys/fs/cgroup
        mkdir -p slurm/job/step
        echo $((200 << 20)) > slurm/job/memory.max
        echo max > slurm/job/step/memory.max
        echo 0::/slurm/job/step > memberships
        mount --bind memberships /proc/$$/cgroup
        exec "$0" solve --hash "$1""#;
    let solve = |mib| {
        let mut shell = std::process::Command::new("unshare");
        shell.args(["--map-root-user", "--mount", "sh", "-c", script]);
        shell.args([env!("CARGO_BIN_EXE_fourfold"), mib]);
        common::run(shell, "4455\n")
    };
    assert_eq!(solve("200").success(), "4455 18\n");
    solve("201").failure(2, "has 200 MiB of memory");
}

#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_cannot_start_is_named() {
    for (args, purpose) in [("solve --threads 2", "solve positions"), ("", "read commands")] {
        let mut command = crate::command(args);
        command.env("RUST_MIN_STACK", (isize::MAX / 2).to_string());
        common::run(command, "").failure(2, &format!("cannot start a thread to {purpose}: "));
    }
}

/// Only a commit that means to change the search or the solver may change this.
const BENCH_NODES: u64 = 3_046_913;

#[test]
fn the_bench_counts_the_pinned_nodes_on_any_cpu_and_with_any_flags() {
    let nodes = &run_json("bench", "")[0]["nodes"];
    assert_eq!(*nodes, BENCH_NODES);
    let mut portable = common::command(&["bench", "--hash", "1", "--threads", "2"]);
    portable.env("FOURFOLD_CPU", "portable");
    let stdout = common::run(portable, "").success();
    assert!(
        stdout.starts_with(&format!("{nodes} nodes ")) && stdout.ends_with(" nps\n"),
        "{stdout}"
    );
}
