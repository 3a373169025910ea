//! The rows of hints and buttons along the window's edges. Their keys come from the table of commands.

use super::Command::{self, *};
use crate::editor::{Tool, Transform};
use crate::format::geometry::Compass::{East, North, South, West};

/// A row shows as many of its hints as fit. In the editor, a click on a hint with one command runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintLine {
    Playing,
    Editing,
    EditingIn3d,
    Selecting,
    Toolbar,
    Inspector,
    Menu,
    Settings,
    Card,
}

pub(super) enum Hint {
    /// The first key of each command, and a word for what they do.
    Keys(&'static [Command], &'static str),
    /// Not clickable, since the cursor would follow the pointer on its way to the hint.
    AtTheCursor(Command, &'static str),
    /// A gesture, and a word for what it does.
    Gesture(&'static str, &'static str),
}

pub(super) const TOUCH_HINTS: [(&str, &str); 3] =
    [("Left thumb", "walk"), ("Right thumb", "look"), ("Tap", "use")];

impl HintLine {
    pub(super) const ALL: [Self; 9] = [
        Self::Playing,
        Self::Editing,
        Self::EditingIn3d,
        Self::Selecting,
        Self::Toolbar,
        Self::Inspector,
        Self::Menu,
        Self::Settings,
        Self::Card,
    ];

    pub(super) fn hints(self) -> &'static [Hint] {
        use Hint::{AtTheCursor, Gesture, Keys};
        match self {
            Self::Playing => &[
                Keys(&[ShowHelp], "all keys"),
                Keys(&[WalkForward, WalkLeft, WalkBack, WalkRight], "walk"),
                Keys(&[TurnLeft, TurnRight], "turn"),
                Gesture("Click", "look"),
                Keys(&[UseDoor], "use"),
                Keys(&[Pause], "menu"),
                Keys(&[OpenEditor], "edit"),
                Keys(&[Quit], "quit"),
                Gesture("Shift", "run"),
            ],
            Self::Editing => &[
                Keys(&[ShowHelp], "all keys"),
                Keys(&[ListCommands], "menu"),
                Keys(&[CloseEditor], "play"),
                AtTheCursor(Paint, "paint"),
                Gesture("Shift+drag", "select"),
                Keys(&[Undo], "undo"),
                Keys(&[Save], "save"),
                AtTheCursor(FloodFill, "fill"),
                AtTheCursor(PutPlayerAtCursor, "go there"),
                Keys(&[FitMap], "fit"),
                Keys(&[NextProblem], "next problem"),
            ],
            Self::EditingIn3d => &[
                Keys(&[ShowHelp], "all keys"),
                Gesture("Click", "select"),
                Gesture("Drag", "look"),
                Gesture("Wheel", "walk"),
                Keys(&[ToggleWall], "or right click: build, remove"),
                Keys(&[MoveCursorToTheCrosshair], "aim"),
                Keys(&[CloseEditor], "play"),
            ],
            Self::Selecting => &[
                Keys(&[Paint], "fill"),
                Keys(&[MakeRoom], "room"),
                Keys(&[TransformSelection(Transform::FlipSideways)], "flip ↔"),
                Keys(&[TransformSelection(Transform::FlipUpsideDown)], "flip ↕"),
                Keys(&[TransformSelection(Transform::TurnClockwise)], "rotate"),
                Keys(&[Duplicate], "duplicate"),
                Keys(&[Delete], "delete"),
                Keys(&[DeselectOrCloseEditor], "deselect"),
                Keys(&[Copy], "copy"),
                Keys(&[Crop], "crop"),
                Keys(&[ReplaceAll], "replace"),
                Gesture("Drag", "move"),
            ],
            Self::Toolbar => &[
                Keys(&[ListCommands], "menu"),
                Keys(&[OpenMap], "open"),
                Keys(&[Save], "save"),
                Keys(&[Undo], "undo"),
                Keys(&[Redo], "redo"),
                Keys(&[ChooseTool(Tool::Pencil)], "pencil"),
                Keys(&[ChooseTool(Tool::Line)], "line"),
                Keys(&[ChooseTool(Tool::Box)], "box"),
                Keys(&[ChooseTool(Tool::Select)], "select"),
                Keys(&[SwapViews], "3D"),
            ],
            Self::Inspector => &[
                Keys(&[MoveCursor(North), MoveCursor(South)], "move"),
                Keys(&[MoveCursor(West), MoveCursor(East)], "change"),
                Gesture("Enter", "edit"),
                Gesture("Delete", "reset"),
                Gesture("Tab", "next tab"),
                Keys(&[Undo], "undo"),
                Keys(&[Save], "save"),
                Gesture("Drag in 3D", "look"),
            ],
            Self::Menu => &[
                Keys(&[MoveCursor(West), MoveCursor(North), MoveCursor(South), MoveCursor(East)], "move"),
                Keys(&[Confirm], "choose"),
                Keys(&[GoBack], "back"),
                Keys(&[Pause], "resume"),
                Keys(&[Quit], "quit"),
            ],
            Self::Settings => &[
                Keys(&[MoveCursor(North), MoveCursor(South)], "move"),
                Keys(&[MoveCursor(West), MoveCursor(East)], "change"),
                Keys(&[GoBack], "back"),
                Keys(&[Pause], "resume"),
                Keys(&[Quit], "quit"),
            ],
            Self::Card => {
                &[Keys(&[GoBack], "stay in the level"), Keys(&[OpenEditor], "edit it"), Keys(&[Quit], "quit")]
            }
        }
    }

    /// The editor is not for the gamepad, so its rows have no such hints.
    pub(super) fn pad_hints(self) -> Option<&'static [Hint]> {
        use Hint::{Gesture, Keys};
        Some(match self {
            Self::Playing => &[
                Keys(&[ShowHelp], "all buttons"),
                Gesture("Left stick", "walk"),
                Gesture("Right stick", "look"),
                Keys(&[UseDoor], "use"),
                Keys(&[Run], "run"),
                Keys(&[Pause], "menu"),
            ],
            Self::Menu | Self::Settings => &[
                Keys(&[MoveCursor(North)], "move"),
                Keys(&[Confirm], "choose"),
                Keys(&[GoBack], "back"),
                Keys(&[Pause], "resume"),
            ],
            Self::Card => &[Keys(&[GoBack], "stay in the level")],
            Self::Editing | Self::EditingIn3d | Self::Selecting | Self::Toolbar | Self::Inspector => {
                return None;
            }
        })
    }
}
