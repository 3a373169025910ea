//! The pause menu and the settings. They keep to the left, so that the view shows what a setting does.

use std::fmt::Display;

use glam::{DVec2, IVec2};

use super::menu_canvas::{MenuCanvas, Size, Strips};
use crate::geometry::Rect;
use crate::overlay::theme;

/// These are counted in lines of plain text.
const PANEL_WIDTH: i32 = 23;
const CONTENTS_HEIGHT: i32 = 23;
const ROW_HEIGHT: f64 = 2.3;
const SLIDER_WIDTH: i32 = 6;

const PANEL_ALPHA: u8 = 232;

pub struct MenuRow {
    pub label: &'static str,
    pub control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Button,
    Switch {
        is_on: bool,
    },
    /// The share says how far along the knob is, from 0 to 1.
    Slider {
        share: f64,
        value: f64,
        unit: &'static str,
    },
}

#[derive(Clone, Copy)]
pub struct SideMenuLayout {
    panel: Rect,
    caption: Rect,
    heading: Rect,
    text: Rect,
    first_row: Rect,
    line_height: i32,
}

impl SideMenuLayout {
    pub fn new(frame_size: IVec2, line_height: i32) -> Self {
        let panel = Rect::new(0, 0, PANEL_WIDTH * line_height, frame_size.y);
        let margin = 2 * line_height;
        let top = ((frame_size.y - CONTENTS_HEIGHT * line_height) * 2 / 5).max(0);
        let mut strips = Strips { rest: Rect::new(margin, top, panel.width - 2 * margin, 0), line_height };
        let caption = strips.take(1.2);
        let heading = strips.take(3.0);
        let text = strips.take(3.4);
        let row = strips.take(ROW_HEIGHT);
        // A row's ground reaches past the text that it lines up with.
        let first_row = Rect { x: row.x - line_height, width: row.width + 2 * line_height, ..row };
        Self { panel, caption, heading, text, first_row, line_height }
    }

    pub fn row(&self, index: usize) -> Rect {
        Rect { y: self.first_row.y + index as i32 * self.first_row.height, ..self.first_row }
    }

    pub fn row_at(&self, pixel: IVec2, row_count: usize) -> Option<usize> {
        (0..row_count).find(|&index| self.row(index).contains(pixel))
    }

    /// The value is written to the right of this.
    pub fn slider(&self, index: usize) -> Rect {
        let width = SLIDER_WIDTH * self.line_height;
        Rect { x: self.heading.right() - 3 * self.line_height - width, width, ..self.row(index) }
    }
}

pub struct SideMenu<'a> {
    pub layout: SideMenuLayout,
    pub caption: &'a dyn Display,
    pub heading: &'a str,
    pub text: &'a str,
    pub rows: &'a [MenuRow],
    pub chosen: usize,
}

impl SideMenu<'_> {
    pub fn draw(&self, menu: &mut MenuCanvas) {
        let layout = &self.layout;
        menu.canvas.tint(layout.panel, theme::FIELD, PANEL_ALPHA);
        let edge = Rect { x: layout.panel.right(), width: menu.canvas.hairline(), ..layout.panel };
        menu.canvas.fill(edge, theme::RAISED);
        menu.write(layout.caption, Size::Plain.colored(theme::ACCENT), self.caption);
        menu.write_to_fit(layout.heading, Size::Large.colored(theme::TEXT), self.heading);
        menu.canvas.paragraph(layout.text, theme::DIM, self.text);
        for (index, row) in self.rows.iter().enumerate() {
            self.draw_row(menu, index, row);
        }
    }

    fn draw_row(&self, menu: &mut MenuCanvas, index: usize, row: &MenuRow) {
        let line_height = self.layout.line_height;
        let rect = self.layout.row(index);
        let color = if index == self.chosen { theme::TEXT } else { theme::DIM };
        if index == self.chosen {
            menu.canvas.fill(rect, theme::RAISED);
            menu.canvas.fill(Rect { width: line_height / 4, ..rect }, theme::ACCENT);
        }
        let inside = Rect { y: rect.y, height: rect.height, ..self.layout.heading };
        menu.write(inside, Size::Medium.colored(color), row.label);
        let value_style = Size::Plain.colored(color).at_the_right();
        let track = self.layout.slider(index);
        match row.control {
            Control::Button => {}
            Control::Switch { is_on } => {
                let right_end = DVec2::new(track.right().into(), track.centre().y.into());
                draw_switch(menu, right_end, row.control);
                menu.write(inside, value_style, if is_on { "on" } else { "off" });
            }
            Control::Slider { share, value, unit } => {
                draw_slider(menu, track, share);
                menu.write(inside, value_style, format_args!("{}{unit}", (value * 100.0).round() / 100.0));
            }
        }
    }
}

fn draw_slider(menu: &mut MenuCanvas, rect: Rect, share: f64) {
    let line_height = menu.canvas.line_height();
    let half_thickness = (line_height / 9).max(1);
    let track = Rect { y: rect.centre().y - half_thickness, height: 2 * half_thickness, ..rect };
    let filled = Rect { width: (f64::from(track.width) * share) as i32, ..track };
    menu.canvas.fill(track, theme::EDGE);
    menu.canvas.fill(filled, theme::ACCENT);
    let knob = IVec2::new(filled.right(), rect.centre().y).as_dvec2();
    menu.canvas.disc(knob, f64::from(line_height) * 0.38, theme::TEXT);
}

fn draw_switch(menu: &mut MenuCanvas, right_end: DVec2, control: Control) {
    let is_on = control == Control::Switch { is_on: true };
    let radius = f64::from(menu.canvas.line_height() / 2);
    let right = right_end - DVec2::X * radius;
    let left = right - DVec2::X * 2.0 * radius;
    let ground = if is_on { theme::ACCENT } else { theme::EDGE };
    menu.canvas.disc(left, radius, ground);
    menu.canvas.disc(right, radius, ground);
    menu.canvas
        .fill(Rect::at((left - DVec2::Y * radius).as_ivec2(), IVec2::splat(2 * radius as i32)), ground);
    let (knob, knob_color) = if is_on { (right, theme::FIELD) } else { (left, theme::TEXT) };
    menu.canvas.disc(knob, radius * 0.72, knob_color);
}
