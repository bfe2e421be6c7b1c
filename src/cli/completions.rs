//! `wirework completions`.

use super::{Failed, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell.
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, mut commands: clap::Command) -> Result<(), Failed> {
    // Written here first, because the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut commands, "wirework", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}
