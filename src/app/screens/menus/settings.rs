//! The settings screen. A change shows at once, and is stored at once.

use super::{close_if_the_pause_ends, hints_and_messages, run_while_paused, side_panel, side_panel_row};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine, Scope};
use crate::app::overlay::theme;
use crate::app::profile::{FIELDS_OF_VIEW, Preference, SENSITIVITIES, Scale, VOLUMES};
use crate::app::screens::playing::hud;
use crate::app::screens::{Handling, Screen};
use crate::app::widgets::{List, Size, Ui};
use crate::format::geometry::Rect;

struct Row {
    label: &'static str,
    explanation: &'static str,
    control: Control,
}

/// The function makes the preference that gives the row another value.
#[derive(Clone, Copy)]
enum Control {
    Slider { value: f64, scale: Scale, unit: &'static str, with_value: fn(f64) -> Preference },
    Toggle { is_on: bool, with_value: fn(bool) -> Preference },
    Volume { percent: f64, is_muted: bool },
    Back,
}

fn rows(context: &Context) -> [Row; 7] {
    let preferences = context.settings.preferences;
    let slider = |value, scale, unit, with_value| Control::Slider { value, scale, unit, with_value };
    let toggle = |is_on, with_value| Control::Toggle { is_on, with_value };
    [
        Row {
            label: "Field of view",
            explanation: "How wide you see. 66° is the classic view.",
            control: slider(preferences.field_of_view, FIELDS_OF_VIEW, "°", Preference::FieldOfView),
        },
        Row {
            label: "Sensitivity",
            explanation: "How fast you turn when you look around.",
            control: slider(preferences.sensitivity, SENSITIVITIES, "×", Preference::Sensitivity),
        },
        Row {
            label: "Inverted look",
            explanation: "Push the mouse or the stick forward to look down.",
            control: toggle(preferences.inverts_look, Preference::InvertedLook),
        },
        Row {
            label: "Full screen",
            explanation: "Fill the display, or play in a window.",
            control: toggle(preferences.is_full_screen, Preference::FullScreen),
        },
        Row {
            label: "Minimap",
            explanation: "Show the map from above, in the corner.",
            control: toggle(preferences.shows_minimap, Preference::Minimap),
        },
        Row {
            label: "Volume",
            explanation: if context.level_has_sound() {
                "How loud the steps, doors and chimes are."
            } else {
                "This level has no sound."
            },
            control: Control::Volume { percent: preferences.volume, is_muted: preferences.is_muted },
        },
        Row { label: "Back", explanation: "Changes are saved at once.", control: Control::Back },
    ]
}

#[derive(Default)]
pub(super) struct Settings {
    list: List,
}

fn show_control(ui: &mut Ui, mut rect: Rect, control: Control, is_chosen: bool) -> Option<Preference> {
    let value_rect = rect.cut_right(ui.lines(3.0));
    let control_rect = rect.cut_right(ui.lines(6.0));
    let style = Size::Plain.colored(if is_chosen { theme::TEXT } else { theme::DIM }).right_aligned();
    match control {
        Control::Slider { value, scale, unit, with_value } => {
            ui.label(value_rect, style, format_args!("{}{unit}", (value * 100.0).round() / 100.0));
            ui.slider(control_rect, value, scale, is_chosen).map(with_value)
        }
        Control::Toggle { is_on, with_value } => {
            ui.label(value_rect, style, if is_on { "on" } else { "off" });
            ui.toggle(control_rect, is_on, is_chosen).map(with_value)
        }
        Control::Volume { percent, is_muted } => {
            if is_muted {
                ui.label(value_rect, style, "muted");
            } else {
                ui.label(value_rect, style, format_args!("{percent:.0}%"));
            }
            ui.slider(control_rect, percent, VOLUMES, is_chosen).map(Preference::Volume)
        }
        Control::Back => None,
    }
}

impl Screen for Settings {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_go_back() {
            context.close_screen();
        }
        if ui.is_drawing() {
            hud(&context.camera(context.frame_size), context).draw_minimap(&mut ui.canvas);
        }
        let rows = rows(context);
        let grid = side_panel(ui, "PAUSED", "Settings", rows[self.list.chosen].explanation, rows.len());
        let choice = ui.list(&mut self.list, &grid, |ui, index, rect, is_chosen| {
            let inside = side_panel_row(ui, rect, rows[index].label, is_chosen);
            match show_control(ui, inside, rows[index].control, is_chosen) {
                Some(Preference::Volume(percent)) => context.try_volume(percent),
                Some(preference) => context.change_preference(preference),
                None => {}
            }
        });
        match choice.map(|index| rows[index].control) {
            Some(Control::Toggle { is_on, with_value }) => context.change_preference(with_value(!is_on)),
            Some(Control::Back) => context.close_screen(),
            Some(Control::Slider { .. } | Control::Volume { .. }) | None => {}
        }
        hints_and_messages(ui, HintLine::Settings, context);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        run_while_paused(command, context)
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        close_if_the_pause_ends(event, context);
    }
}
