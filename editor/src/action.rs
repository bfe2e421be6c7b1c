//! All that a menu, the command palette or a shortcut can ask of the editor.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::{canvas, dock::Tab, home::Look, level, play::Control, project::Kind, testing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    New(Kind),
    Open,
    Save,
    CloseTab,
    Quit,
    Undo,
    Redo,
    /// Of what the selected node names, or else of the function, state or file that is shown.
    Rename,
    FindUses,
    CollapseToGraph,
    Settings,
    Palette,
    Show(Tab),
    NextTab,
    PreviousTab,
    /// Moves the file that is shown to a panel of its own, on the right of the others.
    Split,
    NextProblem,
    /// To the breadcrumb before the last.
    Up,
    ToggleText,
    ResetLayout,
    SetLook(Look),
    PlayOrStop,
    /// With the player where the pointer is in the level that is shown.
    PlayFromCursor,
    /// With no probes, so that it runs at full speed.
    PlayBlind,
    OpenRecording,
    Game(Control),
    /// On the selected nodes.
    ToggleBreakpoint,
    /// Of the selected node.
    Explain,
    Tests(testing::Action),
    /// The canvas listens for the shortcuts of these itself.
    Canvas(canvas::Action),
    /// And so does a level's view.
    Level(level::Action),
}

impl Action {
    /// Each menu's title, and its groups of items.
    pub fn menus() -> Vec<(&'static str, Vec<Vec<Self>>)> {
        let new = [Kind::Graph, Kind::Prefab, Kind::Level, Kind::Tests].map(Self::New);
        let panels =
            [Tab::Files, Tab::Declarations, Tab::Inspector, Tab::Problems, Tab::Debugger, Tab::Tests].map(Self::Show);
        vec![
            (
                "File",
                vec![
                    new.into(),
                    vec![Self::Show(Tab::Start), Self::Open],
                    vec![Self::Save, Self::Settings],
                    vec![Self::CloseTab, Self::Quit],
                ],
            ),
            (
                "Edit",
                vec![
                    vec![Self::Undo, Self::Redo],
                    vec![Self::Show(Tab::Search), Self::FindUses, Self::Rename, Self::CollapseToGraph],
                ],
            ),
            ("Graph", canvas::Action::GROUPS.map(|group| group.iter().copied().map(Self::Canvas).collect()).into()),
            (
                "Level",
                level::Action::groups().into_iter().map(|all| all.into_iter().map(Self::Level).collect()).collect(),
            ),
            (
                "View",
                vec![
                    panels.into(),
                    vec![Self::ToggleText, Self::Split, Self::ResetLayout],
                    [Look::Dark, Look::Light, Look::System].map(Self::SetLook).into(),
                ],
            ),
            ("Go", vec![vec![Self::Palette], vec![Self::NextTab, Self::PreviousTab, Self::Up, Self::NextProblem]]),
            (
                "Run",
                vec![
                    vec![Self::PlayOrStop, Self::PlayFromCursor, Self::PlayBlind, Self::OpenRecording],
                    Control::OF_TICKS.map(Self::Game).into(),
                    Control::OF_NODES.map(Self::Game).into(),
                    vec![Self::ToggleBreakpoint, Self::Explain],
                ],
            ),
            (
                "Test",
                testing::Action::ALL.chunks(4).map(|all| all.iter().copied().map(Self::Tests).collect()).collect(),
            ),
        ]
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::menus().into_iter().flat_map(|(_, groups)| groups).flatten()
    }

    pub fn label(&self) -> String {
        match self {
            Self::New(kind) => return format!("New {}…", kind.noun()),
            Self::Open => "Open a project…",
            Self::Save => "Save all",
            Self::CloseTab => "Close the tab",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Rename => "Rename…",
            Self::FindUses => "Find references",
            Self::CollapseToGraph => "Collapse to graph…",
            Self::Settings => "Project settings",
            Self::Palette => "Go to a file or command…",
            Self::Show(Tab::Start) => "New or recent project…",
            Self::Show(Tab::Search) => "Search the project",
            Self::Show(tab) => return format!("Show {}", tab.title()),
            Self::NextTab => "Next tab",
            Self::PreviousTab => "Previous tab",
            Self::Split => "Split to the right",
            Self::NextProblem => "Next problem",
            Self::Up => "Up one breadcrumb",
            Self::ToggleText => "Edit as text, or stop",
            Self::ResetLayout => "Reset the layout",
            Self::SetLook(Look::Dark) => "Dark theme",
            Self::SetLook(Look::Light) => "Light theme",
            Self::SetLook(Look::System) => "The system's theme",
            Self::PlayOrStop => "Play or stop",
            Self::PlayFromCursor => "Play from the cursor",
            Self::Level(action) => action.label(),
            Self::PlayBlind => "Play without the debugger",
            Self::OpenRecording => "Open a recording…",
            Self::ToggleBreakpoint => "Toggle breakpoint",
            Self::Explain => "Why did this run, or not?",
            Self::Tests(action) => action.label(),
            Self::Game(control) => control.label(),
            Self::Canvas(action) => action.label(),
        }
        .into()
    }

    /// Menus show the first.
    pub fn shortcuts(&self) -> Vec<KeyboardShortcut> {
        const PLAIN: Modifiers = Modifiers::NONE;
        const COMMAND: Modifiers = Modifiers::COMMAND;
        const BOTH: Modifiers = COMMAND.plus(Modifiers::SHIFT);
        let keys: &[(Modifiers, Key)] = match self {
            Self::New(Kind::Graph) => &[(COMMAND, Key::N)],
            Self::Open => &[(COMMAND, Key::O)],
            Self::Save => &[(COMMAND, Key::S)],
            Self::CloseTab => &[(COMMAND, Key::W)],
            Self::Quit => &[(COMMAND, Key::Q)],
            Self::Undo => &[(COMMAND, Key::Z)],
            Self::Redo => &[(BOTH, Key::Z), (COMMAND, Key::Y)],
            Self::Rename => &[(PLAIN, Key::F2)],
            Self::FindUses => &[(Modifiers::SHIFT, Key::F12)],
            Self::CollapseToGraph => &[(BOTH, Key::G)],
            Self::Settings => &[(COMMAND, Key::Comma)],
            Self::Palette => &[(COMMAND, Key::P), (BOTH, Key::P)],
            Self::Show(Tab::Search) => &[(COMMAND, Key::F), (BOTH, Key::F)],
            Self::Show(Tab::Files) => &[(COMMAND, Key::Num1)],
            Self::Show(Tab::Declarations) => &[(COMMAND, Key::Num2)],
            Self::Show(Tab::Inspector) => &[(COMMAND, Key::Num3)],
            Self::Show(Tab::Problems) => &[(COMMAND, Key::Num4)],
            Self::NextTab => &[(COMMAND, Key::PageDown)],
            Self::PreviousTab => &[(COMMAND, Key::PageUp)],
            Self::Split => &[(COMMAND, Key::Backslash)],
            Self::NextProblem => &[(PLAIN, Key::F8)],
            Self::Up => &[(Modifiers::ALT, Key::ArrowUp)],
            Self::ToggleText => &[(COMMAND, Key::U)],
            Self::PlayOrStop => &[(PLAIN, Key::F5)],
            Self::PlayFromCursor => &[(Modifiers::SHIFT, Key::F5)],
            Self::Level(action) => return Vec::from_iter(action.shortcut()),
            Self::PlayBlind => &[(COMMAND, Key::F5)],
            Self::ToggleBreakpoint => &[(PLAIN, Key::F9)],
            Self::Explain => &[(Modifiers::SHIFT, Key::F9)],
            Self::Show(Tab::Debugger) => &[(COMMAND, Key::Num5)],
            Self::Show(Tab::Tests) => &[(COMMAND, Key::Num6)],
            Self::Tests(action) => return Vec::from_iter(action.shortcut()),
            Self::Game(control) => return vec![control.shortcut()],
            Self::Canvas(action) => return Vec::from_iter(action.shortcut()),
            _ => &[],
        };
        keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
    }

    /// Whether a field that is being typed in has its own use for the shortcut.
    pub fn yields_to_typing(&self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Up)
    }
}
