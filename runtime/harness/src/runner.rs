//! Runs cases against one build of a project.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use wirework_game::{Build, Project, Replay, Start};
use wirework_graph::document::Step;
use wirework_graph::{Diagnostic, Name};
use wirework_vm::{Backend, Options};

use crate::coverage::{Coverage, Tally};
use crate::debug::Launch;
use crate::failure::{Outcome, failure};
use crate::snapshot::{Shelf, Store};
use crate::{Case, Failure, play::Player, session::Session, transcript::Transcript};

/// How cases are run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How the project is compiled.
    pub options: Options,
    /// What runs it.
    pub backend: Backend,
    /// Whether an interpreted twin of each game is saved and loaded afresh after every tick, and must stay the same.
    pub reload_every_tick: bool,
    /// The seed of each case that does not set its own.
    pub seed: u64,
    /// How many seeds such a case is run with, counting up from that one.
    pub seeds: u32,
    /// Whether a screenshot or a trace that differs replaces the stored one.
    pub bless: bool,
    /// Whether to count what runs, for [`Runner::coverage`].
    pub coverage: bool,
}

/// A compiled project, ready to run any number of cases at once.
pub struct Runner<'a> {
    project: &'a Project,
    settings: Settings,
    build: Build,
    screenshots: Option<PathBuf>,
    /// Cases run on the code that players get. Since a game is deterministic, one that fails can be run again with probes.
    probed: OnceLock<Build>,
    store: Arc<Store>,
    tally: Mutex<Tally>,
    stopper: Option<Stopper>,
}

/// How a case went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Why it failed, if it did: with the first of its seeds that it fails with.
    pub failure: Option<Box<Failure>>,
    /// How long it took.
    pub time: Duration,
}

/// Lets another thread end a run. The cases that are under way fail at their next tick.
#[derive(Clone, Debug, Default)]
pub struct Stopper(Arc<AtomicBool>);

impl Default for Settings {
    fn default() -> Self {
        let (options, backend) = Default::default();
        Self { options, backend, reload_every_tick: false, seed: 0, seeds: 1, bless: false, coverage: false }
    }
}

impl<'a> Runner<'a> {
    /// Compiles a project, or gives its errors.
    pub fn new(project: &'a Project, mut settings: Settings) -> Result<Self, Vec<Diagnostic>> {
        settings.options.probes |= settings.coverage;
        let (build, store) = (project.compile(settings.options)?, Store::new(project.source().clone(), settings.bless));
        let (screenshots, probed, tally, stopper) = Default::default();
        Ok(Self { project, settings, build, screenshots, probed, store, tally, stopper })
    }

    /// Has it save the frames of `Screenshot` steps, and the last frame of each case that fails, in a folder.
    pub fn save_screenshots(&mut self, folder: PathBuf) {
        self.screenshots = Some(folder);
    }

    /// Has it end when this says so.
    pub fn obey(&mut self, stopper: Stopper) {
        self.stopper = Some(stopper);
    }

    /// Runs one case, in a new game for each seed.
    pub fn run(&self, case: &Case) -> Result<(), Box<Failure>> {
        let has_trace = case.all_steps().any(|step| matches!(step, Step::MatchTrace(..)));
        let build = if has_trace { self.probed() } else { &self.build };
        let (first, count) = case.seed().map_or((self.settings.seed, self.settings.seeds.max(1)), |seed| (seed, 1));
        let fails = |nth: u32| {
            let seed = first.wrapping_add(nth.into());
            let mut player = self.player(case, build, seed);
            player.session.onlookers.tally = self.settings.coverage.then(Tally::default);
            // The frames that are kept are those of the first seed, or of the one that is reported.
            player.screenshots.take_if(|_| nth > 0);
            let outcome = play(&mut player, case);
            player.session.onlookers.catch_up(&mut player.session.game);
            if let Some(tally) = player.session.onlookers.tally {
                self.tally.lock().unwrap_or_else(PoisonError::into_inner).add(tally);
            }
            outcome.err().map(|failure| (seed, failure))
        };
        let mut failures: Vec<_> =
            (0..count).into_par_iter().filter(|_| !self.has_stopped()).filter_map(fails).collect();
        let seeds = Vec::from_iter(failures.iter().take(10).map(|(seed, _)| seed.to_string()));
        let (failed, more) = (failures.len(), if failures.len() > seeds.len() { ", …" } else { "" });
        let Some((seed, mut failure)) = failures.drain(..).next() else {
            return if self.has_stopped() { Err(failure("the run was stopped", [])) } else { Ok(()) };
        };
        if let Err(again) = play(&mut self.player(case, self.probed(), seed), case) {
            // Under many seeds, the files that another has left must give way to this one's.
            if count > 1 { failure = again } else { failure.trace = again.trace }
        }
        if count > 1 {
            failure
                .found
                .push(format!("this was seed {seed}; it fails with {failed} of {count}: {}{more}", seeds.join(", ")));
        }
        failure.seed = seed;
        Err(failure)
    }

    /// Runs cases on all processors, and gives their outcomes in the same order.
    pub fn run_all(&self, cases: &[Case]) -> Vec<Result<(), Box<Failure>>> {
        cases.par_iter().map(|case| self.run(case)).collect()
    }

    /// Runs cases on all processors, and tells of each by its index as soon as it has ended.
    pub fn run_each(&self, cases: &[Case], tell: impl Fn(usize, Verdict) + Sync) {
        // They begin in order, so that a list of them grows from the top.
        cases.iter().enumerate().par_bridge().for_each(|(index, case)| {
            let started = Instant::now();
            let failure = self.run(case).err();
            if !self.has_stopped() {
                tell(index, Verdict { failure, time: started.elapsed() });
            }
        });
    }

    /// What has run so far, if its settings ask for that.
    pub fn coverage(&self) -> Option<Coverage> {
        let tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        self.settings.coverage.then(|| Coverage::new(self.project, &tally))
    }

    /// The stored screenshots and traces that it has made or changed, by their paths in the project.
    pub fn blessed(&self) -> Vec<Name> {
        self.store.blessed()
    }

    /// A game for the debugger, whose history is this case up to its end or its failure.
    pub fn launch(&self, case: &Case, seed: u64) -> Launch {
        let seed = case.seed().unwrap_or(seed);
        let mut player = self.player(case, self.probed(), seed);
        player.session.onlookers.script = Some((Replay::new(case.file.clone(), seed), Vec::new()));
        drop(play(&mut player, case));
        let replay = player.session.onlookers.script.map(|(replay, _)| replay);
        Launch { start: Start::Empty, seed, replay, ..Launch::default() }
    }

    fn player(&self, case: &Case, build: &Build, seed: u64) -> Player {
        let mut player = Player::new(Session::new(build, seed, self.settings.reload_every_tick));
        player.session.set_backend(self.settings.backend);
        player.screenshots.clone_from(&self.screenshots);
        player.snapshots = Some(Shelf { store: self.store.clone(), file: case.file.clone() });
        let traced =
            case.all_steps().filter_map(|step| if let Step::MatchTrace(_, of) = step { Some(&of[..]) } else { None });
        let (onlookers, mut traced) = (&mut player.session.onlookers, traced.peekable());
        onlookers.transcript = traced.peek().is_some().then(|| Transcript::new(build.schema(), traced));
        onlookers.stopper.clone_from(&self.stopper);
        player
    }

    fn probed(&self) -> &Build {
        let options = Options { probes: true, ..self.settings.options };
        let compiled = || (options != self.settings.options).then(|| self.project.compile(options).ok()).flatten();
        self.probed.get_or_init(|| compiled().unwrap_or_else(|| self.build.clone()))
    }

    fn has_stopped(&self) -> bool {
        self.stopper.as_ref().is_some_and(Stopper::has_stopped)
    }
}

impl Stopper {
    /// Ends the run.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been asked to.
    pub fn has_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A panic fails its own case, and no other.
fn play(player: &mut Player, case: &Case) -> Outcome {
    catch_unwind(AssertUnwindSafe(|| player.play(case))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let mut failure = failure("Rust code panicked", cause.map(String::from));
        (failure.diagnostic.place, failure.trace) = (case.place(player.index), player.session.trace());
        Err(failure)
    })
}
