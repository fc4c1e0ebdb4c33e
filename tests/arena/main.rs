//! Tests of the `arena` binary against real subprocesses.
//!
//! Started with `--fake QUIRK` or `--bot QUIRK`, this program is one of those subprocesses: see
//! [`fake`] and [`bot`].

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

/// Lists a module's tests. The compiler warns of any that is left out, as dead code.
macro_rules! trials {
    ($($(#[$condition:meta])* $test:ident),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("arena::");
            vec![$($(#[$condition])* libtest_mimic::Trial::test(format!("{module}::{}", stringify!($test)), || {
                $test();
                Ok(())
            })),*]
        }
    };
}

mod bot;
mod check;
mod codingame;
#[path = "../common/mod.rs"]
mod common;
mod export;
mod extending;
mod fake;
mod faults;
mod grading;
mod journal;
mod keys;
mod logs;
mod openings;
mod options;
mod pool;
#[cfg(target_os = "linux")]
mod processes;
mod rate;
mod report;
mod run;
mod sandbox;
mod setup;
mod shards;
#[cfg(target_os = "linux")]
mod survival;
mod swap;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.split_first().map(|(flag, rest)| (flag.as_str(), rest)) {
        Some(("--fake", quirk)) => return fake::main(quirk),
        Some(("--bot", quirk)) => return bot::main(&quirk[0]),
        _ => {}
    }
    let trials = [
        check::trials(),
        codingame::trials(),
        export::trials(),
        extending::trials(),
        faults::trials(),
        grading::trials(),
        journal::trials(),
        keys::trials(),
        logs::trials(),
        openings::trials(),
        options::trials(),
        pool::trials(),
        #[cfg(target_os = "linux")]
        processes::trials(),
        rate::trials(),
        report::trials(),
        run::trials(),
        setup::trials(),
        shards::trials(),
        #[cfg(target_os = "linux")]
        survival::trials(),
        swap::trials(),
    ];
    libtest_mimic::run(
        &libtest_mimic::Arguments::from_args(),
        trials.into_iter().flatten().collect(),
    )
    .exit();
}
