//! The settings screen. A change shows at once, and is stored at once.

use glam::IVec2;

use super::pause::side_menu_layout;
use super::{direction_of, draw_hints_and_messages, ends_the_pause, row_towards, run_while_paused};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::playing::hud;
use crate::app::layers::{Handling, Layer, Painter};
use crate::app::{Button, Mouse};
use crate::geometry::Compass;
use crate::keymap::{Command, HintLine, Scope};
use crate::overlay::{Control, MenuRow, SideMenu};
use crate::profile::{FIELDS_OF_VIEW, Preference, Preferences, SENSITIVITIES, Scale};

const ROW_COUNT: usize = 6;

struct Row {
    label: &'static str,
    explanation: &'static str,
    kind: RowKind,
}

/// The function makes the preference that gives the row another value.
#[derive(Clone, Copy)]
enum RowKind {
    Slider { value: f64, scale: Scale, unit: &'static str, with_value: fn(f64) -> Preference },
    Switch { is_on: bool, with_value: fn(bool) -> Preference },
    Back,
}

fn rows(preferences: Preferences) -> [Row; ROW_COUNT] {
    let slider = |value, scale, unit, with_value| RowKind::Slider { value, scale, unit, with_value };
    let switch = |is_on, with_value| RowKind::Switch { is_on, with_value };
    [
        Row {
            label: "Field of view",
            explanation: "How wide you see. 66° is the classic view.",
            kind: slider(preferences.field_of_view, FIELDS_OF_VIEW, "°", Preference::FieldOfView),
        },
        Row {
            label: "Sensitivity",
            explanation: "How fast the mouse and the right stick turn you.",
            kind: slider(preferences.sensitivity, SENSITIVITIES, "×", Preference::Sensitivity),
        },
        Row {
            label: "Inverted look",
            explanation: "Push the mouse or the stick forward to look down.",
            kind: switch(preferences.inverts_look, Preference::InvertedLook),
        },
        Row {
            label: "Full screen",
            explanation: "Fill the display, or play in a window.",
            kind: switch(preferences.is_full_screen, Preference::FullScreen),
        },
        Row {
            label: "Minimap",
            explanation: "Show the map from above, in the corner.",
            kind: switch(preferences.shows_minimap, Preference::Minimap),
        },
        Row { label: "Back", explanation: "Each change is kept as you make it.", kind: RowKind::Back },
    ]
}

impl Row {
    fn shown(&self) -> MenuRow {
        let control = match self.kind {
            RowKind::Slider { value, scale, unit, .. } => {
                Control::Slider { share: scale.share_of(value), value, unit }
            }
            RowKind::Switch { is_on, .. } => Control::Switch { is_on },
            RowKind::Back => Control::Button,
        };
        MenuRow { label: self.label, control }
    }
}

pub(super) fn show_settings(context: &mut Context) {
    context.open(SettingsLayer::default());
}

#[derive(Default)]
struct SettingsLayer {
    chosen: usize,
    is_dragging: bool,
    is_closed: bool,
}

impl SettingsLayer {
    fn chosen_kind(&self, context: &Context) -> RowKind {
        rows(context.settings.preferences)[self.chosen].kind
    }

    fn choose(&mut self, context: &mut Context) {
        match self.chosen_kind(context) {
            RowKind::Slider { .. } => {}
            RowKind::Switch { is_on, with_value } => context.change_preference(with_value(!is_on)),
            RowKind::Back => self.is_closed = true,
        }
    }

    /// East is more, or on. West is less, or off.
    fn push_towards(&self, direction: Compass, context: &mut Context) {
        let is_east = direction == Compass::East;
        let preference = match self.chosen_kind(context) {
            RowKind::Slider { value, scale, with_value, .. } if is_east => {
                scale.stop_above(value).map(with_value)
            }
            RowKind::Slider { value, scale, with_value, .. } => scale.stop_below(value).map(with_value),
            RowKind::Switch { with_value, .. } => Some(with_value(is_east)),
            RowKind::Back => None,
        };
        if let Some(preference) = preference {
            context.change_preference(preference);
        }
    }

    fn drag_to(&self, pixel: IVec2, context: &mut Context) {
        let RowKind::Slider { scale, with_value, .. } = self.chosen_kind(context) else { return };
        let track = side_menu_layout(context).slider(self.chosen);
        context.change_preference(with_value(
            scale.stop_at(f64::from(pixel.x - track.x) / f64::from(track.width)),
        ));
    }

    fn click(&mut self, pixel: IVec2, context: &mut Context) {
        let track_and_knob = side_menu_layout(context).slider(self.chosen).inset(-context.character_size.x);
        self.is_dragging =
            track_and_knob.contains(pixel) && matches!(self.chosen_kind(context), RowKind::Slider { .. });
        if self.is_dragging {
            self.drag_to(pixel, context);
        } else {
            self.choose(context);
        }
    }
}

impl Layer for SettingsLayer {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        self.is_dragging = false;
        match (command, direction_of(command)) {
            (_, Some(direction @ (Compass::East | Compass::West))) => self.push_towards(direction, context),
            (_, Some(direction)) => self.chosen = row_towards(direction, self.chosen, ROW_COUNT),
            (Command::Confirm, _) => self.choose(context),
            (Command::GoBack, _) => self.is_closed = true,
            (other, _) => return run_while_paused(other, context),
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let row = side_menu_layout(context).row_at(context.pointer, ROW_COUNT);
        match (mouse, row) {
            (Mouse::Move { to, .. }, _) if self.is_dragging => self.drag_to(to, context),
            (Mouse::Move { .. }, Some(row)) if row != self.chosen => self.chosen = row,
            (Mouse::Down(Button::Left, pixel), Some(row)) => {
                self.chosen = row;
                self.click(pixel, context);
            }
            (Mouse::Down(Button::Right, _), _) => self.is_closed = true,
            (Mouse::Up(_), _) => self.is_dragging = false,
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn is_a_menu(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, _: &mut Context) {
        self.is_closed |= ends_the_pause(event);
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        hud(&context.camera(context.frame_size), context).draw_minimap(&mut painter.canvas);
        let rows = rows(context.settings.preferences);
        let menu = SideMenu {
            layout: side_menu_layout(context),
            caption: &"PAUSED",
            heading: "Settings",
            text: rows[self.chosen].explanation,
            rows: &rows.each_ref().map(Row::shown),
            chosen: self.chosen,
        };
        menu.draw(&mut painter.menu_canvas());
        draw_hints_and_messages(HintLine::Settings, painter, context);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn menu(&self, context: &Context) -> Option<super::ShownMenu> {
        let rows = rows(context.settings.preferences);
        let item =
            |(index, row): (usize, &Row)| (row.label.to_string(), side_menu_layout(context).slider(index));
        let items = rows.iter().enumerate().map(item).collect();
        Some(super::ShownMenu { name: "settings", items, text: rows[self.chosen].label.into() })
    }
}
