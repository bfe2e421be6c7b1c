//! Turns passing time into a whole number of ticks.

use std::time::Duration;

/// Keeps a game at its tick rate. It reads no clock: its owner says how much time has passed.
#[derive(Clone, Debug)]
pub struct Pacer {
    tick_rate: u32,
    /// Time towards the next tick, in billionths of a tick, so that no rate drifts.
    progress: u64,
}

impl Pacer {
    /// A pacer for that many ticks a second, and at least one.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate: tick_rate.max(1), progress: 0 }
    }

    /// How many ticks to run, now that `elapsed` has passed since the last call.
    ///
    /// It catches up on a tenth of a second at most. So a game that cannot keep up runs slowly, and does not fall
    /// further behind with each frame.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = u128::from(self.progress) + elapsed.as_nanos() * u128::from(self.tick_rate);
        self.progress = (owed % u128::from(TICK)) as u64;
        (owed / u128::from(TICK)).min(self.tick_rate.div_ceil(10).into()) as u32
    }

    /// How long to sleep before a tick is due.
    pub fn until_next(&self) -> Duration {
        Duration::from_nanos((TICK - self.progress).div_ceil(self.tick_rate.into()))
    }
}

const TICK: u64 = 1_000_000_000;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_frames_add_up_to_the_exact_rate() {
        let mut pacer = Pacer::new(60);
        let an_hour = [1, 7, 16, 33, 43].into_iter().cycle().take(5 * 36_000);
        assert_eq!(an_hour.map(|frame| pacer.advance(Duration::from_millis(frame))).sum::<u32>(), 60 * 3600);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut pacer = Pacer::new(60);
        assert_eq!([Duration::MAX, Duration::ZERO].map(|elapsed| pacer.advance(elapsed)), [6, 0]);
    }

    #[test]
    fn the_sleep_ends_just_as_a_tick_is_due() {
        for mut pacer in [0, 1, 60, 144].map(Pacer::new) {
            for _ in 0..200 {
                let instant = Duration::from_nanos(1);
                assert_eq!([pacer.until_next() - instant, instant].map(|elapsed| pacer.advance(elapsed)), [0, 1]);
            }
        }
    }
}
