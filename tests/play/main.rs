//! Plays the terminal game through the real binary and real pipes.

#[path = "../common/mod.rs"]
mod common;
mod computer;
mod games;
mod setup;
mod swap;

/// All that a successful run printed.
#[derive(Debug, PartialEq, Eq)]
struct Transcript(String);

/// Runs `fourfold play` with `flags`, which are parted by spaces.
#[track_caller]
fn play(flags: &str, input: impl AsRef<[u8]>) -> Transcript {
    let args: Vec<&str> = ["play"].into_iter().chain(flags.split_whitespace()).collect();
    Transcript(common::fourfold(&args, input).success())
}

/// `moves`, one on each line.
fn typed(moves: &str) -> String {
    moves.chars().flat_map(|column| [column, '\n']).collect()
}

impl Transcript {
    fn count(&self, text: &str) -> usize {
        self.0.matches(text).count()
    }

    /// The rest of each line that starts with `prefix`.
    fn after(&self, prefix: &str) -> Vec<String> {
        self.0.lines().filter_map(|line| line.strip_prefix(prefix)).map(str::to_owned).collect()
    }

    /// Demands these lines, one after another, at any indent.
    #[track_caller]
    fn assert_shows(&self, expected: &[&str]) {
        let lines: Vec<&str> = self.0.lines().map(str::trim_start).collect();
        assert!(lines.windows(expected.len()).any(|window| window == expected), "{}", self.0);
    }
}
