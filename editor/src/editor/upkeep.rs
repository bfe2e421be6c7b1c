//! Keeping work safe: following the disk, keeping drafts against a crash, and opening and leaving projects.

use std::time::Duration;

use egui::{Context, Event, ViewportCommand};
use wirework_game::{Changed, Watch};

use super::{Destination, Editor, Views};
use crate::{
    debug::Kept,
    dialog::Dialog,
    dock::{Dock, Tab},
    home,
    project::Project,
};

/// How long a change waits for others before it is kept as a draft, in seconds.
const DRAFT_DELAY: f64 = 1.0;

pub(super) struct Upkeep {
    /// Names the project to the [`Home`](crate::Home).
    key: String,
    /// Absent until the first frame, and empty if the folder cannot be watched.
    watch: Option<Option<Watch>>,
    /// The revision of the drafts that are kept, and how many they are.
    drafted: Option<(u64, usize)>,
    /// When the next drafts are due, in egui's time.
    due: Option<f64>,
    has_warned: bool,
    /// The breakpoints and watches that are kept.
    debugging: Kept,
}

impl Upkeep {
    pub fn new(project: &Project) -> Self {
        let key = home::key(project.source());
        Self { key, watch: None, drafted: None, due: None, has_warned: false, debugging: Kept::default() }
    }
}

impl Editor {
    /// Brings back what is remembered of the project that has just been opened.
    pub(super) fn settle_in(&mut self) {
        self.home.remember(self.project.source());
        let drafts = self.home.drafts(&self.upkeep.key);
        if !drafts.is_empty() {
            self.project.recover(drafts);
            self.dialog = self.project.has_unsaved().then_some(Dialog::Recovered);
            self.upkeep.drafted = Some((0, 0));
        }
        self.upkeep.debugging = self.home.debugging(&self.upkeep.key);
        self.views.debugging.kept = self.upkeep.debugging.clone();
        self.views.debugging.kept.breakpoints.forget_strays(&self.project);
        let is_same = self.home.settings.layout_of == self.upkeep.key;
        let keeps = |tab: &Tab| {
            tab.file().map_or(!matches!(tab, Tab::Game | Tab::Start), |file| is_same && self.project.has(file))
        };
        self.dock = Dock::new(&self.home.settings.layout, keeps);
        let front = self.dock.visible().find_map(Tab::file);
        let first = front.or(self.views.file.as_ref()).or(self.project.main_graph()).cloned();
        first.into_iter().for_each(|file| self.show_file(file));
    }

    /// The project has been given a folder.
    pub(super) fn move_house(&mut self) {
        self.home.forget_drafts(&self.upkeep.key);
        self.home.remember(self.project.source());
        self.upkeep = Upkeep::new(&self.project);
    }

    /// Files are also read when the window gets the focus back, since not every folder can be watched.
    pub(super) fn follow_disk(&mut self, ctx: &Context) {
        const SOON: Duration = Duration::from_millis(120);
        let watch = self.upkeep.watch.get_or_insert_with(|| {
            let ctx = ctx.clone();
            Watch::waking(self.project.source(), move || ctx.request_repaint_after(SOON)).ok().flatten()
        });
        // A file that changed under a drag would end it.
        if ctx.input(|input| input.pointer.any_down() && !input.pointer.any_pressed()) {
            return;
        }
        let is_back = ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        let changed = watch.as_mut().and_then(Watch::changed).max(is_back.then_some(Changed::Anything));
        if watch.as_ref().is_some_and(Watch::is_waiting) {
            ctx.request_repaint_after(SOON);
        }
        changed.into_iter().for_each(|changed| self.reload(changed));
    }

    pub(super) fn reload(&mut self, changed: Changed) {
        if let Some(contested) = self.project.reload(changed) {
            self.dialog.get_or_insert(Dialog::ChangedOnDisk(contested));
        }
    }

    /// Writes the settings and the breakpoints, and soon after each change all that is unsaved.
    pub(super) fn keep_safe(&mut self, ctx: &Context) {
        let Self { upkeep, home, project, .. } = self;
        home.settings.layout = self.dock.layout();
        home.settings.layout_of.clone_from(&upkeep.key);
        home.write_settings();
        if upkeep.debugging != self.views.debugging.kept {
            upkeep.debugging = self.views.debugging.kept.clone();
            home.keep_debugging(&upkeep.key, &upkeep.debugging);
        }

        let (now, state) = (ctx.input(|input| input.time), (project.revision(), project.unsaved().count()));
        if state.1 == 0 || self.is_abandoned {
            upkeep.drafted.take().into_iter().for_each(|_| home.forget_drafts(&upkeep.key));
            upkeep.due = None;
        } else if upkeep.drafted != Some(state) && home.keeps_drafts() {
            let wait = *upkeep.due.get_or_insert(now + DRAFT_DELAY) - now;
            if wait > 0.0 || home.is_busy() {
                return ctx.request_repaint_after_secs(wait.max(0.05) as f32);
            }
            (upkeep.drafted, upkeep.due) = (Some(state), None);
            if let Err(error) = home.keep_drafts(&upkeep.key, project.copy_unsaved())
                && !std::mem::replace(&mut upkeep.has_warned, true)
            {
                let warning = format!("Unsaved work cannot be kept against a crash, so save often: {error}");
                self.dialog.get_or_insert(Dialog::Failed(warning));
                ctx.request_repaint();
            }
        }
    }

    /// Goes there at the end of the frame, or else asks about what is unsaved.
    pub(super) fn leave_for(&mut self, destination: Destination) {
        self.leaving = Some(destination);
        self.dialog = self.project.has_unsaved().then_some(Dialog::Unsaved);
    }

    pub(super) fn leave(&mut self, ctx: &Context) {
        match self.leaving.take() {
            None => {}
            Some(Destination::Desktop) => {
                self.home.forget_drafts(&self.upkeep.key);
                ctx.send_viewport_cmd(ViewportCommand::Close);
                self.leaving = Some(Destination::Desktop);
            }
            Some(Destination::Project(source, file)) => {
                self.home.forget_drafts(&self.upkeep.key);
                self.project = Project::load(source, self.project.catalog().clone());
                (self.views, self.upkeep, self.is_abandoned) = (Views::default(), Upkeep::new(&self.project), false);
                self.settle_in();
                file.into_iter().for_each(|file| self.show_file(file));
                ctx.request_repaint();
            }
        }
    }
}
