//! Prints the table, and what stands out in it.

use std::fmt;

use crate::job::{Job, Run, Task};

const GAPS_NAMED: usize = 5;
const LONGEST_SHORT_CALL_MICROSECONDS: f64 = 1000.0;

/// The least times of one workload.
pub struct Row {
    name: String,
    calls: usize,
    rust_seconds: f64,
    others: Vec<Entry>,
    is_perft: bool,
    /// The sum of the timed answers, where they are counts.
    total: u64,
}

#[derive(Clone, Copy)]
enum Entry {
    Skipped,
    LacksFeature,
    Seconds(f64),
}

impl Row {
    /// A row with no times yet, and an entry for each interface that `is_there` or not.
    pub fn new(name: &str, job: &Job, is_there: impl Iterator<Item = bool>) -> Row {
        let entry = |is_there| if is_there { Entry::LacksFeature } else { Entry::Skipped };
        Row {
            name: name.to_owned(),
            calls: job.calls,
            rust_seconds: f64::INFINITY,
            others: is_there.map(entry).collect(),
            is_perft: matches!(job.task, Task::Perft { .. }),
            total: 0,
        }
    }

    pub fn note_rust(&mut self, run: &Run) {
        self.rust_seconds = self.rust_seconds.min(run.seconds);
        self.total = run.answers.iter().skip(1).filter_map(|it| it.as_u64()).sum();
    }

    pub fn note(&mut self, interface: usize, seconds: f64) {
        let least = self.others[interface].seconds().map_or(seconds, |old| old.min(seconds));
        self.others[interface] = Entry::Seconds(least);
    }

    fn microseconds_a_call(&self, seconds: f64) -> f64 {
        seconds * 1e6 / self.calls as f64
    }

    fn has_short_calls(&self) -> bool {
        self.microseconds_a_call(self.rust_seconds) <= LONGEST_SHORT_CALL_MICROSECONDS
    }
}

impl Entry {
    fn seconds(self) -> Option<f64> {
        if let Entry::Seconds(seconds) = self { Some(seconds) } else { None }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rust = self.microseconds_a_call(self.rust_seconds);
        write!(f, "| {:<16} | {:>5} | {rust:>15.1} |", self.name, self.calls)?;
        self.others.iter().try_for_each(|entry| match entry {
            Entry::Skipped => write!(f, " {:>12} |", "skipped"),
            Entry::LacksFeature => write!(f, " {:>12} |", "-"),
            Entry::Seconds(seconds) => write!(f, " {:>12.2} |", seconds / self.rust_seconds),
        })
    }
}

pub fn print_heading(interfaces: &[&str]) {
    println!("Each interface's time is a multiple of Rust's, or - if it lacks the feature.\n");
    let names: String = interfaces.iter().map(|name| format!(" {name:>12} |")).collect();
    println!("| Workload         | Calls | Rust, µs a call |{names}");
    println!("|---|--:|--:|{}", "--:|".repeat(interfaces.len()));
}

pub fn print_perft_nodes(rows: &[Row]) {
    let mut heading = "\nPicoseconds for each node that perft counts, in Rust:\n";
    for row in rows.iter().filter(|row| row.is_perft && !row.has_short_calls()) {
        let picoseconds = row.rust_seconds * 1e12 / row.total as f64;
        println!("{}  {}: {picoseconds:.1}", std::mem::take(&mut heading), row.name);
    }
}

/// Any fixed cost is a great ratio to a short call, so those rank by the time that is added.
pub fn print_worst_gaps(interfaces: &[&str], rows: &[Row]) {
    for (are_short, kind) in [(true, "short calls, by the time added"), (false, "long calls")] {
        let mut gaps = Vec::new();
        for row in rows.iter().filter(|row| row.has_short_calls() == are_short) {
            for (name, entry) in interfaces.iter().zip(&row.others) {
                let Some(seconds) = entry.seconds() else { continue };
                let ratio = seconds / row.rust_seconds;
                let added = row.microseconds_a_call(seconds - row.rust_seconds);
                let text = format!("{}, {name}: {ratio:.2} times, {added:+.0} µs a call", row.name);
                gaps.push((if are_short { added } else { ratio }, text));
            }
        }
        gaps.sort_by(|one, other| other.0.total_cmp(&one.0));
        if !gaps.is_empty() {
            println!("\nThe worst gaps in {kind}:");
        }
        gaps.iter().take(GAPS_NAMED).for_each(|(_, text)| println!("  {text}"));
    }
}
