//! The door example's cases, a test each, as a game's own package would run them.

fn main() -> std::process::ExitCode {
    wirework::testing::main("examples/door", wirework::nodes::standard())
}
