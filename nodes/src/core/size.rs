//! Sizes and positions that come from a graph, and so can be anything.

use std::fmt::{self, Write};
use std::ops::Range;

use wirework_vm::{Failure, Machine};

/// A size that may be allocated. A negative one is 0.
pub(super) fn allowed(machine: &Machine, size: i128) -> Result<usize, Failure> {
    let limit = machine.schema().project.limits.value_size;
    if size > limit.into() { Err(too_large(limit)) } else { Ok(size.max(0) as usize) }
}

/// The text that `write` makes, which is stopped as soon as it passes the limit.
pub(super) fn written(machine: &Machine, write: impl FnOnce(&mut Bounded) -> fmt::Result) -> Result<String, Failure> {
    let limit = machine.schema().project.limits.value_size;
    let mut out = Bounded { text: String::new(), limit: limit as usize };
    write(&mut out).map(|()| out.text).map_err(|_| too_large(limit))
}

/// The part of `from..to` that lies within a length.
pub(super) fn span(from: i64, to: i64, length: usize) -> Range<usize> {
    let [from, to] = [from, to].map(|end| end.clamp(0, length as i64) as usize);
    from..to.max(from)
}

/// A position as graphs see it, where -1 is none.
pub(super) fn position(found: Option<usize>) -> i64 {
    found.map_or(-1, |index| index as i64)
}

pub(super) struct Bounded {
    text: String,
    limit: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if more.len() > self.limit - self.text.len() { Err(fmt::Error) } else { self.text.write_str(more) }
    }
}

fn too_large(limit: u32) -> Failure {
    format!("more than {limit} items or bytes would be in one value (the project's limit `value_size`)").into()
}
