//! What panels ask for. They only read the project, and [`Editor::apply`](crate::Editor) alone changes it.

use std::{hash::BuildHasher, path::PathBuf};

use wirework_graph::{
    Name, NodeId, Place,
    document::Graph,
    edit::{self, Edit},
};
use wirework_vm::{Moment, Object};

use crate::{
    action::Action,
    dialog::{Dialog, FolderFor, Purpose},
    dock::Tab,
    project::Contents,
    testing::{CaseKey, Request},
};

pub enum Command {
    /// Edits the graph that is shown.
    Edit(Edit),
    /// Gives a file other contents, or makes it.
    Put(Name, Contents),
    SetText(Name, String),
    Remove(Name),
    /// Takes back what has been typed or dragged since the gesture began.
    CancelGesture,
    /// Whatever a menu, the palette or a shortcut can ask for.
    Act(Action),
    Ask(Dialog),
    /// Asks for a new name for what is declared at a place, or for a whole file.
    AskToRename(Place),
    /// Carries out what a name was asked for.
    Named(Purpose, String),
    /// Lists the uses of what is declared at a place, or of a whole file.
    FindUses(Place),
    /// Saves, even though another program has changed this file.
    Overwrite(Name),
    /// Takes another program's version of a file in place of the unsaved one.
    Revert(Name),
    /// Carries out what a folder was asked for.
    Chose(FolderFor, PathBuf),
    ShowFile(Name),
    /// Shows a function or state of the graph, or else its main page.
    ShowPage(Option<Name>),
    /// Shows a place's file, with its node selected.
    Reveal(Place),
    /// The same, and leaves a breadcrumb for the graph that was shown.
    Enter(Place),
    /// Goes back to the breadcrumb with this index.
    Back(usize),
    CloseTab(Tab),
    /// Takes the running game to a moment of its history.
    Seek(Moment),
    /// Has the debugger watch an object, or with none all.
    Watch(Object),
    /// Shows a node as it runs on an object.
    WatchAt(Object, Place),
    /// Carries out a line of the running game's console.
    Console(String),
    Cases(Request, Vec<CaseKey>),
    /// Goes on closing or changing the project, whatever is unsaved.
    Abandon,
}

/// The commands of one frame, in the order that they are applied.
#[derive(Default)]
pub struct Commands(pub Vec<Command>);

impl Commands {
    pub fn push(&mut self, command: Command) {
        self.0.push(command);
    }

    pub fn edit(&mut self, edit: Edit) {
        self.push(Command::Edit(edit));
    }
}

/// An id for a new node of the type `is`.
pub fn new_node_id(graph: &Graph, is: &str) -> NodeId {
    edit::new_node_id(graph, is, std::hash::RandomState::new().hash_one(is))
}
