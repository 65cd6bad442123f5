//! The `chesspuz` command.

fn main() -> std::process::ExitCode {
    chesspuz::run_command_line()
}
