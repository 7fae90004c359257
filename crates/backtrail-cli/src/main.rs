//! The `backtrail` command.

fn main() {
    backtrail_cli::main(std::env::args_os(), None)
}
