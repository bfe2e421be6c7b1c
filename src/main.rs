//! The `wirework` program.

fn main() -> std::process::ExitCode {
    wirework::cli::main(wirework::nodes::standard())
}
