//! The `fourfold` command.

fn main() -> std::process::ExitCode {
    fourfold::internal::run_command_line()
}
