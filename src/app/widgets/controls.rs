//! A slider, a toggle and a row of choices. While one has the focus, the left and right keys change it.

use glam::{DVec2, IVec2};

use super::{Size, Ui};
use crate::app::keymap::Command;
use crate::app::overlay::theme;
use crate::app::profile::Scale;
use crate::format::geometry::{Compass, Rect};

impl Ui<'_> {
    /// Returns the new value.
    pub fn slider(&mut self, rect: Rect, value: f64, scale: Scale, has_focus: bool) -> Option<f64> {
        let line_height = self.canvas.line_height();
        let track = rect.centred(IVec2::new(rect.width, 2 * (line_height / 9).max(1)));
        let filled = Rect { width: (f64::from(track.width) * scale.fraction_of(value)) as i32, ..track };
        self.canvas.fill(track, theme::EDGE);
        self.canvas.fill(filled, theme::ACCENT);
        let knob = IVec2::new(filled.right(), rect.centre().y).as_dvec2();
        self.canvas.disc(knob, f64::from(line_height) * 0.38, theme::TEXT);

        let margin = line_height / 2;
        let knob_area = Rect::new(rect.x, rect.y + margin, rect.width, rect.height - 2 * margin);
        if let Some(place) = self.drag(knob_area, margin) {
            return Some(scale.stop_at(place.x));
        }
        if self.take_push(has_focus)? { scale.stop_above(value) } else { scale.stop_below(value) }
    }

    /// It is drawn at the right end of the rectangle. Returns the new value.
    pub fn toggle(&mut self, rect: Rect, is_on: bool, has_focus: bool) -> Option<bool> {
        let radius = self.canvas.line_height() / 2;
        let middle = Rect::new(rect.right() - 3 * radius, rect.centre().y - radius, 2 * radius, 2 * radius);
        let [left, right] = [middle.x, middle.right()].map(|x| DVec2::new(x.into(), rect.centre().y.into()));
        let background = if is_on { theme::ACCENT } else { theme::EDGE };
        self.canvas.disc(left, radius.into(), background);
        self.canvas.disc(right, radius.into(), background);
        self.canvas.fill(middle, background);
        let (knob, knob_color) = if is_on { (right, theme::FIELD) } else { (left, theme::TEXT) };
        self.canvas.disc(knob, f64::from(radius) * 0.72, knob_color);

        if self.area(middle.inset_x(-radius)).is_clicked() {
            return Some(!is_on);
        }
        self.take_push(has_focus)
    }

    /// Shows the words side by side or, if they do not fit, one at a time. Returns the index of the one that the user picks.
    pub fn choice(
        &mut self,
        rect: Rect,
        words: &[&str],
        chosen: Option<usize>,
        has_focus: bool,
    ) -> Option<usize> {
        let beside =
            |is_right| (chosen.unwrap_or(0) + if is_right { 1 } else { words.len() - 1 }) % words.len();
        let mut picked = self.take_push(has_focus).map(beside);
        let all_fit = words.iter().all(|word| self.canvas.text_width(word) < rect.width / words.len() as i32);
        if !all_fit {
            let mut middle = rect;
            for (arrow, is_right, part) in
                [("←", false, middle.cut_left(rect.height)), ("→", true, middle.cut_right(rect.height))]
            {
                picked = picked.or(self.segment(part, arrow, false).then_some(beside(is_right)));
            }
            let word = chosen.map_or("", |index| words[index]);
            return picked.or(self.segment(middle, word, true).then_some(beside(true)));
        }
        for (index, word) in words.iter().enumerate() {
            let part = rect.column(index, words.len(), self.canvas.hairline());
            picked = picked.or(self.segment(part, word, chosen == Some(index)).then_some(index));
        }
        picked
    }

    /// Returns whether it was clicked.
    fn segment(&mut self, rect: Rect, word: &str, is_chosen: bool) -> bool {
        let response = self.area(rect);
        let background = if response.is_hovered { theme::EDGE } else { theme::FIELD };
        self.canvas.fill(rect, if is_chosen { theme::ACCENT } else { background });
        let color = if is_chosen { theme::FIELD } else { theme::DIM };
        self.label_to_fit(rect, Size::Plain.colored(color).centred(), word);
        response.is_clicked()
    }

    /// Returns whether the push is to the right.
    pub fn take_push(&mut self, has_focus: bool) -> Option<bool> {
        let mut directions = [Compass::East, Compass::West].into_iter().filter(|_| has_focus);
        directions
            .find(|&direction| self.take_command(Command::MoveCursor(direction)))
            .map(|it| it == Compass::East)
    }
}
