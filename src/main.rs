//! The `fourfold` command.

fn main() -> std::process::ExitCode {
    fourfold::cli::main(std::env::args_os().collect()).into()
}
