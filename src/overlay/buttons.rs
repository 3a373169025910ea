//! The editor's toolbar and its line of hints. Each is a row of commands that can be clicked.

use glam::IVec2;

use super::editor_layout::{button_gap, button_height};
use super::{Canvas, EditorLayout, theme};
use crate::geometry::Rect;
use crate::keymap::{Command, HintLine, KeyRow, Keymap};

pub struct ButtonRow<'a> {
    pub line: HintLine,
    pub layout: EditorLayout,
    pub keymap: &'a Keymap,
}

pub(super) fn draw_button_ground(canvas: &mut Canvas, rect: Rect, pointer: IVec2) {
    canvas.fill(rect, if rect.contains(pointer) { theme::HOVERED } else { theme::RAISED });
}

pub(super) fn mark_as_chosen(canvas: &mut Canvas, rect: Rect) {
    canvas.outline(rect, 2 * canvas.hairline(), theme::ACCENT);
}

impl ButtonRow<'_> {
    /// The toolbar has room only for keys of one letter.
    fn shown_keys<'a>(&self, hint: &'a KeyRow) -> &'a str {
        let is_too_long = self.line == HintLine::Toolbar && hint.keys.chars().count() > 1;
        if is_too_long { "" } else { &hint.keys }
    }

    /// Each hint that fits, with its rectangle.
    pub fn buttons(&self) -> impl Iterator<Item = (&KeyRow, Rect)> {
        let character = self.layout.character_size;
        let gap = button_gap(character);
        let row = match self.line {
            HintLine::Toolbar => Rect { y: gap, height: button_height(character), ..self.layout.toolbar },
            _ => self.layout.hints,
        };
        let mut left = gap;
        self.keymap.hints(self.line).iter().map_while(move |hint| {
            let keys = self.shown_keys(hint);
            let keys_and_space = if keys.is_empty() { 0 } else { keys.chars().count() + 1 };
            let columns = keys_and_space + hint.description.chars().count() + 1;
            let rect = Rect { x: left, width: columns as i32 * character.x + gap, ..row };
            left = rect.right() + gap;
            if rect.right() > row.right() { None } else { Some((hint, rect)) }
        })
    }

    pub fn command_at(&self, pixel: IVec2) -> Option<Command> {
        let (hint, _) = self.buttons().find(|(_, rect)| rect.contains(pixel))?;
        hint.command
    }

    /// Outlines the buttons of the commands that are turned on. Gives the right edge of the last button.
    pub(super) fn draw(&self, canvas: &mut Canvas, pointer: IVec2, is_on: impl Fn(Command) -> bool) -> i32 {
        let character = canvas.character_size();
        let mut right_edge = 0;
        for (hint, rect) in self.buttons() {
            let is_hovered = hint.command.is_some() && rect.contains(pointer);
            if self.line == HintLine::Toolbar || is_hovered {
                draw_button_ground(canvas, rect, pointer);
            }
            if hint.command.is_some_and(&is_on) {
                mark_as_chosen(canvas, rect);
            }
            let mut at = rect.corner()
                + IVec2::new(character.x + button_gap(character), rect.height - character.y) / 2;
            let keys = self.shown_keys(hint);
            if !keys.is_empty() {
                at = canvas.text(at, theme::ACCENT, format_args!("{keys} "));
            }
            canvas.text(at, theme::TEXT, hint.description);
            right_edge = rect.right();
        }
        right_edge
    }
}
