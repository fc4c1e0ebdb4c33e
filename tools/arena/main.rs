//! The `arena` command.

fn main() -> std::process::ExitCode {
    fourfold::cli::arena::main(std::env::args_os().collect()).into()
}
