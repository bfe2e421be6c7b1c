//! The program that players run.

use std::{fs, io, path::Path};

/// Copies the program. One for Windows is marked as having a window, so that a double click opens no console beside it.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    if is_for_windows(from) {
        let mut bytes = fs::read(to)?;
        if let Some(subsystem) = subsystem(&mut bytes).filter(|subsystem| **subsystem == CONSOLE) {
            *subsystem = WINDOWED;
            fs::write(to, bytes)?;
        }
    }
    Ok(())
}

/// The name of its copy.
pub fn name(program: &Path, game: &str) -> String {
    match game {
        _ if is_for_windows(program) => format!("{game}.exe"),
        super::DATA => format!("{game}-game"),
        _ => game.into(),
    }
}

const WINDOWED: [u8; 2] = 2_u16.to_le_bytes();
const CONSOLE: [u8; 2] = 3_u16.to_le_bytes();

fn is_for_windows(program: &Path) -> bool {
    program.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// That field of a Portable Executable: 68 bytes into the optional header, after a signature of 4 and a header of 20.
fn subsystem(bytes: &mut [u8]) -> Option<&mut [u8; 2]> {
    let offset = u32::from_le_bytes(*bytes.get(0x3C..)?.first_chunk()?);
    let headers = bytes.get_mut(offset as usize..).filter(|headers| headers.starts_with(b"PE\0\0"))?;
    headers.get_mut(4 + 20 + 68..)?.first_chunk_mut()
}
