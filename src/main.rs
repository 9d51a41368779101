//! The `hanoi` command.

fn main() -> std::process::ExitCode {
    hanoi_search::cli::main()
}
