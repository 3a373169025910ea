//! The gamepad's buttons for each command. As with keys, a button that a scope lacks is looked up in the one below.

use super::Command::{self, *};
use super::{KeyRow, Scope};
use crate::format::geometry::Compass;

/// What the player last touched. Hints and questions name its keys or buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

/// The names are those of an Xbox pad, as in SDL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    Back,
    Start,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    DPad(Compass),
}

impl PadButton {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::X => "X",
            Self::Y => "Y",
            Self::Back => "Back",
            Self::Start => "Start",
            Self::LeftShoulder => "LB",
            Self::RightShoulder => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::LeftStick => "L3",
            Self::DPad(_) => "D-pad",
        }
    }
}

/// One line of the help: what it does, the stick that does it too if there is one, and its buttons.
struct PadEntry(&'static str, Option<&'static str>, &'static [(PadButton, Command)]);

const LEFT_STICK: Option<&str> = Some("left stick");
const RIGHT_STICK: Option<&str> = Some("right stick");

const MOVING_IN_A_LIST: &[(PadButton, Command)] = &[
    (PadButton::DPad(Compass::North), MoveCursor(Compass::North)),
    (PadButton::DPad(Compass::East), MoveCursor(Compass::East)),
    (PadButton::DPad(Compass::South), MoveCursor(Compass::South)),
    (PadButton::DPad(Compass::West), MoveCursor(Compass::West)),
];
const TURNING_PAGES: &[(PadButton, Command)] =
    &[(PadButton::LeftShoulder, PreviousPage), (PadButton::RightShoulder, NextPage)];

impl Scope {
    fn pad_entries(self) -> &'static [PadEntry] {
        use Compass::*;
        use PadButton::*;
        match self {
            Self::Playing => &[
                PadEntry("walk", LEFT_STICK, &[(DPad(North), WalkForward), (DPad(South), WalkBack)]),
                PadEntry("look around", RIGHT_STICK, &[(DPad(West), TurnLeft), (DPad(East), TurnRight)]),
                PadEntry("run", None, &[(RightTrigger, Run), (LeftStick, Run)]),
                PadEntry("use a door, switch, sign", None, &[(A, UseDoor)]),
                PadEntry("show or hide the minimap", None, &[(Y, ToggleMinimap)]),
                PadEntry("next level, after a win", None, &[(RightShoulder, FinishLevel)]),
                PadEntry("pause, and open the menu", None, &[(Start, Pause)]),
            ],
            Self::Editing => &[PadEntry("back to playing", None, &[(Start, CloseEditor)])],
            Self::Everywhere => &[PadEntry("list the buttons", None, &[(Back, ShowHelp)])],
            Self::Help => &[PadEntry("close it", None, &[(B, Cancel), (A, Cancel), (Back, Cancel)])],
            Self::Picker | Self::Levels => &[
                PadEntry("move", LEFT_STICK, MOVING_IN_A_LIST),
                PadEntry("previous, next page", None, TURNING_PAGES),
                PadEntry("choose, go back", None, &[(A, Confirm), (B, Cancel)]),
            ],
            Self::Question => &[
                PadEntry("confirm, discard, go back", None, &[(A, Confirm), (X, Discard), (B, Cancel)]),
                PadEntry(
                    "keep mine, use the file's",
                    None,
                    &[(LeftShoulder, KeepMine), (RightShoulder, UseDisk)],
                ),
                // The right trigger runs, so a question that came up by itself might be answered with it by accident.
                PadEntry(
                    "the same for every clash",
                    None,
                    &[(LeftTrigger, KeepMineForAll), (Y, UseDiskForAll)],
                ),
            ],
            Self::Menu => &[
                PadEntry("move, or change a setting", LEFT_STICK, MOVING_IN_A_LIST),
                PadEntry("previous, next page", None, TURNING_PAGES),
                PadEntry("choose, go back", None, &[(A, Confirm), (B, GoBack)]),
            ],
            Self::Card => &[
                PadEntry("continue", None, &[(A, Confirm)]),
                PadEntry("play the level again", None, &[(Y, RestartLevel)]),
                PadEntry("stay in the level", None, &[(B, GoBack)]),
            ],
        }
    }

    fn pad_bindings(self) -> impl Iterator<Item = (PadButton, Command)> {
        self.pad_entries().iter().flat_map(|PadEntry(_, _, bindings)| *bindings).copied()
    }

    pub fn command_for_button(self, pressed: PadButton) -> Option<Command> {
        self.pad_bindings().find(|&(button, _)| button == pressed).map(|(_, command)| command)
    }

    pub(super) fn pad_rows(self) -> Vec<KeyRow> {
        let row_of = |&PadEntry(description, stick, bindings): &PadEntry| {
            let buttons = bindings.iter().map(|(button, _)| button.label());
            let mut labels: Vec<&str> = stick.into_iter().chain(buttons).collect();
            labels.dedup();
            KeyRow { keys: labels.join(", "), description, command: None }
        };
        self.pad_entries().iter().map(row_of).collect()
    }
}

pub(super) fn first_button_of(wanted: Command) -> Option<PadButton> {
    let mut bindings = Scope::ALL.into_iter().flat_map(Scope::pad_bindings);
    bindings.find(|&(_, command)| command == wanted).map(|(button, _)| button)
}
