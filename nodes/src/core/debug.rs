//! Logging and assertions.

use wirework_vm::{Failure, Host, Library, Text, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("debug.log", log());
    library.add("debug.assert", assert());
}

node! {
    /// Writes a line to the log.
    fn log<H>(cx: &mut Context<H>, text: Text) {
        cx.log(text);
    }

    /// Faults with a message unless a condition holds.
    fn assert<H>(_cx: &mut Context<H>, condition: bool, message: Text) -> Result<(), Failure> {
        match (condition, message.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => Err("an assertion failed".into()),
            (false, false) => Err(format!("an assertion failed: {message}").into()),
        }
    }
}
