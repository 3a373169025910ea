//! The keys, as a line of hints and in full. Both show what the keymap gives them.

use glam::IVec2;

use super::dialog::draw_panel;
use super::{Canvas, theme};
use crate::geometry::Rect;
use crate::keymap::{KeyRow, Keymap, Scope};

/// These are counted in characters.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Gaps {
    after_keys: i32,
    between_columns: i32,
    at_the_sides: i32,
}

const TIGHT_GAPS: Gaps = Gaps { after_keys: 1, between_columns: 2, at_the_sides: 1 };
const ROOMY_GAPS: Gaps = Gaps { after_keys: 2, between_columns: 6, at_the_sides: 3 };

/// Draws as many hints as fit in one line.
pub(super) fn draw_hints(canvas: &mut Canvas, rect: Rect, hints: &[KeyRow], alpha: u8) {
    let line_height = canvas.line_height();
    let mut at = rect.corner() + IVec2::new(line_height / 2, (rect.height - line_height) / 2);
    for KeyRow { keys, description, .. } in hints {
        if at.x + canvas.text_width(format_args!("{keys} {description}")) > rect.right() {
            return;
        }
        at = canvas.faint_text(at, theme::ACCENT, alpha, keys);
        at = canvas.faint_text(at, theme::TEXT, alpha, format_args!(" {description}   "));
    }
}

/// The scopes flow down one column and into the next. Those at the end are left out if there is no room.
pub fn draw_help(canvas: &mut Canvas, keymap: &Keymap, scopes: &[Scope]) {
    let character = canvas.character_size();
    let fitting = Page::fullest_that_fits(keymap, scopes, canvas.rect().size() / character);
    let page = fitting.unwrap_or(Page { keymap, scopes: &scopes[..1], column_count: 2, gaps: TIGHT_GAPS });

    let line_spacing = (canvas.rect().height / (page.size().y + 2)).clamp(character.y, character.y * 9 / 8);
    let step = character.with_y(line_spacing);
    let size = step * (page.size() + IVec2::Y);
    let rect = Rect::at((canvas.rect().centre() - size / 2).max(IVec2::ZERO), size);
    draw_panel(canvas, rect, theme::RAISED);
    page.draw(canvas, rect.corner() + IVec2::new(page.gaps.at_the_sides * step.x, step.y / 2), step);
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
    use crate::keymap::Keyboard;
    use crate::overlay::Font;

    #[test]
    fn the_keys_of_each_view_fit_every_window() {
        let keymap = Keymap::new(&Keyboard::default());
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
