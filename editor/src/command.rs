//! What panels ask for. They only read the project, and [`Editor::apply`](crate::Editor) alone changes it.

use std::{hash::BuildHasher, path::PathBuf};

use wirework_graph::{
    Name, NodeId, Place,
    document::Graph,
    edit::{self, Edit},
};

pub enum Command {
    /// Edits the graph that is shown.
    Edit(Edit),
    /// Takes back what has been typed or dragged since the gesture began.
    CancelGesture,
    Undo,
    Redo,
    /// Saves every changed graph.
    Save,
    /// Saves, even though another program has changed this file.
    Overwrite(Name),
    /// Copies a built-in project to a new folder, and saves there from now on.
    SaveInto(PathBuf),
    /// Adds an empty graph with this path, and shows it.
    NewGraph(Name),
    ShowFile(Name),
    /// Shows a function or state of the graph, or else its main page.
    ShowPage(Option<Name>),
    /// Shows a place's file, with its node selected.
    Reveal(Place),
    /// Starts the game, or stops it if it is running.
    PlayOrStop,
    /// Closes the window, whatever is unsaved.
    Quit,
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
