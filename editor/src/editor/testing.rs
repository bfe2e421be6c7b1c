//! Running tests, debugging one, and keeping a play as one.

use egui::Context;
use wirework_game::{Changed, Files, Start};
use wirework_graph::{Name, Place};
use wirework_harness::{Case, Recorded, Settings, debug::Launch};

use super::Editor;
use crate::{
    dialog::{Dialog, Purpose},
    dock::Tab,
    project::Kind,
    testing::{self, Action, CaseKey, Job, Measured, News, Request, Work},
};

impl Editor {
    pub(super) fn can_test(&self, action: Action) -> bool {
        let (testing, mut keys) = (&self.views.testing, testing::keys(&self.project));
        let can_play = self.library.is_some() && !self.project.is_lone_graph();
        match action {
            Action::RunAll => can_play && keys.next().is_some(),
            Action::ToggleCoverage => can_play && (testing.measures || keys.next().is_some()),
            Action::RunFailed => can_play && keys.any(|key| testing.failure(&key).is_some()),
            Action::Stop => testing.job.is_some(),
            Action::Record => can_play,
            Action::Keep => can_play && self.views.play.as_ref().is_some_and(|play| play.session.tape.is_some()),
        }
    }

    pub(super) fn test(&mut self, ctx: &Context, action: Action) {
        let (testing, mut keys) = (&mut self.views.testing, Vec::from_iter(testing::keys(&self.project)));
        match action {
            Action::RunAll => self.run_cases(ctx, keys, false),
            Action::RunFailed => {
                keys.retain(|key| testing.failure(key).is_some());
                self.run_cases(ctx, keys, false);
            }
            Action::Stop => self.stop_tests(),
            Action::ToggleCoverage if testing.measures => {
                (testing.measures, testing.coverage) = (false, None);
            }
            Action::ToggleCoverage => {
                testing.measures = true;
                self.run_cases(ctx, keys, false);
            }
            Action::Record => {
                // With the seed that cases have, the test needs no `Seed` step.
                self.views.launch = Some(Launch { start: Start::Project, is_blind: true, ..Launch::default() });
                self.say_of_tests("Play what the test should do, and then keep it as a test.");
            }
            Action::Keep => {
                self.views.play.iter_mut().for_each(|play| play.debugger_mut().pause());
                let shown = self.views.file.clone().filter(|file| self.project.sources().tests.contains_key(file));
                let file = shown.unwrap_or_else(|| format!("tests/recorded{}", Kind::Tests.suffix()).into());
                self.dialog = Some(Dialog::name(Purpose::Recording(file), ""));
            }
        }
    }

    pub(super) fn ask_of_cases(&mut self, ctx: &Context, request: Request, keys: Vec<CaseKey>) {
        if let [only] = &keys[..] {
            self.views.testing.select(only.clone());
        }
        match (request, keys.first().and_then(|key| self.case(key))) {
            (_, None) => {}
            (Request::Show, Some(case)) => {
                self.reveal(&case.place(0));
                self.views.testing.seeks_step = true;
            }
            (Request::Bless, _) if matches!(self.project.files(), Files::Embedded(_)) => {
                self.dialog = Some(Dialog::Failed("Save the project first, so that it has a folder for them.".into()));
            }
            (Request::Run | Request::Bless, _) => self.run_cases(ctx, keys, request == Request::Bless),
            (Request::Debug, Some(case)) => {
                if self.start_job(ctx, Work::Debug(case)) {
                    self.say_of_tests("The case is being played for the debugger.");
                }
            }
        }
    }

    /// Has a case with this name made at the end of the frame, from the game that is being played.
    pub(super) fn keep_play(&mut self, file: &Name, name: &str) -> Result<(), String> {
        let key = (file.clone(), Name::from(name));
        if testing::steps(&self.project, &key).is_some() {
            return Err(format!("`{file}` has a case with that name."));
        } else if self.project.flaw(file).is_some() {
            return Err(format!("Mend `{file}` first, since it cannot be read."));
        }
        let (debugger, tape) = self
            .views
            .play
            .as_ref()
            .and_then(|play| Some((play.debugger(), play.session.tape.clone()?)))
            .ok_or("No game is being played.")?;
        self.views.work = Some(Work::Record(key, tape, (debugger.now().tick, debugger.game().hash().ok())));
        Ok(())
    }

    /// Takes what the job has had to say.
    pub(super) fn follow_tests(&mut self, ctx: &Context) {
        if let Some(work) = self.views.work.take()
            && self.start_job(ctx, work)
        {
            self.say_of_tests("The play is being made into steps.");
        }
        let Some(job) = &self.views.testing.job else { return };
        let ((all, has_ended), revision) = (job.poll(), job.revision);
        if has_ended {
            self.stop_tests();
            ctx.request_repaint();
        }
        // A case that fails at a snapshot writes files beside it, and one that passes again removes those.
        let has_written = |news: &News| {
            let News::Ran(case, verdict) = news else { return false };
            let before = self.views.testing.failure(&(case.file.clone(), case.name.clone()));
            verdict.failure.as_deref().into_iter().chain(before).any(|failure| failure.snapshot.is_some())
        };
        if all.iter().any(has_written) {
            self.reload(Changed::Anything);
        }
        for news in all {
            match news {
                News::Ran(case, verdict) => self.views.testing.note(case, verdict, revision),
                News::Covered(coverage, cases) => {
                    let testing = &mut self.views.testing;
                    testing.coverage = testing.measures.then_some(Measured { coverage, cases, revision });
                }
                News::Launch(launch) => self.views.launch = Some(launch),
                News::Recorded(key, recorded) => self.add_case(ctx, key, recorded),
                News::Refused(errors) => self.dialog = Some(Dialog::CannotPlay(errors)),
            }
            ctx.request_repaint();
        }
    }

    pub(super) fn show_tests(&mut self) {
        /// Enough for its buttons and a few rows.
        const HEIGHT: f32 = 240.0;
        self.dock.make_room(&Tab::Tests, self.views.file.as_ref(), egui::vec2(0.0, HEIGHT));
    }

    fn run_cases(&mut self, ctx: &Context, keys: Vec<CaseKey>, bless: bool) {
        let settings = Settings { bless, coverage: self.views.testing.measures, ..Settings::default() };
        if self.start_job(ctx, Work::Run(keys.iter().filter_map(|key| self.case(key)).collect(), settings)) {
            self.views.testing.waiting = keys.into_iter().collect();
        }
    }

    fn add_case(&mut self, ctx: &Context, (file, name): CaseKey, Recorded { steps, notes, .. }: Recorded) {
        let mut tests = self.project.sources().tests.get(&file).cloned().unwrap_or_default();
        // Its author has been free to use the name meanwhile.
        let name = crate::paths::numbered(&name).find(|name| !tests.cases.contains_key(name)).unwrap_or_default();
        tests.cases.insert(name.clone(), steps);
        self.project.end_gesture();
        self.project.put(&file, tests.into());
        self.project.end_gesture();
        self.project.check();
        self.close(&Tab::Game);
        self.reveal(&Place::file(file.clone()).at("cases").at(&name));
        self.ask_of_cases(ctx, Request::Run, vec![(file, name)]);
        self.views.testing.notes = notes;
    }

    /// Ends the job before it. It says whether it could start.
    fn start_job(&mut self, ctx: &Context, work: Work) -> bool {
        self.stop_tests();
        let Some(library) = self.library_to_play() else { return false };
        match Job::start(ctx, &self.project, library, work) {
            Ok(job) => {
                self.views.testing.job = Some(job);
                self.views.testing.notes.clear();
                self.show_tests();
            }
            Err(error) => self.dialog = Some(Dialog::Failed(format!("The tests cannot be started: {error}"))),
        }
        self.views.testing.job.is_some()
    }

    fn stop_tests(&mut self) {
        // What was said of a job that runs no cases goes with it.
        if self.views.testing.job.take().is_some_and(|job| !job.runs_cases) {
            self.views.testing.notes.clear();
        }
        self.views.testing.waiting.clear();
    }

    fn say_of_tests(&mut self, note: &str) {
        self.views.testing.notes = vec![note.into()];
        self.show_tests();
    }

    fn case(&self, key: &CaseKey) -> Option<Case> {
        Some(Case { file: key.0.clone(), name: key.1.clone(), steps: testing::steps(&self.project, key)?.clone() })
    }
}
