//! The table of commands. To add one, give it a name and an entry here, and an arm in its layer's `run`.
//!
//! Bind it with `letter` if the letter is what the user remembers, and with `position` if the hand's place is.

use super::Key;
use super::entry::{Binding, Entry, Hint, alt, ctrl, entry, key, letter, position, shift};
use crate::cub::Role;
use crate::geometry::Compass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    // These work while playing and while editing.
    WalkForward,
    WalkBack,
    WalkLeft,
    WalkRight,
    TurnLeft,
    TurnRight,
    Undo,
    Redo,
    Save,
    PreviousLevel,
    NextLevel,
    ShowHelp,
    ShowInTextEditor,
    ToggleStatistics,
    ToggleFullScreen,
    TakeScreenshot,

    // These work while playing.
    UseDoor,
    OpenEditor,
    ToggleMinimap,
    RestartLevel,
    FinishLevel,
    Quit,

    // These work in the editor.
    CloseEditor,
    DeselectOrCloseEditor,
    MoveCursor(Compass),
    ExtendSelection(Compass),
    ChooseBrush(Role),
    NextBrush,
    PreviousBrush,
    Paint,
    MakeRoom,
    FloodFill,
    PutPlayerAtCursor,
    Copy,
    Cut,
    Paste,
    ZoomIn,
    ZoomOut,
    Pan(Compass),
    FitMap,
    NextProblem,
    PreviousProblem,
    FixProblem,

    // These close the help, or answer a question.
    Confirm,
    Discard,
    Cancel,
    KeepMine,
    TakeTheFiles,
    KeepAllMine,
    TakeAllTheFiles,
}

/// The layer that some keys belong to. A key is looked up in the scope of the top layer first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Playing,
    Editing,
    Everywhere,
    Help,
    Question,
}

impl Scope {
    pub const ALL: [Self; 5] = [Self::Playing, Self::Editing, Self::Everywhere, Self::Help, Self::Question];

    pub fn title(self) -> &'static str {
        match self {
            Self::Playing => "Playing",
            Self::Editing => "Editing",
            Self::Everywhere => "Playing and editing",
            Self::Help => "In the help",
            Self::Question => "In a question",
        }
    }

    pub(super) fn entries(self) -> Vec<Entry> {
        match self {
            Self::Playing => playing(),
            Self::Editing => editing(),
            Self::Everywhere => everywhere(),
            Self::Help => help(),
            Self::Question => question(),
        }
    }
}

fn walking() -> Entry {
    entry("walk")
        .on(position('w'), Command::WalkForward)
        .on(position('a'), Command::WalkLeft)
        .on(position('s'), Command::WalkBack)
        .on(position('d'), Command::WalkRight)
        .while_held()
}

fn on_arrows(entry: Entry, modified: fn(Binding) -> Binding, command: fn(Compass) -> Command) -> Entry {
    entry
        .on(modified(key(Key::Left)), command(Compass::West))
        .on(modified(key(Key::Up)), command(Compass::North))
        .on(modified(key(Key::Down)), command(Compass::South))
        .on(modified(key(Key::Right)), command(Compass::East))
        .repeating()
}

fn playing() -> Vec<Entry> {
    use Command::*;
    vec![
        walking().on(key(Key::Up), WalkForward).on(key(Key::Down), WalkBack),
        entry("run").or_by("Shift"),
        entry("turn").on(key(Key::Left), TurnLeft).on(key(Key::Right), TurnRight).while_held(),
        entry("turn by mouse").or_by("click"),
        entry("open or shut a door").on(key(Key::Space), UseDoor).on(position('e'), UseDoor),
        entry("edit the map").on(key(Key::Tab), OpenEditor).or_by("click the minimap"),
        entry("show or hide the minimap").on(letter('m'), ToggleMinimap),
        entry("restart the level").on(letter('r'), RestartLevel),
        entry("next level, once done").on(key(Key::Enter), FinishLevel),
        entry("quit").on(key(Key::Escape), Quit),
    ]
}

fn editing() -> Vec<Entry> {
    use Command::*;
    vec![
        entry("back to playing").on(key(Key::Tab), CloseEditor),
        entry("deselect, or back to playing").on(key(Key::Escape), DeselectOrCloseEditor),
        on_arrows(entry("move the cursor"), |plain| plain, MoveCursor).or_by("mouse"),
        walking(),
        entry("turn").on(position('q'), TurnLeft).on(position('e'), TurnRight).while_held(),
        entry("brush: floor, wall, item")
            .on(position('0'), ChooseBrush(Role::Floor))
            .on(position('1'), ChooseBrush(Role::Wall))
            .on(position('2'), ChooseBrush(Role::Item)),
        entry("brush: door, spawn, void")
            .on(position('3'), ChooseBrush(Role::Door))
            .on(position('4'), ChooseBrush(Role::Spawn))
            .on(position('5'), ChooseBrush(Role::Void)),
        entry("next, previous brush")
            .on(letter('b'), NextBrush)
            .on(shift(letter('b')), PreviousBrush)
            .repeating(),
        entry("paint, or fill the selection").on(key(Key::Space), Paint).or_by("left drag").while_held(),
        entry("paint floor").or_by("right drag"),
        on_arrows(entry("select a rectangle"), shift, ExtendSelection).or_by("Shift+drag"),
        entry("make the selection a room").on(letter('o'), MakeRoom),
        entry("flood fill").on(letter('f'), FloodFill),
        entry("put the player at the cursor").on(letter('t'), PutPlayerAtCursor),
        entry("copy, cut, paste")
            .on(ctrl(letter('c')), Copy)
            .on(ctrl(letter('x')), Cut)
            .on(ctrl(letter('v')), Paste),
        entry("zoom in, out")
            .on(letter('+'), ZoomIn)
            .on(letter('='), ZoomIn)
            .on(letter('-'), ZoomOut)
            .or_by("wheel")
            .repeating(),
        on_arrows(entry("pan"), alt, Pan).or_by("middle drag"),
        entry("fit the map").on(key(Key::Home), FitMap),
        entry("next, previous problem")
            .on(letter('n'), NextProblem)
            .on(shift(letter('n')), PreviousProblem)
            .repeating(),
        entry("fix the problem").on(key(Key::Enter), FixProblem),
    ]
}

fn everywhere() -> Vec<Entry> {
    use Command::*;
    vec![
        entry("undo").on(ctrl(letter('z')), Undo).repeating(),
        entry("redo").on(ctrl(letter('y')), Redo).on(ctrl(shift(letter('z'))), Redo).repeating(),
        entry("save").on(ctrl(letter('s')), Save),
        entry("previous, next level").on(key(Key::PageUp), PreviousLevel).on(key(Key::PageDown), NextLevel),
        entry("list the keys").on(key(Key::F(1)), ShowHelp),
        entry("frame statistics").on(key(Key::F(3)), ToggleStatistics),
        entry("this cell in the text editor").on(key(Key::F(4)), ShowInTextEditor),
        entry("full screen").on(key(Key::F(11)), ToggleFullScreen),
        entry("screenshot").on(key(Key::F(12)), TakeScreenshot),
    ]
}

fn help() -> Vec<Entry> {
    vec![entry("close it").on(key(Key::Escape), Command::Cancel).on(key(Key::F(1)), Command::Cancel)]
}

fn question() -> Vec<Entry> {
    use Command::*;
    vec![
        entry("yes").on(key(Key::Enter), Confirm),
        entry("discard the edits").on(key(Key::Backspace), Discard),
        entry("go back").on(key(Key::Escape), Cancel),
        entry("keep mine, take the file's").on(letter('k'), KeepMine).on(letter('t'), TakeTheFiles),
        entry("the same for every clash")
            .on(shift(letter('k')), KeepAllMine)
            .on(shift(letter('t')), TakeAllTheFiles),
    ]
}

/// The line of hints along the bottom of the window. It shows as many of its hints as fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintLine {
    Playing,
    Editing,
    Selecting,
}

impl HintLine {
    pub(super) const ALL: [Self; 3] = [Self::Playing, Self::Editing, Self::Selecting];

    pub(super) fn hints(self) -> &'static [Hint] {
        use Command::*;
        use Hint::{Gesture, Keys};
        match self {
            Self::Playing => &[
                Keys(&[ShowHelp], "all keys"),
                Keys(&[WalkForward, WalkLeft, WalkBack, WalkRight], "walk"),
                Keys(&[TurnLeft, TurnRight], "turn"),
                Gesture("Click", "mouse look"),
                Keys(&[UseDoor], "door"),
                Keys(&[OpenEditor], "edit"),
                Keys(&[Quit], "quit"),
                Gesture("Shift", "run"),
            ],
            Self::Editing => &[
                Keys(&[ShowHelp], "all keys"),
                Keys(&[CloseEditor], "play"),
                Keys(&[Paint], "paint"),
                Gesture("Shift+drag", "select"),
                Keys(&[Undo], "undo"),
                Keys(&[Save], "save"),
                Keys(&[FloodFill], "fill"),
                Keys(&[PutPlayerAtCursor], "go there"),
                Keys(&[FitMap], "fit"),
                Keys(&[NextProblem], "next problem"),
            ],
            Self::Selecting => &[
                Keys(&[Paint], "fill"),
                Keys(&[MakeRoom], "make a room"),
                Keys(&[Copy], "copy"),
                Keys(&[Cut], "cut"),
                Keys(&[DeselectOrCloseEditor], "deselect"),
                Keys(&[ShowHelp], "all keys"),
            ],
        }
    }
}
