//! The `motley` command.

fn main() -> std::process::ExitCode {
    motley::run(std::env::args_os())
}
