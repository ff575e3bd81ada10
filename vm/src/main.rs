//! The `dalvik-run` command.

mod cli;

fn main() {
    cli::main()
}
