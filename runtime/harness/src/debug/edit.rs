//! Changes a game by other means than its input. Each change begins another future, with the same input.

use wirework_game::{Message, Project, Source};
use wirework_graph::{Diagnostic, Documents, document::Graph};
use wirework_vm::{Moment, Object};

use super::{Debugger, history::Edit, run::Mode};
use crate::console::{carry_out, changes_the_game};

impl Debugger {
    /// Carries out a line of the console, in which `self` is this object. It gives the answer, or else what is wrong.
    pub fn command(&mut self, line: &str, object: Object) -> Result<String, String> {
        let scope = self.scope(object, line);
        let answer = carry_out(&scope, &mut self.game, line);
        if answer.is_ok() && changes_the_game(line) {
            self.game.vm.take_observed().for_each(drop);
            self.branch();
            self.history.add_edit(self.now(), Edit::Command(line.into(), object));
        }
        answer
    }

    /// Goes on with these documents, from the start of the present tick. If they have errors, nothing changes.
    pub fn revise(
        &mut self,
        source: &Source,
        documents: &Documents,
        have_files_changed: bool,
    ) -> Result<(), Vec<Diagnostic>> {
        let documents = without_looks(documents);
        if have_files_changed {
            self.project = Project::from_documents(source.clone(), documents, self.project.library().clone());
        } else if documents == *self.project.documents() {
            return Ok(());
        } else {
            self.project.revise(documents);
        }
        self.build = self.project.compile(self.options)?;
        self.catch_up();
        Ok(())
    }

    /// Forgets all that came after the present moment, so that the keys play from here.
    pub fn take_over(&mut self) {
        self.branch();
        self.history.cut(self.next_tick());
        self.player.is_out_of_step = true;
        self.resume();
    }

    /// Has the game go on with the latest build, if it has an older one.
    ///
    /// A program can change only between ticks. A tick that is under way is run again, as far as the same step if that
    /// is still at the same node.
    pub(super) fn catch_up(&mut self) {
        if self.game.build().is(&self.build) {
            return;
        }
        let (now, position, mode) = (self.now(), self.game.vm.position(), self.mode.clone());
        let start = Moment { step: 0, ..now };
        self.history.branch(start);
        self.history.add_edit(start, Edit::Reload(self.build.clone()));
        self.forget_after(start);
        self.run_again_to(start);
        if let Some(before) = position {
            self.run_again_to(now);
            if self.game.vm.position().is_none_or(|after| (after.object, after.at) != (before.object, before.at)) {
                self.forget_after(start);
                self.run_again_to(start);
            }
        }
        self.mode = if matches!(mode, Mode::Following(..)) { Mode::Stopped(super::Stop::Asked) } else { mode };
    }

    /// Makes the edits of the moment that the game has just come to.
    pub(super) fn repeat_edits(&mut self) {
        let now = self.now();
        for edit in self.history.edits_at(now) {
            match edit {
                Edit::Command(line, object) => drop(carry_out(&self.scope(object, &line), &mut self.game, &line)),
                Edit::Reload(build) => {
                    let notes = self.game.reload(&build).unwrap_or_else(|refusal| vec![refusal.to_string()]);
                    for message in notes.into_iter().map(Message::Note) {
                        if !self.said.iter().rev().any(|said| said.moment == now && said.message == message) {
                            self.say(now, message);
                        }
                    }
                }
            }
            self.game.vm.take_observed().for_each(drop);
        }
    }

    fn branch(&mut self) {
        self.history.branch(self.now());
        self.forget_after(self.now());
    }

    fn forget_after(&mut self, moment: Moment) {
        self.said.truncate(self.said.partition_point(|said| said.moment < moment));
        self.reached = moment;
    }

    /// Comes to a moment from a keyframe, so that its edits are made afresh. It stays within that moment's tick.
    fn run_again_to(&mut self, moment: Moment) {
        self.mode = Mode::Seeking(moment);
        if moment <= self.now() {
            self.restore(moment.tick);
        }
        while self.now() < moment && !self.is_over() {
            self.advance();
        }
    }
}

/// The same documents without what only the editor reads, so that moving a node is no change to the game.
pub(super) fn without_looks(documents: &Documents) -> Documents {
    let mut documents = documents.clone();
    for graph in documents.graphs.values_mut() {
        let (layout, state_layout, comments, reroutes, folded) = Default::default();
        *graph = Graph { layout, state_layout, comments, reroutes, folded, ..std::mem::take(graph) };
    }
    documents
}
