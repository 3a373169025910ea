//! The names of the commands, and the screens that have keys. `table` gives each command its keys.

use crate::editor::{Tool, Transform};
use crate::format::cub::Role;
use crate::format::geometry::Compass;
use crate::level::pack::PackFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaretStep {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InspectorTab {
    Level,
    Kind,
    Campaign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    // While playing and while editing.
    WalkForward,
    WalkBack,
    WalkLeft,
    WalkRight,
    TurnLeft,
    TurnRight,
    Undo,
    Redo,
    Save,
    SaveAs,
    Export,
    Pack(PackFormat),
    OpenMap,
    NewMap,
    ListCommands,
    PreviousLevel,
    NextLevel,
    WatchSolution,
    ShowHelp,
    ShowInTextEditor,
    ToggleStatistics,
    ToggleFog,
    ToggleFullScreen,
    TakeScreenshot,

    // While playing.
    UseDoor,
    OpenEditor,
    OpenEditorAtTheCrosshair,
    ToggleMinimap,
    ToggleSound,
    RestartLevel,
    FinishLevel,
    Pause,
    /// Only a gamepad has a button for this. On the keyboard it is Shift.
    Run,
    Quit,

    // In the editor.
    CloseEditor,
    DeselectOrCloseEditor,
    MoveCursor(Compass),
    ExtendSelection(Compass),
    ChooseBrush(Role),
    /// The kind is one that the project declares with this symbol.
    ChooseKind(char),
    ChooseDigBrush,
    PickBrush,
    ChooseTool(Tool),
    NextBrush,
    PreviousBrush,
    Paint,
    MakeRoom,
    FloodFill,
    ToggleWall,
    SwapViews,
    ToggleFullBrightness,
    MoveCursorToTheCrosshair,
    PutPlayerAtCursor,
    Copy,
    Cut,
    Paste,
    SelectAll,
    Duplicate,
    Delete,
    Crop,
    MoveSelection(Compass),
    TransformSelection(Transform),
    ZoomIn,
    ZoomOut,
    Pan(Compass),
    FitMap,
    NextProblem,
    PreviousProblem,
    FixProblem,
    FixAllProblems,
    ListSettings,
    NewKind,
    ChangeBrushTexture,
    OpenLibrary,
    ReplaceAll,
    Inspect(InspectorTab),
    ListLevels,
    ToggleLightOnThePlan,
    ToggleSolution,

    // In the list of levels.
    RenameLevel,
    IncludeLevel,

    // In a picker.
    PreviousPage,
    NextPage,
    PreviousGroup,
    NextGroup,
    MoveCaret(CaretStep),
    SelectText(CaretStep),
    EraseCharacter,
    EraseAllTyped,

    // Leaves a menu or a card, where Esc quits.
    GoBack,

    // In the help, a picker or a question.
    Confirm,
    Discard,
    Cancel,
    KeepMine,
    UseDisk,
    KeepMineForAll,
    UseDiskForAll,
}

/// The screen that some keys belong to. A key is looked up in the scope of the top screen first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Playing,
    Editing,
    Everywhere,
    Help,
    Picker,
    Levels,
    Question,
    Menu,
    Card,
}

impl Scope {
    /// A menu takes the place of all that is shown over the 3D view. Once it closes, the mouse looks around as before.
    pub fn is_a_menu(self) -> bool {
        matches!(self, Self::Menu | Self::Card)
    }

    pub const ALL: [Self; 9] = [
        Self::Playing,
        Self::Editing,
        Self::Everywhere,
        Self::Help,
        Self::Picker,
        Self::Levels,
        Self::Question,
        Self::Menu,
        Self::Card,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Playing => "Playing",
            Self::Editing => "Editing",
            Self::Everywhere => "Playing and editing",
            Self::Help => "In the help",
            Self::Picker => "In a list or the inspector",
            Self::Levels => "In the list of levels",
            Self::Question => "In a question",
            Self::Menu => "In the menu",
            Self::Card => "At the end of a level",
        }
    }
}
