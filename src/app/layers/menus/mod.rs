//! The game's own screens. Each is a layer over the playing view, and Esc quits from any of them.

mod card;
mod ending;
mod level_tiles;
mod levels;
mod pause;
mod settings;

pub use card::show_card;
pub use pause::pause;

use super::common::go_to_next_level;
use super::{Handling, Painter, is_about_the_window};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::{Button, Mouse};
use crate::geometry::{Compass, Rect};
use crate::keymap::{Command, HintLine};
use crate::overlay::draw_messages;

/// What a test sees of a menu.
#[cfg(test)]
#[derive(Debug)]
pub struct ShownMenu {
    pub name: &'static str,
    /// Each thing that can be clicked, in words.
    pub items: Vec<(String, Rect)>,
    /// The item that is chosen or, on a card, what it says.
    pub text: String,
}

fn is_on_the_last_of_several_levels(context: &Context) -> bool {
    let number = context.level_number();
    number.count > 1 && number.index + 1 == number.count
}

/// Nothing follows a map that is played alone.
pub(super) fn name_of_the_next_step(context: &Context) -> Option<&'static str> {
    if context.workspace.map_count() == 1 {
        return None;
    }
    Some(if is_on_the_last_of_several_levels(context) { "the ending" } else { "next level" })
}

pub(super) fn take_the_next_step(context: &mut Context) {
    if is_on_the_last_of_several_levels(context) {
        ending::show_ending(context);
    } else {
        go_to_next_level(context);
    }
}

/// The keys that walk move in a menu too.
fn direction_of(command: Command) -> Option<Compass> {
    match command {
        Command::MoveCursor(direction) => Some(direction),
        Command::WalkForward => Some(Compass::North),
        Command::WalkRight => Some(Compass::East),
        Command::WalkBack => Some(Compass::South),
        Command::WalkLeft => Some(Compass::West),
        _ => None,
    }
}

/// The row above or below. The last is above the first.
fn row_towards(direction: Compass, row: usize, row_count: usize) -> usize {
    (row + row_count).saturating_add_signed(direction.step().y as isize) % row_count
}

/// This is for a command that the pause menu, or a screen opened from it, has no use for itself.
fn run_while_paused(command: Command, context: &mut Context) -> Handling {
    use Command::*;
    match command {
        Pause => {
            context.announce(Event::Resumed);
            Handling::Taken
        }
        RestartLevel | ListCommands | OpenMap | NewMap => {
            context.announce(Event::Resumed);
            Handling::PassedDown
        }
        Quit | ShowHelp | Save | ToggleMinimap | OpenEditor | OpenEditorAtTheCrosshair => {
            Handling::PassedDown
        }
        other if is_about_the_window(other) => Handling::PassedDown,
        _ => Handling::Taken,
    }
}

/// A motion is taken only when it reaches another button, since whatever is taken costs a frame.
fn use_the_mouse_on_a_card(
    mouse: Mouse,
    mut buttons: impl Iterator<Item = (Rect, Command)>,
    hovered_button: &mut Option<Command>,
    context: &mut Context,
) -> Handling {
    let button = buttons.find(|(rect, _)| rect.contains(context.pointer)).map(|(_, command)| command);
    match (mouse, button) {
        (Mouse::Move { .. }, _) if button != *hovered_button => *hovered_button = button,
        (Mouse::Down(Button::Left, _), Some(command)) => context.run(command),
        (Mouse::Down(Button::Right, _), _) => context.run(Command::GoBack),
        _ => return Handling::PassedDown,
    }
    Handling::Taken
}

fn ends_the_pause(event: &Event) -> bool {
    matches!(event, Event::Resumed) || closes_every_menu(event)
}

fn closes_every_menu(event: &Event) -> bool {
    matches!(event, Event::ViewNeedsAttention | Event::ViewChanged(View::Editing))
}

fn draw_hints_and_messages(line: HintLine, painter: &mut Painter, context: &Context) {
    let top_of_the_hints = painter.menu_canvas().draw_hints(context.keymap.hints(line));
    draw_messages(&mut painter.canvas, top_of_the_hints, context.shown.banner(), context.notices.all());
}
