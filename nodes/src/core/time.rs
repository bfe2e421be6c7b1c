//! The time, and flow nodes that keep it. Those run on their instance's clock, so they stop when it does.

use wirework_vm::{Alarm, Failure, Host, Library, Machine, Next, Via, names, node, outputs};

use super::flow::{Count, Entry, Out};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("time.tick", tick());
    library.add("time.seconds", seconds());
    library.add("time.delta", delta());
    library.add("flow.cooldown", cooldown());
    library.add("flow.throttle", throttle());
    library.add("flow.timer", timer());
}

names! {
    enum Readiness { Out = "out", Cooling = "cooling" }
    enum TimerEntry { Start = "start", Stop = "stop", Pause = "pause", Resume = "resume" }
    enum TimerExit { Out = "out", Elapsed = "elapsed" }
}

outputs! {
    struct Left { left: f64 }
}

node! {
    /// The number of the game's current tick, from 0.
    fn tick<H>(cx: &Context<H>) -> i64 {
        cx.tick().cast_signed()
    }

    /// How many seconds this object's clock has run. A level's clock stops while the player is away.
    fn seconds<H>(cx: &Context<H>) -> f64 {
        in_seconds(cx, cx.now().cast_signed())
    }

    /// The length of a tick in seconds.
    fn delta<H>(cx: &Context<H>) -> f64 {
        in_seconds(cx, 1)
    }

    /// Lets a flow through to `out`, then sends those of the next `seconds` to `cooling`. `left` is the time until it
    /// is ready again. A flow into `reset` makes it ready, and ends here.
    fn cooldown<H>(cx: &mut Context<H>, memory: &mut [i64; 1], via: Via<Entry>, seconds: f64 = 1.0)
        -> Next<Readiness, Left>
    {
        let ([ready_at], now) = (memory, cx.now().cast_signed());
        let exit;
        (exit, *ready_at) = match via.0 {
            Entry::In if now < *ready_at => (Some(Readiness::Cooling), *ready_at),
            Entry::In => (Some(Readiness::Out), now + ticks_or_zero(cx, seconds).cast_signed()),
            Entry::Reset => (None, now),
        };
        Next(exit, Left { left: in_seconds(cx, *ready_at - now) })
    }

    /// Takes `out` at most once in each `seconds`. Flows that come sooner end here, and one new flow stands in for them
    /// all when the time is up. A flow into `reset` forgets them, makes it ready, and ends here.
    fn throttle<H>(cx: &mut Context<H>, memory: &mut [i64; 1], via: Alarm<Entry>, seconds: f64 = 1.0)
        -> Result<Next<Out>, Failure>
    {
        let ([ready_at], now) = (memory, cx.now().cast_signed());
        if via.0 == Some(Entry::In) && now < *ready_at {
            cx.set_alarm(ready_at.abs_diff(now))?;
            return Ok(Next(None, ()));
        }
        cx.cancel_alarm();
        let passes = via.0 != Some(Entry::Reset);
        *ready_at = if passes { now + ticks_or_zero(cx, seconds).cast_signed() } else { now };
        Ok(Next(passes.then_some(Out::Out), ()))
    }

    /// Starts a new flow at `elapsed` some seconds after `start`, and with `repeat` again and again until `stop`. `count`
    /// is how often it has since `start`. A flow into any input goes on at `out`, and `start` begins anew if it runs.
    fn timer<H>(cx: &mut Context<H>, memory: &mut [i64; 3], via: Alarm<TimerEntry>, seconds: f64 = 1.0, repeat: bool)
        -> Result<Next<TimerExit, Count>, Failure>
    {
        // `period` is 0 unless it repeats, and `held` is the ticks that it had left when it was paused.
        let [period, held, count] = memory;
        let alarm = match via.0 {
            Some(TimerEntry::Start) => {
                let ticks = cx.ticks(seconds).cast_signed();
                (*period, *held, *count) = (if repeat { ticks } else { 0 }, 0, 0);
                ticks
            }
            Some(TimerEntry::Stop) => {
                cx.cancel_alarm();
                *held = 0;
                0
            }
            Some(TimerEntry::Pause) => {
                *held = cx.cancel_alarm().map_or(*held, |left| left.max(1).cast_signed());
                0
            }
            Some(TimerEntry::Resume) => std::mem::take(held),
            None => {
                *count = count.wrapping_add(1);
                *period
            }
        };
        if alarm > 0 {
            cx.set_alarm(alarm.cast_unsigned())?;
        }
        Ok(Next(Some(via.0.map_or(TimerExit::Elapsed, |_| TimerExit::Out)), Count { count: *count }))
    }
}

/// A time in ticks. Unlike a wait, one of no seconds lasts no ticks.
pub(crate) fn ticks_or_zero(machine: &Machine, seconds: f64) -> u64 {
    if seconds > 0.0 { machine.ticks(seconds) } else { 0 }
}

fn in_seconds(machine: &Machine, ticks: i64) -> f64 {
    ticks as f64 / f64::from(machine.schema().project.tick_rate())
}
