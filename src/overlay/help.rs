//! The keys, as hints and in full.

use std::fmt::{self, Display, Write};

use glam::IVec2;

use super::{Canvas, theme};
use crate::geometry::Rect;

/// What the user's keyboard has printed on the keys that go by position.
#[derive(Clone, Debug)]
pub struct KeyLabels(pub [char; 6]);

impl KeyLabels {
    /// The positions, by their letters on a US keyboard.
    pub const POSITIONS: [char; 6] = ['w', 'a', 's', 'd', 'q', 'e'];
}

impl Default for KeyLabels {
    fn default() -> Self {
        Self(Self::POSITIONS.map(|c| c.to_ascii_uppercase()))
    }
}

/// In the names of keys below, `{w}` stands for the label at that position.
struct Labelled<'a>(&'a str, &'a KeyLabels);

impl Display for Labelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, part) in self.0.split(['{', '}']).enumerate() {
            match KeyLabels::POSITIONS.iter().position(|&c| index % 2 == 1 && part.starts_with(c)) {
                Some(position) => f.write_char(self.1.0[position])?,
                None if cfg!(target_os = "macos") && part.starts_with("Ctrl") => {
                    write!(f, "Cmd{}", &part[4..])?
                }
                None => f.write_str(part)?,
            }
        }
        Ok(())
    }
}

type Keys = &'static [(&'static str, &'static str)];

pub(super) const PLAYING_HINTS: Keys = &[
    ("F1", "all keys"),
    ("{w}{a}{s}{d}", "walk"),
    ("← →", "turn"),
    ("Click", "mouse look"),
    ("Space", "door"),
    ("Tab", "edit"),
    ("Esc", "quit"),
    ("Shift", "run"),
];

pub(super) const EDITING_HINTS: Keys = &[
    ("F1", "all keys"),
    ("Tab", "play"),
    ("Space", "paint"),
    ("Shift+drag", "select"),
    ("Ctrl+Z", "undo"),
    ("Ctrl+S", "save"),
    ("F", "fill"),
    ("T", "go there"),
    ("Home", "fit"),
    ("N", "next problem"),
];

pub(super) const SELECTING_HINTS: Keys = &[
    ("Space", "fill"),
    ("O", "make a room"),
    ("Ctrl+C", "copy"),
    ("Ctrl+X", "cut"),
    ("Esc", "deselect"),
    ("F1", "all keys"),
];

const PLAYING: Keys = &[
    ("{w} {a} {s} {d}, ↑ ↓", "walk"),
    ("Shift", "run"),
    ("← →", "turn"),
    ("Click", "turn by mouse"),
    ("Space, {e}", "open or shut a door"),
    ("Tab", "edit the map"),
    ("M", "show or hide minimap"),
    ("R", "restart the level"),
    ("Enter", "next level, once done"),
    ("PgUp, PgDn", "change level"),
    ("F1", "this help"),
    ("F3", "frame statistics"),
    ("F11", "full screen"),
    ("F12", "screenshot"),
    ("Esc", "quit"),
];

const EDITING: Keys = &[
    ("Tab, Esc", "back to playing"),
    ("Arrows, mouse", "move the cursor"),
    ("{w} {a} {s} {d}; {q} {e}", "walk; turn"),
    ("0 to 5", "choose the brush"),
    ("Space, left drag", "paint"),
    ("Right drag", "paint floor"),
    ("Shift+drag or arrows", "select a rectangle"),
    ("Space; O", "fill it; make it a room"),
    ("F; T", "flood fill; put player here"),
    ("Ctrl+C, X, V", "copy, cut, paste"),
    ("Wheel, + -; Home", "zoom; fit the map"),
    ("Middle drag, Alt+arrows", "pan"),
    ("N, Shift+N; Enter", "next, previous problem; fix"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+S", "save"),
];

/// In one line, as many as fit.
pub(super) fn hints(canvas: &mut Canvas, rect: Rect, keys: Keys, labels: &KeyLabels, alpha: u8) {
    let mut at =
        rect.corner() + IVec2::new(canvas.line_height() / 2, (rect.height - canvas.line_height()) / 2);
    for &(key, action) in keys {
        let key = Labelled(key, labels);
        if at.x + canvas.text_width(format_args!("{key} {action}")) > rect.right() {
            return;
        }
        at = canvas.faint_text(at, theme::ACCENT, alpha, key);
        at = canvas.faint_text(at, theme::TEXT, alpha, format_args!(" {action}   "));
    }
}

pub fn help(canvas: &mut Canvas, labels: &KeyLabels) {
    let cell = canvas.font.cell.with_y(canvas.line_height() * 9 / 8);
    let size = cell * IVec2::new(94, EDITING.len() as i32 + 3);
    let rect = Rect::at((canvas.rect().centre() - size / 2).max(IVec2::ZERO), size);
    super::dialog::panel(canvas, rect, theme::RAISED);
    for (title, keys, left, key_width) in [("Playing", PLAYING, 2, 14), ("Editing", EDITING, 40, 25)] {
        let place = |column: i32, row: i32| {
            rect.corner() + cell * IVec2::new(left + column, row) + IVec2::new(0, cell.y * 3 / 4)
        };
        canvas.text(place(0, 0), theme::PLAYER, title);
        for (row, &(key, action)) in (1..).zip(keys) {
            canvas.text(place(0, row) + IVec2::Y * cell.y / 2, theme::ACCENT, Labelled(key, labels));
            canvas.text(place(key_width, row) + IVec2::Y * cell.y / 2, theme::TEXT, action);
        }
    }
}
