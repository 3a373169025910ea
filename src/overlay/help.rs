//! The keys, as a line of hints and in full. Both show what the keymap gives them.

use glam::IVec2;

use super::dialog::draw_panel;
use super::{Canvas, theme};
use crate::geometry::Rect;
use crate::keymap::{KeyRow, Keymap, Scope};

/// These are counted in characters.
const GAP_AFTER_KEYS: i32 = 2;
const GAP_BETWEEN_COLUMNS: i32 = 3;
const SIDE_MARGIN: i32 = 2;

/// Draws as many hints as fit in one line.
pub(super) fn draw_hints(canvas: &mut Canvas, rect: Rect, hints: &[KeyRow], alpha: u8) {
    let line_height = canvas.line_height();
    let mut at = rect.corner() + IVec2::new(line_height / 2, (rect.height - line_height) / 2);
    for KeyRow { keys, description } in hints {
        if at.x + canvas.text_width(format_args!("{keys} {description}")) > rect.right() {
            return;
        }
        at = canvas.faint_text(at, theme::ACCENT, alpha, keys);
        at = canvas.faint_text(at, theme::TEXT, alpha, format_args!(" {description}   "));
    }
}

/// The first scope has the left column, and the other two have the right. If those are too many lines, the last goes.
pub fn draw_help(canvas: &mut Canvas, keymap: &Keymap, scopes: &[Scope; 3]) {
    let step = canvas.character_size().with_y(canvas.line_height() * 9 / 8);
    let lines_that_fit = canvas.rect().height / step.y - 2;
    let left = Column { keymap, scopes: &scopes[..1] };
    let mut right = Column { keymap, scopes: &scopes[1..] };
    if right.lines() > lines_that_fit {
        right.scopes = &scopes[1..2];
    }

    let columns = left.width() + GAP_BETWEEN_COLUMNS + right.width() + 2 * SIDE_MARGIN;
    let size = step * IVec2::new(columns, left.lines().max(right.lines()) + 1);
    let rect = Rect::at((canvas.rect().centre() - size / 2).max(IVec2::ZERO), size);
    draw_panel(canvas, rect, theme::RAISED);
    let corner = rect.corner() + IVec2::new(SIDE_MARGIN * step.x, step.y / 2);
    left.draw(canvas, corner, step);
    right.draw(canvas, corner + IVec2::X * (left.width() + GAP_BETWEEN_COLUMNS) * step.x, step);
}

/// Some scopes, one below the other. Its sizes are counted in characters.
struct Column<'a> {
    keymap: &'a Keymap,
    scopes: &'a [Scope],
}

impl Column<'_> {
    fn rows(&self) -> impl Iterator<Item = &KeyRow> {
        self.scopes.iter().flat_map(|&scope| self.keymap.rows(scope))
    }

    /// Each scope has a title, and a blank line stands between two scopes.
    fn lines(&self) -> i32 {
        (self.rows().count() + 2 * self.scopes.len() - 1) as i32
    }

    fn keys_width(&self) -> i32 {
        self.rows().map(|row| row.keys.chars().count()).max().unwrap_or(0) as i32 + GAP_AFTER_KEYS
    }

    fn width(&self) -> i32 {
        self.keys_width() + self.rows().map(|row| row.description.len()).max().unwrap_or(0) as i32
    }

    fn draw(&self, canvas: &mut Canvas, mut at: IVec2, step: IVec2) {
        let to_the_description = IVec2::X * self.keys_width() * step.x;
        for &scope in self.scopes {
            canvas.text(at, theme::PLAYER, scope.title());
            at.y += step.y;
            for row in self.keymap.rows(scope) {
                canvas.text(at, theme::ACCENT, &row.keys);
                canvas.text(at + to_the_description, theme::TEXT, row.description);
                at.y += step.y;
            }
            at.y += step.y;
        }
    }
}
