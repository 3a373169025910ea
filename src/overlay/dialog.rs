//! A question, with the keys that answer it.

use glam::IVec2;

use super::text::{paragraph_height, without_its_top};
use super::{Canvas, theme};
use crate::geometry::Rect;
use crate::keymap::{Command, KeyRow};

const COLUMNS: i32 = 56;
const SHADOW_ALPHA: u8 = 110;

#[derive(Clone, Debug)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    /// Each answer has its command, so it can be clicked.
    pub answers: Vec<KeyRow>,
}

/// The ground of anything that lies over the view.
pub(super) fn draw_panel(canvas: &mut Canvas, rect: Rect, border_color: u32) {
    let shadow = Rect::at(rect.corner() + canvas.line_height() / 3, rect.size());
    canvas.tint(shadow, theme::BLACK, SHADOW_ALPHA);
    canvas.fill(rect, theme::PANEL);
    canvas.outline(rect, 2 * canvas.hairline(), border_color);
}

/// A dialog in the middle of an area.
pub struct PlacedDialog<'a> {
    pub dialog: &'a Dialog,
    pub area: Rect,
    pub character_size: IVec2,
}

impl PlacedDialog<'_> {
    fn padding(&self) -> i32 {
        self.character_size.y * 3 / 4
    }

    fn width(&self) -> i32 {
        (self.character_size.x * COLUMNS).min(self.area.width - 3 * self.padding())
    }

    /// What an answer does is written this far from the left.
    fn indent(&self) -> i32 {
        let widest_key =
            self.dialog.answers.iter().map(|answer| answer.keys.chars().count()).max().unwrap_or(0);
        (widest_key as i32 + 2) * self.character_size.x
    }

    fn height_above_the_answers(&self) -> i32 {
        let height_of = |text| paragraph_height(self.width(), text, self.character_size) + self.padding();
        height_of(&self.dialog.title) + height_of(&self.dialog.text)
    }

    fn height_of(&self, answer: &KeyRow) -> i32 {
        let text_height =
            paragraph_height(self.width() - self.indent(), answer.description, self.character_size);
        text_height + self.padding() / 2
    }

    fn contents(&self) -> Rect {
        let answers_height: i32 = self.dialog.answers.iter().map(|answer| self.height_of(answer)).sum();
        let size = IVec2::new(self.width(), self.height_above_the_answers() + answers_height);
        Rect::at(self.area.centre() - size / 2, size)
    }

    pub fn answers(&self) -> impl Iterator<Item = (&KeyRow, Rect)> {
        let mut remaining = without_its_top(self.contents(), self.height_above_the_answers());
        self.dialog.answers.iter().map(move |answer| {
            let rect = Rect { height: self.height_of(answer), ..remaining };
            remaining = without_its_top(remaining, rect.height);
            (answer, rect)
        })
    }

    pub fn command_at(&self, pixel: IVec2) -> Option<Command> {
        let (answer, _) = self.answers().find(|(_, rect)| rect.contains(pixel))?;
        answer.command
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: IVec2) {
        let contents = self.contents();
        draw_panel(canvas, contents.inset(-self.padding()), theme::ACCENT);
        let below_the_title = canvas.paragraph(contents, theme::ACCENT, &self.dialog.title);
        canvas.paragraph(without_its_top(below_the_title, self.padding()), theme::TEXT, &self.dialog.text);
        for (answer, rect) in self.answers() {
            if rect.contains(pointer) {
                let margin = self.padding() / 2;
                canvas.fill(
                    Rect { x: rect.x - margin, width: rect.width + 2 * margin, ..rect },
                    theme::HOVERED,
                );
            }
            let text = without_its_top(rect, self.padding() / 4);
            canvas.text(text.corner(), theme::ACCENT, &answer.keys);
            let beside_the_key =
                Rect { x: text.x + self.indent(), width: text.width - self.indent(), ..text };
            canvas.paragraph(beside_the_key, theme::TEXT, answer.description);
        }
    }
}
