//! How long the debugger takes to reach any moment of half an hour of the example RPG, and the memory that it keeps.

use std::time::Instant;

use wirework_harness::debug::{Debugger, Launch, MEMORY_CAP};
use wirework_vm::Moment;

use crate::{
    Result, example_rpg,
    scale::{resident, spread},
};

const TICKS: u64 = 30 * 60 * 60;

pub fn report() -> Result<()> {
    let mut debugger = Debugger::new(example_rpg(), &Launch::default()).map_err(|errors| format!("{errors:?}"))?;
    let (mut random, before, started) = (fastrand::Rng::with_seed(1), resident(), Instant::now());
    let (mut walking, mut free) = ("ArrowUp", 0);
    while debugger.now().tick < TICKS {
        // The player confirms whatever is asked, and otherwise walks about.
        let (tick, game) = (debugger.now().tick, debugger.game());
        let is_free = game.world.hears_input(&game.vm, game.vm.player());
        free += u64::from(is_free);
        debugger.key("Space", tick % if is_free { 240 } else { 8 } == 1);
        if !is_free || tick % 40 == 0 {
            debugger.key(walking, false);
        }
        if is_free && tick % 40 == 0 {
            walking = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"][random.usize(..4)];
            debugger.key(walking, true);
        }
        debugger.run();
        (!debugger.is_over()).then_some(()).ok_or("the game has ended early")?;
    }
    let (tick, grown) = (started.elapsed().as_secs_f64() * 1000.0 / TICKS as f64, resident().zip(before));
    let hash = debugger.game().hash()?;
    let mut seek = |moment| {
        let started = Instant::now();
        debugger.seek(moment);
        while debugger.is_seeking() {
            debugger.run();
        }
        started.elapsed().as_secs_f64() * 1000.0
    };
    let times: Vec<_> = (0..500).map(|_| seek(Moment { tick: random.u64(..TICKS), step: random.u64(..3) })).collect();
    seek(Moment { tick: TICKS, step: 0 });
    (debugger.game().hash()? == hash).then_some(()).ok_or("the run has not come back to where it ended")?;
    let (longest, (median, _)) = (times.iter().copied().fold(0.0, f64::max), spread(times));
    let grown = grown.map_or("?".into(), |(after, before)| (after.saturating_sub(before) >> 20).to_string());
    println!(
        "rewind\n  {TICKS} ticks of Lantern, {free} with the player free, at {tick:.3} ms each under the debugger"
    );
    println!("  500 seeks in a median of {median:.1} ms, and {longest:.1} ms at most");
    println!("  {grown} MiB more resident memory, with a cap of {} MiB", MEMORY_CAP >> 20);
    Ok(())
}
