//! How long `wirework test` takes over 1,000 small cases, from the start of its process to its end.

use std::{fs, process::Command, time::Instant};

use crate::Result;

const FILES: usize = 10;
const CASES_IN_A_FILE: usize = 100;

pub fn report(rounds: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let wirework = |arguments: &[&str]| -> Result<String> {
        let output = Command::new(env!("CARGO_BIN_EXE_wirework")).current_dir(&folder).args(arguments).output()?;
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if output.status.success() { Ok(out) } else { Err(format!("{out}{errors}").into()) }
    };
    // The example RPG, so that each run loads and compiles a whole game.
    wirework(&["new", ".", "--template", "rpg"])?;
    fs::remove_dir_all(folder.path().join("tests"))?;
    for file in 0..FILES {
        let cases: String = (0..CASES_IN_A_FILE).map(|case| self::case(file * CASES_IN_A_FILE + case)).collect();
        fs::write(folder.path().join(format!("{file}.test.ron")), format!("Tests(format: 1, cases: {{\n{cases}}})"))?;
    }
    println!("cases");
    for (what, flags) in [("", &["test"][..]), (", with coverage", &["test", "--coverage"])] {
        let mut best = f64::INFINITY;
        for _ in 0..rounds {
            let started = Instant::now();
            let out = wirework(flags)?;
            best = best.min(started.elapsed().as_secs_f64());
            let wanted = format!("\n{} passed, 0 failed\n", FILES * CASES_IN_A_FILE);
            out.ends_with(&wanted).then_some(()).ok_or("some cases have not run")?;
        }
        println!("  {} cases of 7 steps and 14 ticks in {best:.3} s{what}", FILES * CASES_IN_A_FILE);
    }
    Ok(())
}

/// Makes two objects, and has one of them answer a global.
fn case(number: usize) -> String {
    format!(
        r#""case {number}": [
            Spawn("sign", {{ "text": Text("{number}") }}), Spawn("great_lantern", {{ "position": Vec2({number}, 8) }}),
            Expect("frame(self) == 0 and sign.text == '{number}'"),
            Set("global.is_lit", Bool(true)), Ticks(12),
            Heard("sounds/flare.wav"), Expect("frame(self) > 0 and self.position.x == {number}"),
        ],
        "#
    )
}
