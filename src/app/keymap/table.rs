//! The keys of every command. To add a command, give it an entry here and an arm in its screen's `run`.
//!
//! Bind it with `letter` if users remember the letter, and with `position` if they remember where the key is.

use super::Command::{self, *};
use super::entry::{Binding, Entry, alt, ctrl, entry, key, letter, position, shift};
use super::{CaretStep, InspectorTab, Key, Scope};
use crate::editor::{Tool, Transform};
use crate::format::cub::Role;
use crate::format::geometry::Compass;
use crate::level::pack::PackFormat;

impl Scope {
    pub(super) fn entries(self) -> Vec<Entry> {
        match self {
            Self::Playing => playing(),
            Self::Editing => [moving(), painting(), selecting(), changing()].concat(),
            Self::Everywhere => everywhere(),
            Self::Help => help(),
            Self::Picker => picker(),
            Self::Levels => levels(),
            Self::Question => question(),
            Self::Menu => menu(),
            Self::Card => card(),
        }
    }
}

fn walking() -> Entry {
    entry("walk")
        .on(position('w'), WalkForward)
        .on(position('a'), WalkLeft)
        .on(position('s'), WalkBack)
        .on(position('d'), WalkRight)
        .ending_in(&["forward", "left", "back", "right"])
        .while_held()
}

fn on_arrows(entry: Entry, modified: fn(Binding) -> Binding, command: fn(Compass) -> Command) -> Entry {
    entry
        .on(modified(key(Key::Left)), command(Compass::West))
        .on(modified(key(Key::Up)), command(Compass::North))
        .on(modified(key(Key::Down)), command(Compass::South))
        .on(modified(key(Key::Right)), command(Compass::East))
        .ending_in(&["left", "up", "down", "right"])
        .repeating()
}

fn turning(left: Binding, right: Binding) -> Entry {
    entry("turn").on(left, TurnLeft).on(right, TurnRight).ending_in(&["left", "right"]).while_held()
}

fn playing() -> Vec<Entry> {
    vec![
        walking().on(key(Key::Up), WalkForward).on(key(Key::Down), WalkBack),
        entry("run").or_by("Shift"),
        turning(key(Key::Left), key(Key::Right)),
        entry("look with the mouse").or_by("click"),
        entry("use a door, switch, sign").on(key(Key::Space), UseDoor).on(position('e'), UseDoor),
        entry("edit the map").on(key(Key::Tab), OpenEditor).or_by("click the minimap"),
        entry("edit the wall ahead").on(shift(key(Key::Tab)), OpenEditorAtTheCrosshair),
        entry("show or hide the minimap").on(letter('m'), ToggleMinimap),
        entry("sound on or off").on(letter('n'), ToggleSound),
        entry("restart the level").on(letter('r'), RestartLevel),
        entry("next level, after a win").on(key(Key::Enter), FinishLevel),
        entry("pause, and open the menu").on(letter('p'), Pause),
        entry("quit").on(key(Key::Escape), Quit),
    ]
}

fn moving() -> Vec<Entry> {
    vec![
        entry("back to playing").on(key(Key::Tab), CloseEditor),
        entry("deselect, or play").on(key(Key::Escape), DeselectOrCloseEditor),
        on_arrows(entry("move the cursor"), |plain| plain, MoveCursor).or_by("mouse"),
        walking(),
        turning(position('q'), position('e')).or_by("drag in 3D"),
        entry("swap plan and 3D view").on(letter('v'), SwapViews),
        entry("cursor to the wall ahead").on(letter('c'), MoveCursorToTheCrosshair),
        entry("player to the cursor").on(letter('t'), PutPlayerAtCursor),
        entry("zoom")
            .on(letter('+'), ZoomIn)
            .on(letter('='), ZoomIn)
            .on(letter('-'), ZoomOut)
            .ending_in(&["in", "out"])
            .or_by("wheel")
            .repeating(),
        on_arrows(entry("pan"), alt, Pan).or_by("Ctrl+drag"),
        entry("full brightness").on(key(Key::F(6)), ToggleFullBrightness),
        entry("show solution, light")
            .on(letter('m'), ToggleSolution)
            .on(shift(letter('l')), ToggleLightOnThePlan)
            .titled(&["show the solution on the plan", "show the light on the plan"]),
        entry("fit the map").on(key(Key::Home), FitMap),
    ]
}

fn painting() -> Vec<Entry> {
    vec![
        entry("brush: floor, wall, item")
            .on(position('0'), ChooseBrush(Role::Floor))
            .on(position('1'), ChooseBrush(Role::Wall))
            .on(position('2'), ChooseBrush(Role::Item))
            .titled(&["floor brush", "wall brush", "item brush"]),
        entry("brush: door, spawn, void")
            .on(position('3'), ChooseBrush(Role::Door))
            .on(position('4'), ChooseBrush(Role::Spawn))
            .on(position('5'), ChooseBrush(Role::Void))
            .titled(&["door brush", "spawn brush", "void brush (eraser)"]),
        entry("brush: your kinds 6 to 9")
            .on(position('6'), ChooseKind('6'))
            .on(position('7'), ChooseKind('7'))
            .on(position('8'), ChooseKind('8'))
            .on(position('9'), ChooseKind('9'))
            .titled(&["brush of kind 6", "brush of kind 7", "brush of kind 8", "brush of kind 9"]),
        entry("dig brush: adds walls").on(letter('g'), ChooseDigBrush),
        entry("next, previous brush")
            .on(letter('b'), NextBrush)
            .on(shift(letter('b')), PreviousBrush)
            .titled(&["next brush", "previous brush"])
            .repeating(),
        entry("eyedropper").on(letter('i'), PickBrush).or_by("Alt+click"),
        entry("pencil, line, box, select")
            .on(letter('p'), ChooseTool(Tool::Pencil))
            .on(letter('l'), ChooseTool(Tool::Line))
            .on(letter('u'), ChooseTool(Tool::Box))
            .on(letter('r'), ChooseTool(Tool::Select))
            .titled(&["pencil tool", "straight line tool", "box tool (rectangle)", "select tool"]),
        entry("paint, or fill selection").on(key(Key::Space), Paint).or_by("left drag").while_held(),
        entry("paint floor").or_by("right drag"),
        entry("flood fill").on(letter('f'), FloodFill),
        entry("build or remove a wall").on(letter('h'), ToggleWall).or_by("right click in 3D"),
    ]
}

fn selecting() -> Vec<Entry> {
    vec![
        on_arrows(entry("select"), shift, ExtendSelection).or_by("Shift+drag"),
        entry("select all, duplicate")
            .on(ctrl(letter('a')), SelectAll)
            .on(ctrl(letter('d')), Duplicate)
            .titled(&["select all", "duplicate the selection"]),
        on_arrows(entry("move the selection"), ctrl, MoveSelection).or_by("drag it"),
        entry("flip ↔, flip ↕, rotate")
            .on(letter('x'), TransformSelection(Transform::FlipSideways))
            .on(letter('y'), TransformSelection(Transform::FlipUpsideDown))
            .on(letter('z'), TransformSelection(Transform::TurnClockwise))
            .titled(&[
                "flip the selection sideways",
                "flip the selection upside down",
                "rotate the selection clockwise",
            ]),
        entry("make it a room").on(letter('o'), MakeRoom).titled(&["make the selection a room"]),
        entry("copy, cut, paste")
            .on(ctrl(letter('c')), Copy)
            .on(ctrl(letter('x')), Cut)
            .on(ctrl(letter('v')), Paste)
            .titled(&["copy", "cut", "paste"]),
        entry("delete the selection").on(key(Key::Delete), Delete).on(key(Key::Backspace), Delete),
        entry("crop to the selection").on(ctrl(letter('k')), Crop),
    ]
}

fn changing() -> Vec<Entry> {
    vec![
        entry("change a setting").on(key(Key::F(2)), ListSettings).or_by("click it"),
        entry("level, kind, campaign")
            .on(key(Key::F(7)), Inspect(InspectorTab::Level))
            .on(key(Key::F(8)), Inspect(InspectorTab::Kind))
            .on(key(Key::F(9)), Inspect(InspectorTab::Campaign))
            .titled(&["inspect the level", "inspect the brush's kind", "inspect the campaign"]),
        entry("list the levels")
            .on(ctrl(letter('l')), ListLevels)
            .titled(&["levels: add, rename, reorder, remove"]),
        entry("library, new kind")
            .on(letter('j'), OpenLibrary)
            .on(letter('k'), NewKind)
            .titled(&["add a kind from the library", "new kind of cell"]),
        entry("replace all of a kind").on(ctrl(letter('r')), ReplaceAll),
        entry("change a kind's texture").on(shift(letter('k')), ChangeBrushTexture),
        entry("next, previous problem")
            .on(letter('n'), NextProblem)
            .on(shift(letter('n')), PreviousProblem)
            .titled(&["next problem", "previous problem"])
            .repeating(),
        entry("fix the problem, fix all")
            .on(key(Key::Enter), FixProblem)
            .on(shift(key(Key::Enter)), FixAllProblems)
            .titled(&["fix the problem", "fix all problems"]),
    ]
}

fn everywhere() -> Vec<Entry> {
    vec![
        entry("undo").on(ctrl(letter('z')), Undo).repeating(),
        entry("redo").on(ctrl(letter('y')), Redo).on(ctrl(shift(letter('z'))), Redo).repeating(),
        entry("save, save as")
            .on(ctrl(letter('s')), Save)
            .on(ctrl(shift(letter('s'))), SaveAs)
            .titled(&["save", "save as"]),
        entry("open a map, new map")
            .on(ctrl(letter('o')), OpenMap)
            .on(ctrl(letter('n')), NewMap)
            .titled(&["open a map", "new map"]),
        entry("export for any engine").on(ctrl(letter('e')), Export),
        entry("pack a web page, a folder")
            .on(ctrl(letter('b')), Pack(PackFormat::Page))
            .on(ctrl(shift(letter('b'))), Pack(PackFormat::Folder))
            .titled(&["share: pack the game as a web page", "share: pack the game as a folder"]),
        entry("previous, next level")
            .on(key(Key::PageUp), PreviousLevel)
            .on(key(Key::PageDown), NextLevel)
            .titled(&["previous level", "next level"]),
        entry("search all commands").on(ctrl(letter('p')), ListCommands),
        entry("list the keys").on(key(Key::F(1)), ShowHelp),
        entry("frame statistics").on(key(Key::F(3)), ToggleStatistics),
        entry("show in the text editor").on(key(Key::F(4)), ShowInTextEditor),
        entry("add fog to any map").on(key(Key::F(5)), ToggleFog),
        entry("watch the solution").on(key(Key::F(10)), WatchSolution),
        entry("full screen").on(key(Key::F(11)), ToggleFullScreen).on(alt(key(Key::Enter)), ToggleFullScreen),
        entry("screenshot").on(key(Key::F(12)), TakeScreenshot),
    ]
}

fn help() -> Vec<Entry> {
    vec![entry("close it").on(key(Key::Escape), Cancel).on(key(Key::F(1)), Cancel)]
}

fn picker() -> Vec<Entry> {
    vec![
        entry("filter the list").or_by("type"),
        on_arrows(entry("move"), |plain| plain, MoveCursor).or_by("mouse"),
        entry("previous, next page, or change a colour's hue")
            .on(key(Key::PageUp), PreviousPage)
            .on(key(Key::PageDown), NextPage)
            .or_by("wheel")
            .repeating(),
        entry("next, previous group or tab")
            .on(key(Key::Tab), NextGroup)
            .on(shift(key(Key::Tab)), PreviousGroup),
        entry("erase a character, erase all")
            .on(key(Key::Backspace), EraseCharacter)
            .on(ctrl(key(Key::Backspace)), EraseAllTyped)
            .repeating(),
        entry("erase the next character, or reset a field").on(key(Key::Delete), Delete).repeating(),
        entry("go to the start, end of the text")
            .on(key(Key::Home), MoveCaret(CaretStep::Start))
            .on(key(Key::End), MoveCaret(CaretStep::End))
            .or_by("click the text"),
        entry("go to the previous, next word")
            .on(ctrl(key(Key::Left)), MoveCaret(CaretStep::WordLeft))
            .on(ctrl(key(Key::Right)), MoveCaret(CaretStep::WordRight))
            .repeating(),
        entry("select a character")
            .on(shift(key(Key::Left)), SelectText(CaretStep::Left))
            .on(shift(key(Key::Right)), SelectText(CaretStep::Right))
            .or_by("drag")
            .repeating(),
        entry("select a word")
            .on(ctrl(shift(key(Key::Left))), SelectText(CaretStep::WordLeft))
            .on(ctrl(shift(key(Key::Right))), SelectText(CaretStep::WordRight))
            .repeating(),
        entry("select to the start, select to the end, select all")
            .on(shift(key(Key::Home)), SelectText(CaretStep::Start))
            .on(shift(key(Key::End)), SelectText(CaretStep::End))
            .on(ctrl(letter('a')), SelectAll),
        entry("copy, cut, paste")
            .on(ctrl(letter('c')), Copy)
            .on(ctrl(letter('x')), Cut)
            .on(ctrl(letter('v')), Paste),
        entry("choose").on(key(Key::Enter), Confirm).or_by("click"),
        entry("go back").on(key(Key::Escape), Cancel).or_by("click outside"),
    ]
}

fn levels() -> Vec<Entry> {
    vec![
        on_arrows(entry("move"), |plain| plain, MoveCursor).or_by("mouse"),
        entry("open the level").on(key(Key::Enter), Confirm).or_by("click"),
        entry("move it up, down")
            .on(ctrl(key(Key::Up)), MoveSelection(Compass::North))
            .on(ctrl(key(Key::Down)), MoveSelection(Compass::South))
            .repeating(),
        entry("add a new level").on(ctrl(letter('n')), NewMap),
        entry("duplicate it").on(ctrl(letter('d')), Duplicate),
        entry("rename its file").on(key(Key::F(2)), RenameLevel),
        entry("remove it from the campaign").on(key(Key::Delete), Delete),
        entry("add it to the campaign").on(key(Key::Space), IncludeLevel),
        entry("go back").on(key(Key::Escape), Cancel).or_by("click outside"),
    ]
}

fn question() -> Vec<Entry> {
    vec![
        entry("confirm").on(key(Key::Enter), Confirm),
        entry("discard, or overwrite").on(key(Key::Backspace), Discard),
        entry("go back").on(key(Key::Escape), Cancel),
        entry("keep mine, use the file's").on(letter('k'), KeepMine).on(letter('t'), UseDisk),
        entry("the same for every clash")
            .on(shift(letter('k')), KeepMineForAll)
            .on(shift(letter('t')), UseDiskForAll),
    ]
}

/// The keys that pause, quit and walk come from the scope below, so that each layout has them in one place.
fn menu() -> Vec<Entry> {
    vec![
        on_arrows(entry("move, or change a setting"), |plain| plain, MoveCursor).or_by("mouse"),
        entry("choose").on(key(Key::Enter), Confirm).on(key(Key::Space), Confirm).or_by("click"),
        entry("go back").on(key(Key::Backspace), GoBack).or_by("right click"),
    ]
}

fn card() -> Vec<Entry> {
    vec![
        entry("continue").on(key(Key::Enter), Confirm),
        entry("stay in the level").on(key(Key::Backspace), GoBack).or_by("walk"),
    ]
}
