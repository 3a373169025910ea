//! Choosing the colour of the floor or the ceiling: by pointing, with the arrows, or typed.

use std::path::Path;

use glam::DVec2;

use super::field::Field;
use super::settings;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::{Handling, Layer, Painter, is_about_the_window};
use crate::app::{Button, Mouse, Trial};
use crate::cub::{self, ColorFault, Key, Rgb, printable};
use crate::geometry::Rect;
use crate::keymap::{Command, Scope};
use crate::overlay::{ColorPickerLayout, Hsv, PickerHeading};

const GREY: Rgb = Rgb([128; 3]);
/// A key moves the colour this far, of 1 for the whole range.
const STEP: f64 = 1.0 / 32.0;

pub(super) fn choose_a_color(key: Key, context: &mut Context) {
    super::make_room_for_a_trial(context);
    let map = context.workspace.map();
    let mut title = settings::describe(key, map);
    if key.overridden_by().is_some_and(|texture_key| map.setting(texture_key).is_some()) {
        title += " (a texture hides it)";
    }
    let old_color = map.color(key);
    context.open(ColorPicker {
        key,
        title: printable(title),
        old_color,
        color: Hsv::default().changed_to(old_color.unwrap_or(GREY)),
        field: Field::default(),
        held: None,
        is_closed: false,
    });
}

#[derive(Clone, Copy)]
enum Part {
    Shades,
    Hues,
}

struct ColorPicker {
    key: Key,
    title: String,
    old_color: Option<Rgb>,
    color: Hsv,
    field: Field,
    /// The mouse's button went down on this part.
    held: Option<Part>,
    is_closed: bool,
}

fn layout(context: &Context) -> ColorPickerLayout {
    ColorPickerLayout::new(context.editor_layout().large_view, context.character_size)
}

/// Where the pointer is across the rectangle, from 0 to 1.
fn place_of_the_pointer(rect: Rect, context: &Context) -> DVec2 {
    let place = (context.pointer - rect.corner()).as_dvec2() / (rect.size().as_dvec2() - 1.0).max(DVec2::ONE);
    place.clamp(DVec2::ZERO, DVec2::ONE)
}

impl ColorPicker {
    fn typed_color(&self) -> Option<Rgb> {
        match cub::parse_color(self.field.text().trim()) {
            Ok(color) | Err((ColorFault::Hex(color), _)) => Some(color),
            Err(_) => None,
        }
    }

    fn is_the_typed_text_no_color(&self) -> bool {
        !self.field.text().is_empty() && self.typed_color().is_none()
    }

    fn take_the_typed_color(&mut self, context: &mut Context) {
        if let Some(color) = self.typed_color() {
            self.show(self.color.changed_to(color), context);
        }
    }

    fn show(&mut self, color: Hsv, context: &mut Context) {
        self.color = color;
        context.shown.show_trial(Trial::Color(self.key, color.to_rgb()));
    }

    /// The place is as in the square of shades.
    fn point_at_shade(&mut self, place: DVec2, context: &mut Context) {
        let place = place.clamp(DVec2::ZERO, DVec2::ONE);
        self.field.clear();
        self.show(Hsv { saturation: place.x, value: 1.0 - place.y, ..self.color }, context);
    }

    fn point_at_hue(&mut self, hue: f64, context: &mut Context) {
        self.field.clear();
        self.show(Hsv { hue, ..self.color }, context);
    }

    fn turn_hue(&mut self, steps: i32, context: &mut Context) {
        self.point_at_hue((self.color.hue + f64::from(steps) * STEP).rem_euclid(1.0), context);
    }

    fn follow_the_pointer(&mut self, context: &mut Context) {
        let layout = layout(context);
        match self.held {
            Some(Part::Shades) => self.point_at_shade(place_of_the_pointer(layout.shades, context), context),
            Some(Part::Hues) => self.point_at_hue(place_of_the_pointer(layout.hues, context).x, context),
            None => {}
        }
    }

    fn choose(&mut self, context: &mut Context) {
        if self.is_the_typed_text_no_color() {
            return;
        }
        self.close(context);
        // The same colour keeps its spelling.
        if Some(self.color.to_rgb()) != self.old_color {
            settings::set_setting(self.key, &self.color.to_rgb().to_string(), context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.is_closed = true;
        context.shown.end_trial();
    }
}

impl Layer for ColorPicker {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::MoveCursor(direction) => {
                let place = DVec2::new(self.color.saturation, 1.0 - self.color.value);
                self.point_at_shade(place + direction.step().as_dvec2() * STEP, context);
            }
            Command::PreviousPage => self.turn_hue(-1, context),
            Command::NextPage => self.turn_hue(1, context),
            Command::Confirm => self.choose(context),
            Command::Cancel => self.close(context),
            Command::Save => return Handling::PassedDown,
            other if is_about_the_window(other) => return Handling::PassedDown,
            other => {
                if self.field.run(other, context) {
                    self.take_the_typed_color(context);
                }
            }
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let layout = layout(context);
        match mouse {
            Mouse::Down(_, pixel) if !layout.panel.whole.contains(pixel) => self.close(context),
            Mouse::Down(Button::Left, pixel) if layout.button.contains(pixel) => self.choose(context),
            Mouse::Down(Button::Left, pixel) if layout.shades.contains(pixel) => {
                self.held = Some(Part::Shades)
            }
            Mouse::Down(Button::Left, pixel) if layout.hues.contains(pixel) => self.held = Some(Part::Hues),
            Mouse::Down(..) | Mouse::Up(_) => self.held = None,
            Mouse::Wheel(steps) => self.turn_hue(steps, context),
            Mouse::Move { .. } => {}
        }
        self.follow_the_pointer(context);
        Handling::Taken
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        self.close(context);
        Handling::PassedDown
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match event {
            Event::Typed(text) => {
                self.field.add(text);
                self.take_the_typed_color(context);
            }
            Event::ConflictFound(_) => {
                self.close(context);
                context.typing_interrupted_at = Some(context.now);
            }
            _ => {}
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let canvas = &mut painter.canvas;
        let layout = layout(context);
        let heading = PickerHeading {
            title: &self.title,
            typed: self.field.text(),
            placeholder: "type 220,100,0 or #dc6400",
        };
        heading.draw(canvas, &layout.panel, self.color.to_rgb());
        layout.draw(canvas, self.color, self.old_color, context.pointer);
        if self.is_the_typed_text_no_color() {
            layout.panel.draw_footer(canvas, "A colour is three numbers from 0 to 255");
            return;
        }
        let [hue_back, hue_on, choose] = [Command::PreviousPage, Command::NextPage, Command::Confirm]
            .map(|command| context.keymap.label(command));
        layout
            .panel
            .draw_footer(canvas, format_args!("Arrows shade   {hue_back} {hue_on} hue   {choose} choose"));
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}
