//! Things to click.

use std::fmt::Display;

use super::{Response, Size, Ui};
use crate::app::overlay::theme;
use crate::format::geometry::Rect;

impl Ui<'_> {
    /// A button with nothing on it yet. A chosen one is outlined.
    pub fn blank_button(&mut self, rect: Rect, is_chosen: bool) -> Response {
        let response = self.area(rect);
        self.canvas.fill(rect, if response.is_hovered { theme::HOVERED } else { theme::RAISED });
        if is_chosen {
            self.mark_as_chosen(rect);
        }
        response
    }

    /// `key` names the key that does the same, and may be empty.
    pub fn button(&mut self, rect: Rect, key: &str, label: &str, is_chosen: bool) -> Response {
        let response = self.blank_button(rect, is_chosen);
        let width = self.width_of_key_and_label(key, label);
        self.key_and_label(rect.centred(rect.size().with_x(width)), key, label);
        response
    }

    /// A row of tabs, which wraps if it must. Takes its room from the top of `rest`, and returns the tab that was clicked.
    pub fn tabs<'a>(
        &mut self,
        rest: &mut Rect,
        labels: impl Iterator<Item = &'a str>,
        chosen: usize,
    ) -> Option<usize> {
        let (height, padding) = (self.lines(1.4), 2 * self.canvas.character_size().x);
        let mut row = rest.cut_top(height);
        let mut clicked = None;
        for (index, label) in labels.enumerate() {
            let width = self.canvas.text_width(label) + padding;
            if width > row.width {
                row = rest.cut_top(height);
            }
            let mut tab = row.cut_left(width);
            clicked = clicked.or(self.row(tab).is_clicked().then_some(index));
            let color = if index == chosen { theme::ACCENT } else { theme::DIM };
            self.label(tab, Size::Plain.colored(color).centred(), label);
            if index == chosen {
                self.canvas.fill(tab.cut_bottom(2 * self.canvas.hairline()), color);
            }
        }
        clicked
    }

    /// A button that has a background only while it is hovered.
    pub fn row(&mut self, rect: Rect) -> Response {
        let response = self.area(rect);
        if response.is_hovered {
            self.canvas.fill(rect, theme::HOVERED);
        }
        response
    }

    pub fn mark_as_chosen(&mut self, rect: Rect) {
        self.canvas.outline(rect, 2 * self.canvas.hairline(), theme::ACCENT);
    }

    pub fn width_of_key_and_label(&mut self, key: &str, label: &str) -> i32 {
        self.width_of(Size::Plain, format_args!("{key}{}{label}", space_after(key)))
    }

    pub fn key_and_label(&mut self, rect: Rect, key: &str, label: impl Display) {
        let rest = self.label(rect, theme::ACCENT, format_args!("{key}{}", space_after(key)));
        self.label(rest, theme::TEXT, label);
    }
}

fn space_after(key: &str) -> &'static str {
    if key.is_empty() { "" } else { " " }
}
