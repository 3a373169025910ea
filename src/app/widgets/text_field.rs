//! One line of text to type in, with a caret and a selection.

use std::fmt::{self, Write};
use std::ops::Range;

use glam::IVec2;

use super::{Ui, UiInput};
use crate::app::Effect;
use crate::app::keymap::{CaretStep, Command};
use crate::app::overlay::theme;
use crate::format::geometry::{Compass, Rect};

/// No name or path is longer.
const MAX_CHARACTERS: usize = 4096;

/// Every position here counts characters.
#[derive(Default)]
pub struct TextField {
    text: String,
    caret: usize,
    /// The selection runs from here to the caret.
    anchor: usize,
    /// What an input method has not finished yet. It shows at the caret.
    composing: String,
    first_visible: usize,
}

impl TextField {
    /// The whole text is selected, so that typing replaces it.
    pub fn with_text(text: &str) -> Self {
        let mut field = Self::default();
        field.replace_selection(text);
        field.anchor = 0;
        field
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn length(&self) -> usize {
        self.text.chars().count()
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    fn bytes(&self, range: Range<usize>) -> Range<usize> {
        let offset =
            |position| self.text.char_indices().nth(position).map_or(self.text.len(), |(offset, _)| offset);
        offset(range.start)..offset(range.end)
    }

    /// Only the first line of a paste is used.
    fn replace_selection(&mut self, typed: &str) {
        let selection = self.selection();
        let line =
            typed.lines().next().unwrap_or_default().chars().filter(|character| !character.is_control());
        let new: String = line.take(MAX_CHARACTERS + selection.len() - self.length()).collect();
        self.text.replace_range(self.bytes(selection.clone()), &new);
        self.put_caret(selection.start + new.chars().count());
        self.composing.clear();
    }

    fn put_caret(&mut self, position: usize) {
        (self.caret, self.anchor) = (position, position);
    }

    fn after_step(&self, step: CaretStep) -> usize {
        let (before, after) = self.text.split_at(self.bytes(0..self.caret).end);
        match step {
            CaretStep::Left => self.caret.saturating_sub(1),
            CaretStep::Right => self.length().min(self.caret + 1),
            CaretStep::WordLeft => self.caret - length_of_word(before.chars().rev()),
            CaretStep::WordRight => self.caret + length_of_word(after.chars()),
            CaretStep::Start => 0,
            CaretStep::End => self.length(),
        }
    }

    fn move_caret(&mut self, step: CaretStep) {
        let selection = self.selection();
        self.put_caret(match step {
            CaretStep::Left if !selection.is_empty() => selection.start,
            CaretStep::Right if !selection.is_empty() => selection.end,
            _ => self.after_step(step),
        });
    }

    /// Erases the selection or, with none, what lies one step from the caret.
    fn erase(&mut self, step: CaretStep) {
        if self.caret == self.anchor {
            self.caret = self.after_step(step);
        }
        self.replace_selection("");
    }

    /// Returns whether the command was one for the field.
    fn run(&mut self, command: Command, shares_the_arrows: bool, effect: &mut Option<Effect>) -> bool {
        let is_at_the_end = self.selection().start == self.length();
        let leaves_arrows = self.text.is_empty() || (shares_the_arrows && is_at_the_end);
        match command {
            Command::MoveCursor(Compass::West) if !leaves_arrows => self.move_caret(CaretStep::Left),
            Command::MoveCursor(Compass::East) if !leaves_arrows => self.move_caret(CaretStep::Right),
            Command::MoveCaret(step) => self.move_caret(step),
            Command::SelectText(step) => self.caret = self.after_step(step),
            Command::SelectAll => (self.anchor, self.caret) = (0, self.length()),
            Command::EraseCharacter => self.erase(CaretStep::Left),
            Command::Delete => self.erase(CaretStep::Right),
            Command::EraseAllTyped => *self = Self::default(),
            Command::Paste => *effect = Some(Effect::Paste),
            Command::Copy | Command::Cut if self.caret != self.anchor => {
                *effect = Some(Effect::Copy(self.text[self.bytes(self.selection())].into()));
                if command == Command::Cut {
                    self.replace_selection("");
                }
            }
            _ => return false,
        }
        true
    }
}

/// Includes the punctuation before the word.
fn length_of_word(characters: impl Iterator<Item = char> + Clone) -> usize {
    let sign_count = characters.clone().take_while(|character| !character.is_alphanumeric()).count();
    sign_count + characters.skip(sign_count).take_while(|character| character.is_alphanumeric()).count()
}

impl Ui<'_> {
    /// Returns whether the text has changed.
    ///
    /// If it `shares_the_arrows` with a widget that needs left and right, it leaves them alone while the caret is at the end.
    pub fn text_field(
        &mut self,
        rect: Rect,
        field: &mut TextField,
        placeholder: &str,
        shares_the_arrows: bool,
    ) -> bool {
        self.state.text_field = Some(rect);
        let old_text = self.input.map(|_| field.text.clone());
        self.input.take_if(|input| {
            match *input {
                UiInput::Text(text) => field.replace_selection(text),
                UiInput::Composing(text) => field.composing = text.into(),
                UiInput::Command(command) => {
                    return field.run(command, shares_the_arrows, &mut self.state.effect);
                }
                UiInput::Mouse(_) => return false,
            }
            true
        });

        let character = self.canvas.character_size();
        let line = rect.inset_x(character.x).centred(IVec2::new(rect.width - 2 * character.x, character.y));
        let was_dragging = self.is_dragging(rect);
        if let Some(place) = self.drag(rect, 0) {
            let columns = (place.x * f64::from(rect.width) / f64::from(character.x)).round() as usize;
            field.caret = (field.first_visible + columns).saturating_sub(1).min(field.length());
            if !was_dragging && !self.state.is_shift_down {
                field.anchor = field.caret;
            }
        }
        self.canvas.fill(rect, theme::FIELD);
        self.canvas.outline(rect, self.canvas.hairline(), theme::EDGE);
        if field.text.is_empty() && field.composing.is_empty() {
            self.label_to_fit(line.inset_x(character.x / 2), theme::FAINT, placeholder);
        }
        self.draw_typed_text(line, field);
        old_text.is_some_and(|old_text| old_text != field.text)
    }

    /// The text scrolls, so that the caret stays in view.
    fn draw_typed_text(&mut self, line: Rect, field: &mut TextField) {
        let columns = self.canvas.columns_in(line.width);
        let composing = field.caret..field.caret + field.composing.chars().count();
        let hidden_count = (field.length() + composing.len()).saturating_sub(columns);
        field.first_visible =
            field.first_visible.min(hidden_count).clamp(composing.end.saturating_sub(columns), composing.end);
        let width = self.canvas.character_size().x;
        let left_of = |position: usize| line.x + (position as i32 - field.first_visible as i32) * width;
        let rect_of = |range: Range<usize>| {
            Rect { x: left_of(range.start), width: range.len() as i32 * width, ..line }.intersect(line)
        };

        self.canvas.tint(rect_of(field.selection()), theme::PLAYER, 90);
        let (before, after) = field.text.split_at(field.bytes(0..field.caret).end);
        let characters = before.chars().chain(field.composing.chars()).chain(after.chars());
        let visible = characters.skip(field.first_visible).take(columns);
        self.label(
            line,
            theme::TEXT,
            fmt::from_fn(|formatter| visible.clone().try_for_each(|it| formatter.write_char(it))),
        );
        let thickness = 2 * self.canvas.hairline();
        self.canvas.fill(rect_of(composing.clone()).cut_bottom(thickness), theme::TEXT);
        self.canvas.fill(Rect { x: left_of(composing.end), width: thickness, ..line }, theme::ACCENT);
    }
}
