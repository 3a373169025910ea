//! The list of keys that F1 shows.

use std::path::Path;

use glam::IVec2;

use super::{Handling, Screen, is_about_the_window};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, KeyRow, Keymap, Scope};
use crate::app::overlay::{Canvas, theme};
use crate::app::widgets::Ui;
use crate::format::geometry::Rect;

pub struct HelpScreen;

impl Screen for HelpScreen {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    /// Nothing changes the map unseen under the help.
    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        use Command::*;
        match command {
            Cancel => {
                context.close_screen();
                Handling::Taken
            }
            // Walking or switching the view closes the help.
            WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight | OpenEditor
            | CloseEditor | PreviousLevel | NextLevel => {
                context.close_screen();
                Handling::PassedDown
            }
            Pause | ListCommands | OpenMap | NewMap | OpenEditorAtTheCrosshair => {
                context.close_screen();
                Handling::PassedDown
            }
            Save => Handling::PassedDown,
            other if is_about_the_window(other) => Handling::PassedDown,
            _ => Handling::Taken,
        }
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        context.close_screen();
        Handling::PassedDown
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        if matches!(event, Event::ConflictFound(_)) {
            context.close_screen();
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_press_outside(Rect::default()).is_some() {
            context.close_screen();
        }
        let scopes: &[Scope] = match context.view {
            _ if !context.has_an_editor() => &[Scope::Playing],
            View::Playing => &[Scope::Playing, Scope::Everywhere, Scope::Editing],
            View::Editing => &[Scope::Editing, Scope::Everywhere, Scope::Playing],
        };
        if ui.is_drawing() {
            draw_help(ui, &context.keymap, scopes);
        }
    }
}

/// Gaps in characters.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Gaps {
    after_keys: i32,
    between_columns: i32,
    at_the_sides: i32,
}

const TIGHT_GAPS: Gaps = Gaps { after_keys: 1, between_columns: 2, at_the_sides: 1 };
const ROOMY_GAPS: Gaps = Gaps { after_keys: 2, between_columns: 6, at_the_sides: 3 };

/// The scopes flow down one column and into the next. Those at the end are left out if there is no room.
fn draw_help(ui: &mut Ui, keymap: &Keymap, scopes: &[Scope]) {
    let (window, character) = (ui.window(), ui.canvas.character_size());
    let fitting = Page::fullest_that_fits(keymap, scopes, window.size() / character);
    let page = fitting.unwrap_or(Page { keymap, scopes: &scopes[..1], column_count: 2, gaps: TIGHT_GAPS });

    let line_spacing = (window.height / (page.size().y + 2)).clamp(character.y, character.y * 9 / 8);
    let step = character.with_y(line_spacing);
    let size = step * (page.size() + IVec2::Y);
    let rect = Rect::at((window.centre() - size / 2).max(IVec2::ZERO), size);
    ui.panel(rect, theme::RAISED);
    page.draw(&mut ui.canvas, rect.corner() + IVec2::new(page.gaps.at_the_sides * step.x, step.y / 2), step);
}

enum Line<'a> {
    Blank,
    Title(Scope),
    Row(Scope, &'a KeyRow),
}

/// Some scopes, in columns of equal height. Its sizes are counted in characters.
#[derive(Clone, Copy)]
struct Page<'a> {
    keymap: &'a Keymap,
    scopes: &'a [Scope],
    column_count: usize,
    gaps: Gaps,
}

impl<'a> Page<'a> {
    fn fullest_that_fits(keymap: &'a Keymap, scopes: &'a [Scope], window_size: IVec2) -> Option<Self> {
        for scope_count in (1..=scopes.len()).rev() {
            // The keys of the other view are not worth a cramped page, or covering the line of hints.
            let has_the_other_view = scope_count > 2;
            let room = window_size - IVec2::new(0, if has_the_other_view { 9 } else { 2 });
            let choices_of_gaps: &[Gaps] =
                if has_the_other_view { &[ROOMY_GAPS] } else { &[ROOMY_GAPS, TIGHT_GAPS] };
            for &gaps in choices_of_gaps {
                for column_count in [2, 3] {
                    let page = Self { keymap, scopes: &scopes[..scope_count], column_count, gaps };
                    if page.size().cmple(room).all() {
                        return Some(page);
                    }
                }
            }
        }
        None
    }

    fn lines(self) -> impl Iterator<Item = Line<'a>> {
        let lines_of = move |&scope| {
            let rows = self.keymap.rows(scope).iter().map(move |row| Line::Row(scope, row));
            [Line::Blank, Line::Title(scope)].into_iter().chain(rows)
        };
        self.scopes.iter().flat_map(lines_of).skip(1)
    }

    /// A column that starts within a scope repeats that scope's title.
    fn column(self, index: usize) -> impl Iterator<Item = Line<'a>> {
        let share = self.lines().count().div_ceil(self.column_count);
        let lines = move || self.lines().skip(index * share).take(share);
        let repeated_title = match lines().next() {
            Some(Line::Row(scope, _)) => Some(Line::Title(scope)),
            _ => None,
        };
        repeated_title.into_iter().chain(lines())
    }

    fn height(self) -> usize {
        (0..self.column_count).map(|index| self.column(index).count()).max().unwrap_or(0)
    }

    fn widest(self, column: usize, text_of: fn(&KeyRow) -> &str) -> i32 {
        let width_of = |line| if let Line::Row(_, row) = line { text_of(row).chars().count() } else { 0 };
        self.column(column).map(width_of).max().unwrap_or(0) as i32
    }

    fn keys_width(self, column: usize) -> i32 {
        self.widest(column, |row| &row.keys) + self.gaps.after_keys
    }

    fn width_with_its_gap(self, column: usize) -> i32 {
        self.keys_width(column) + self.widest(column, |row| row.description) + self.gaps.between_columns
    }

    fn size(self) -> IVec2 {
        let width: i32 = (0..self.column_count).map(|column| self.width_with_its_gap(column)).sum();
        IVec2::new(width - self.gaps.between_columns + 2 * self.gaps.at_the_sides, self.height() as i32)
    }

    fn draw(self, canvas: &mut Canvas, mut corner: IVec2, step: IVec2) {
        for column in 0..self.column_count {
            let to_the_description = IVec2::X * self.keys_width(column) * step.x;
            for (number, line) in (0..).zip(self.column(column)) {
                let at = corner + IVec2::Y * number * step.y;
                match line {
                    Line::Blank => {}
                    Line::Title(scope) => _ = canvas.text(at, theme::PLAYER, scope.title()),
                    Line::Row(_, row) => {
                        canvas.text(at, theme::ACCENT, &row.keys);
                        canvas.text(at + to_the_description, theme::TEXT, row.description);
                    }
                }
            }
            corner.x += self.width_with_its_gap(column) * step.x;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::keymap::{Edition, Keyboard};
    use crate::app::overlay::Font;

    #[test]
    fn the_keys_of_each_view_fit_every_window() {
        let keymap = Keymap::new(&Keyboard::default(), Edition::Desktop);
        for size in [IVec2::new(800, 600), IVec2::new(1280, 1024), IVec2::new(3840, 2160)] {
            let in_characters = size / Font::new(size, 1.0).character_size();
            for view in [Scope::Playing, Scope::Editing] {
                let scopes = [view, Scope::Everywhere];
                let page = Page::fullest_that_fits(&keymap, &scopes, in_characters);
                assert_eq!(page.map(|page| page.scopes), Some(&scopes[..]), "{size}");
                if size.x > 800 {
                    assert_eq!(page.map(|page| page.gaps), Some(ROOMY_GAPS), "{size}");
                }
            }
        }
    }
}
