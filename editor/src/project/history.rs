//! Undo and redo for the whole project, a gesture at a time.

use std::mem;

use wirework_graph::{
    Name,
    edit::{self, Edit, EditError},
};

use super::{
    Contents,
    store::{Mark, Store},
};

/// Changes gather in a gesture, whichever files they are to, until that ends and becomes one step.
#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    gesture: Step,
}

/// Its parts are swapped from last to first, which also leaves them in the order for swapping back.
type Step = Vec<Part>;

/// What to swap in to take one file to a neighbouring state.
struct Part {
    file: Name,
    mark: Mark,
    change: Change,
}

enum Change {
    /// One step of edits to a graph, which is far smaller than the graph.
    Edits {
        edits: Box<edit::History>,
        only_moves: bool,
    },
    Whole(Option<Contents>),
}

impl History {
    /// Edits a graph, if there is one at `file`.
    pub fn edit(&mut self, store: &mut Store, file: &Name, edit: Edit) -> Result<(), EditError> {
        if !matches!(self.open_change(file), Some(Change::Edits { .. })) && store.graph_mut(file).is_some() {
            self.gesture.push(Part {
                file: file.clone(),
                mark: store.mark(file),
                change: Change::Edits { edits: Box::default(), only_moves: true },
            });
        }
        let (Some(Change::Edits { edits, only_moves }), Some(graph)) = (self.open_change(file), store.graph_mut(file))
        else {
            return Ok(());
        };
        let (before, is_move) = (edits.version(), edit.only_moves());
        edits.apply(graph, edit)?;
        if edits.version() != before {
            let mut mark = Mark { stamp: store.new_stamp(), is_edited: true, ..store.mark(file) };
            store.swap_mark_of_edit(file, &mut mark, is_move);
            *only_moves &= is_move;
        }
        Ok(())
    }

    /// Gives a file other contents, or none.
    pub fn replace(&mut self, store: &mut Store, file: &Name, mut contents: Option<Contents>, mut mark: Mark) {
        let open = self.open_change(file);
        let is_remembered = matches!(open, Some(Change::Whole(_)));
        if let (Some(Change::Edits { edits, .. }), Some(graph)) = (open, store.graph_mut(file)) {
            edits.end_gesture(graph);
        }
        store.swap(file, &mut contents);
        store.swap_mark(file, &mut mark);
        if !is_remembered {
            self.gesture.push(Part { file: file.clone(), mark, change: Change::Whole(contents) });
        }
    }

    /// Makes the gesture one step, without the files that ended as they began.
    pub fn end_gesture(&mut self, store: &mut Store) {
        let mut step = Step::new();
        while let Some(mut part) = self.gesture.pop() {
            if step.iter().any(|later| later.file == part.file) || part.finish(store) {
                step.push(part);
            } else {
                store.marks.insert(part.file, part.mark);
            }
        }
        if !step.is_empty() {
            step.reverse();
            self.done.push(step);
            self.undone.clear();
        }
    }

    /// Takes back the gesture, and leaves what could be redone before it.
    pub fn cancel_gesture(&mut self, store: &mut Store) {
        swap(&mut mem::take(&mut self.gesture), store);
    }

    /// Gives the files that changed.
    pub fn undo(&mut self, store: &mut Store) -> Vec<Name> {
        self.end_gesture(store);
        take_step(&mut self.done, &mut self.undone, store)
    }

    pub fn redo(&mut self, store: &mut Store) -> Vec<Name> {
        self.end_gesture(store);
        take_step(&mut self.undone, &mut self.done, store)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() || !self.gesture.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.gesture.is_empty()
    }

    pub fn mentions(&self, file: &Name) -> bool {
        self.done.iter().chain(&self.undone).flatten().chain(&self.gesture).any(|part| part.file == *file)
    }

    fn open_change(&mut self, file: &Name) -> Option<&mut Change> {
        Some(&mut self.gesture.iter_mut().rfind(|part| part.file == *file)?.change)
    }
}

impl Part {
    /// Says whether it made any difference.
    fn finish(&mut self, store: &mut Store) -> bool {
        match &mut self.change {
            Change::Edits { edits, .. } => {
                store.graph_mut(&self.file).into_iter().for_each(|graph| edits.end_gesture(graph));
                edits.can_undo()
            }
            Change::Whole(contents) => {
                self.mark.base != store.mark(&self.file).base || *contents != store.get(&self.file)
            }
        }
    }
}

fn take_step(from: &mut Vec<Step>, to: &mut Vec<Step>, store: &mut Store) -> Vec<Name> {
    let Some(mut step) = from.pop() else { return Vec::new() };
    swap(&mut step, store);
    let files = step.iter().map(|part| part.file.clone()).collect();
    to.push(step);
    files
}

fn swap(step: &mut Step, store: &mut Store) {
    step.reverse();
    for Part { file, mark, change } in step {
        match change {
            Change::Edits { edits, .. } => {
                _ = store.graph_mut(file).map(|graph| edits.undo(graph) || edits.redo(graph))
            }
            Change::Whole(contents) => store.swap(file, contents),
        }
        store.swap_mark_of_edit(file, mark, matches!(change, Change::Edits { only_moves: true, .. }));
    }
}
