//! The card at the end of a level.

use std::time::Duration;

use glam::IVec2;

use super::menu_canvas::{KeyButton, MenuCanvas, Size, Strips, column_of};
use super::{LevelNumber, Stopwatch};
use crate::geometry::Rect;
use crate::overlay::dialog::draw_panel;
use crate::overlay::theme;

/// The size is counted in lines of plain text.
const CONTENTS_SIZE: IVec2 = IVec2::new(27, 15);
const DARKNESS: f64 = 130.0;

#[derive(Clone, Copy)]
pub struct CardLayout {
    panel: Rect,
    caption: Rect,
    title: Rect,
    labels: Rect,
    times: Rect,
    remark: Rect,
    pub buttons: [Rect; 3],
}

impl CardLayout {
    pub fn new(frame_size: IVec2, line_height: i32) -> Self {
        let size = CONTENTS_SIZE * line_height;
        let contents = Rect::at((frame_size - size) / 2 - IVec2::Y * line_height, size);
        let mut strips = Strips { rest: contents, line_height };
        let caption = strips.take(1.2);
        let title = strips.take(3.2);
        strips.take(1.2);
        let labels = strips.take(1.2);
        let times = strips.take(2.8);
        let remark = strips.take(2.2);
        strips.take(1.0);
        let row = strips.take(2.2);
        let buttons = [0, 1, 2].map(|index| column_of(row, index, 3, line_height / 2));
        Self { panel: contents.inset(-line_height * 3 / 2), caption, title, labels, times, remark, buttons }
    }
}

pub struct Card<'a> {
    pub layout: CardLayout,
    pub number: LevelNumber,
    pub title: &'a str,
    pub time: Duration,
    pub best_time: Option<Duration>,
    pub is_a_new_best: bool,
    pub remark: &'a str,
    pub buttons: [KeyButton<'a>; 3],
    pub pointer: IVec2,
    /// How far the view behind has grown dark, from 0 to 1.
    pub darkening: f64,
}

impl Card<'_> {
    pub fn draw(&self, menu: &mut MenuCanvas) {
        let layout = &self.layout;
        menu.darken((self.darkening * DARKNESS) as u8);
        draw_panel(&mut menu.canvas, layout.panel, theme::RAISED);
        let line_height = menu.canvas.line_height();
        menu.canvas.fill(Rect { height: line_height / 4, ..layout.panel }, theme::ACCENT);
        let caption_style = Size::Plain.colored(theme::ACCENT).centred();
        menu.write(layout.caption, caption_style, format_args!("{} COMPLETE", self.number));
        menu.write_to_fit(layout.title, Size::Large.colored(theme::TEXT).centred(), self.title);
        let rule = Rect {
            y: layout.title.bottom() + line_height / 3,
            height: menu.canvas.hairline(),
            ..layout.title
        };
        menu.canvas.fill(rule, theme::RAISED);

        let color_of_the_best = if self.is_a_new_best { theme::GOOD } else { theme::DIM };
        let columns = [("Time", Some(self.time), theme::TEXT), ("Best", self.best_time, color_of_the_best)];
        for (index, (label, time, color)) in columns.into_iter().enumerate() {
            menu.write(
                column_of(layout.labels, index, 2, 0),
                Size::Plain.colored(theme::DIM).centred(),
                label,
            );
            let rect = column_of(layout.times, index, 2, 0);
            let style = Size::Large.colored(color).centred();
            match time {
                Some(time) => menu.write(rect, style, Stopwatch(time)),
                None => menu.write(rect, style, "–"),
            }
        }
        menu.write_to_fit(layout.remark, Size::Plain.colored(color_of_the_best).centred(), self.remark);
        menu.draw_buttons(&self.buttons, &layout.buttons, self.pointer);
    }
}
