//! What the menus draw with: writing in three sizes, buttons, and the line of hints.

use std::fmt::Display;

use glam::IVec2;

use crate::geometry::Rect;
use crate::keymap::KeyRow;
use crate::overlay::canvas::OPAQUE;
use crate::overlay::help::draw_hints;
use crate::overlay::{Canvas, Font, theme};

const MEDIUM_SCALE: f64 = 1.35;
const LARGE_SCALE: f64 = 2.4;

/// Each font is made when it is first written with, since most games never open a menu.
pub struct LargeFonts {
    frame_size: IVec2,
    density: f64,
    medium: Option<Font>,
    large: Option<Font>,
}

impl LargeFonts {
    pub fn new(frame_size: IVec2, density: f64) -> Self {
        Self { frame_size, density, medium: None, large: None }
    }

    fn of_size(&mut self, size: Size) -> Option<&mut Font> {
        let (font, scale) = match size {
            Size::Plain => return None,
            Size::Medium => (&mut self.medium, MEDIUM_SCALE),
            Size::Large => (&mut self.large, LARGE_SCALE),
        };
        let larger_frame = (self.frame_size.as_dvec2() * scale).as_ivec2();
        Some(font.get_or_insert_with(|| Font::new(larger_frame, self.density * scale)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Plain,
    Medium,
    Large,
}

#[derive(Clone, Copy)]
enum Alignment {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    size: Size,
    color: u32,
    alpha: u8,
    alignment: Alignment,
}

impl Size {
    pub fn colored(self, color: u32) -> Style {
        Style { size: self, color, alpha: OPAQUE, alignment: Alignment::Left }
    }
}

impl Style {
    pub fn centred(self) -> Self {
        Self { alignment: Alignment::Centre, ..self }
    }

    pub fn at_the_right(self) -> Self {
        Self { alignment: Alignment::Right, ..self }
    }

    pub fn faded_to(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }
}

/// A button that shows the key which does the same.
#[derive(Clone, Copy)]
pub struct KeyButton<'a> {
    pub key: &'a str,
    pub label: &'static str,
}

pub struct MenuCanvas<'a> {
    pub(super) canvas: Canvas<'a>,
    fonts: &'a mut LargeFonts,
}

impl<'a> MenuCanvas<'a> {
    pub fn new(canvas: &'a mut Canvas, fonts: &'a mut LargeFonts) -> Self {
        Self { canvas: canvas.part(canvas.rect()), fonts }
    }

    fn with_font<Outcome>(&mut self, size: Size, draw: impl FnOnce(&mut Canvas) -> Outcome) -> Outcome {
        let whole = self.canvas.rect();
        match self.fonts.of_size(size) {
            Some(font) => draw(&mut Canvas::new(&mut self.canvas.frame_part(whole), font)),
            None => draw(&mut self.canvas),
        }
    }

    pub(super) fn width_of(&mut self, size: Size, text: impl Display) -> i32 {
        self.with_font(size, |canvas| canvas.text_width(text))
    }

    /// Writes one line, halfway down the rectangle.
    pub(super) fn write(&mut self, rect: Rect, style: Style, text: impl Display) {
        self.with_font(style.size, |canvas| {
            let spare = rect.size() - IVec2::new(canvas.text_width(&text), canvas.line_height());
            let left = match style.alignment {
                Alignment::Left => 0,
                Alignment::Centre => spare.x / 2,
                Alignment::Right => spare.x,
            };
            canvas.faint_text(rect.corner() + IVec2::new(left, spare.y / 2), style.color, style.alpha, text);
        });
    }

    /// This is for the user's own words. They are written smaller if they are too wide, and then cut short.
    pub(super) fn write_to_fit(&mut self, rect: Rect, mut style: Style, text: &str) {
        while self.width_of(style.size, text) > rect.width {
            style.size = match style.size {
                Size::Large => Size::Medium,
                Size::Medium => Size::Plain,
                Size::Plain => {
                    let kept_count = self.canvas.columns_in(rect.width) - 1;
                    self.write(rect, style, format_args!("{text:.kept_count$}…"));
                    return;
                }
            };
        }
        self.write(rect, style, text);
    }

    pub(super) fn darken(&mut self, alpha: u8) {
        self.canvas.tint(self.canvas.rect(), theme::FIELD, alpha);
    }

    /// The first button is the one that most players want.
    pub(super) fn draw_buttons(&mut self, buttons: &[KeyButton], rects: &[Rect], pointer: IVec2) {
        for (index, (KeyButton { key, label }, &rect)) in buttons.iter().zip(rects).enumerate() {
            self.canvas.fill(rect, if rect.contains(pointer) { theme::HOVERED } else { theme::RAISED });
            if index == 0 {
                self.canvas.outline(rect, 2 * self.canvas.hairline(), theme::ACCENT);
            }
            let size =
                IVec2::new(self.canvas.text_width(format_args!("{key} {label}")), self.canvas.line_height());
            let after_the_key = self.canvas.text(rect.centre() - size / 2, theme::ACCENT, key);
            self.canvas.text(after_the_key, theme::TEXT, format_args!(" {label}"));
        }
    }

    /// Gives the top of the line.
    pub fn draw_hints(&mut self, hints: &[KeyRow]) -> i32 {
        let whole = self.canvas.rect();
        let height = self.canvas.line_height() * 3 / 2;
        let rect = Rect::new(0, whole.bottom() - height, whole.width, height);
        self.canvas.fill(rect, theme::PANEL);
        draw_hints(&mut self.canvas, rect, hints, OPAQUE);
        rect.y
    }
}

/// Cuts a rectangle into parts of equal width, with gaps between them.
pub(super) fn column_of(rect: Rect, index: usize, count: usize, gap: i32) -> Rect {
    let step = (rect.width + gap) / count as i32;
    Rect::new(rect.x + index as i32 * step, rect.y, step - gap, rect.height)
}

/// Hands out strips of a rectangle, from its top down.
pub(super) struct Strips {
    pub rest: Rect,
    pub line_height: i32,
}

impl Strips {
    /// The height is counted in lines of plain text.
    pub fn take(&mut self, lines: f64) -> Rect {
        let height = (lines * f64::from(self.line_height)).round() as i32;
        let strip = Rect { height, ..self.rest };
        self.rest = Rect::new(strip.x, strip.bottom(), strip.width, self.rest.height - height);
        strip
    }
}
