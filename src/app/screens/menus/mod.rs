//! The game's own screens. Each lies over the playing view, and Esc quits from any of them.

mod card;
mod ending;
mod level_tiles;
mod levels;
mod pause;
mod settings;

use std::fmt::{self, Display};
use std::time::Duration;

pub use card::show_card;
pub use pause::pause;

use super::common::go_to_next_level;
use super::{Handling, is_about_the_window};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine};
use crate::app::overlay::{OPAQUE, draw_hints, draw_messages, theme};
use crate::app::widgets::{Grid, Size, Ui};
use crate::format::geometry::Rect;

const SIDE_PANEL_ALPHA: u8 = 232;

/// A time as on a stopwatch, as in `1:02.35`.
#[derive(Clone, Copy)]
struct Stopwatch(Duration);

impl Display for Stopwatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0.as_secs();
        write!(formatter, "{}:{:02}.{:02}", seconds / 60, seconds % 60, self.0.subsec_millis() / 10)
    }
}

fn is_on_the_last_level(context: &Context) -> bool {
    context.workspace.index() + 1 == context.workspace.map_count()
}

/// Nothing follows a map that is played alone.
pub(super) fn name_of_the_next_step(context: &Context) -> Option<&'static str> {
    if context.workspace.map_count() == 1 && context.campaign().is_none() {
        return None;
    }
    Some(if is_on_the_last_level(context) { "continue" } else { "next level" })
}

pub(super) fn take_the_next_step(context: &mut Context) {
    if is_on_the_last_level(context) {
        context.open(ending::Ending::new(context));
    } else {
        go_to_next_level(context);
    }
}

/// Handles a command that the pause menu, or a screen opened from it, has no widget for.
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
        Quit | ShowHelp | Save | ToggleMinimap | ToggleSound | OpenEditor | OpenEditorAtTheCrosshair => {
            Handling::PassedDown
        }
        other if is_about_the_window(other) => Handling::PassedDown,
        _ => Handling::Taken,
    }
}

fn close_if_the_pause_ends(event: &Event, context: &mut Context) {
    if matches!(event, Event::Resumed) || closes_every_menu(event) {
        context.close_screen();
    }
}

fn closes_every_menu(event: &Event) -> bool {
    matches!(event, Event::ViewNeedsAttention | Event::ViewChanged(View::Editing))
}

/// The panel of the pause menu and the settings, which keeps to the left so that the view shows what a setting does.
///
/// Returns where its rows go.
fn side_panel(ui: &mut Ui, caption: impl Display, heading: &str, text: &str, row_count: usize) -> Grid {
    let mut window = ui.window();
    let panel = window.cut_left(ui.lines(23.0));
    ui.canvas.tint(panel, theme::FIELD, SIDE_PANEL_ALPHA);
    ui.canvas.fill(window.cut_left(ui.canvas.hairline()), theme::RAISED);
    let mut rest = panel.inset_x(ui.lines(2.0));
    rest.cut_top(((panel.height - ui.lines(23.0)) * 2 / 5).max(0));
    ui.label(rest.cut_top(ui.lines(1.2)), theme::ACCENT, caption);
    ui.label_to_fit(rest.cut_top(ui.lines(3.0)), Size::Large.colored(theme::TEXT), heading);
    let text_rect = rest.cut_top(ui.lines(3.4));
    ui.canvas.paragraph(text_rect, theme::DIM, text);
    let height_above_the_hints = rest.height - ui.lines(1.5);
    let row_height = ui.lines(2.3).min(height_above_the_hints / row_count as i32).max(ui.lines(1.5));
    Grid::of_rows(rest.cut_top(row_height).inset_x(-ui.lines(1.0)), row_count)
}

/// Returns the row's inside.
fn side_panel_row(ui: &mut Ui, rect: Rect, label: &str, is_chosen: bool) -> Rect {
    if is_chosen {
        ui.canvas.fill(rect, theme::RAISED);
        ui.canvas.fill(Rect { width: ui.canvas.line_height() / 4, ..rect }, theme::ACCENT);
    }
    let inside = rect.inset_x(ui.lines(1.0));
    ui.label(inside, Size::Medium.colored(if is_chosen { theme::TEXT } else { theme::DIM }), label);
    inside
}

/// Buttons side by side, each of which runs a command. The first is the one that most players want.
fn command_buttons(ui: &mut Ui, rect: Rect, buttons: &[(Command, &str)], context: &mut Context) {
    for (index, &(command, label)) in buttons.iter().enumerate() {
        let rect = rect.column(index, buttons.len(), ui.canvas.line_height() / 2);
        if ui.button(rect, context.keymap.label(command), label, index == 0).is_clicked() {
            context.run(command);
        }
    }
}

fn hints_and_messages(ui: &mut Ui, line: HintLine, context: &Context) {
    if !ui.is_drawing() {
        return;
    }
    let hints = context.keymap.hints(line);
    let rect = ui.window().cut_bottom(if hints.is_empty() { 0 } else { ui.canvas.line_height() * 3 / 2 });
    ui.canvas.fill(rect, theme::PANEL);
    draw_hints(&mut ui.canvas, rect, hints, OPAQUE);
    draw_messages(&mut ui.canvas, rect.y, context.shown.banner(), context.notices.all());
}
