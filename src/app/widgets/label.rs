//! Text, in one of three sizes.

use std::fmt::Display;

use glam::IVec2;

use super::Ui;
use crate::app::overlay::{Canvas, Font, OPAQUE, wrapped};
use crate::format::geometry::Rect;

const MEDIUM_SCALE: f64 = 1.35;
const LARGE_SCALE: f64 = 2.4;

/// Each font is made when it is first needed, since most games never open a menu.
pub(super) struct LargeFonts {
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
pub enum Size {
    Plain,
    Medium,
    Large,
}

#[derive(Clone, Copy)]
pub struct Style {
    size: Size,
    color: u32,
    alpha: u8,
    /// How much of the spare width lies to the left, in halves.
    alignment: i32,
}

impl Size {
    pub fn colored(self, color: u32) -> Style {
        Style { size: self, color, alpha: OPAQUE, alignment: 0 }
    }
}

/// A colour alone means plain text.
impl From<u32> for Style {
    fn from(color: u32) -> Self {
        Size::Plain.colored(color)
    }
}

impl Style {
    pub fn centred(self) -> Self {
        Self { alignment: 1, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { alignment: 2, ..self }
    }

    pub fn faded_to(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }
}

impl Ui<'_> {
    fn with_font<T>(&mut self, size: Size, draw: impl FnOnce(&mut Canvas) -> T) -> T {
        let whole = self.canvas.rect();
        match self.large_fonts.of_size(size) {
            Some(font) => draw(&mut Canvas::new(&mut self.canvas.frame_part(whole), font)),
            None => draw(&mut self.canvas),
        }
    }

    pub fn width_of(&mut self, size: Size, text: impl Display) -> i32 {
        self.with_font(size, |canvas| canvas.text_width(text))
    }

    /// Writes halfway down the rectangle. Returns the larger part of it that is left beside the text.
    pub fn label(&mut self, mut rect: Rect, style: impl Into<Style>, text: impl Display) -> Rect {
        let style = style.into();
        self.with_font(style.size, |canvas| {
            let width = canvas.text_width(&text);
            let spare = rect.size() - IVec2::new(width, canvas.line_height());
            canvas.faint_text(
                rect.corner() + spare * IVec2::new(style.alignment, 1) / 2,
                style.color,
                style.alpha,
                text,
            );
            if style.alignment == 2 {
                rect.cut_right(width)
            } else {
                rect.cut_left(width)
            };
        });
        rect
    }

    /// Like `label`, but a text that is too wide is written smaller, and then cut short.
    pub fn label_to_fit(&mut self, rect: Rect, style: impl Into<Style>, text: &str) -> Rect {
        let mut style = style.into();
        while self.width_of(style.size, text) > rect.width {
            style.size = match style.size {
                Size::Large => Size::Medium,
                Size::Medium => Size::Plain,
                Size::Plain => {
                    let kept_count = self.canvas.columns_in(rect.width) - 1;
                    return self.label(rect, style, format_args!("{text:.kept_count$}…"));
                }
            };
        }
        self.label(rect, style, text)
    }

    pub fn height_of_paragraph(&mut self, size: Size, width: i32, text: &str) -> i32 {
        self.with_font(size, |canvas| canvas.paragraph_height(width, text))
    }

    /// Wraps the text, from the top of the rectangle.
    pub fn paragraph(&mut self, mut rect: Rect, style: Style, text: &str) {
        let (columns, height) =
            self.with_font(style.size, |canvas| (canvas.columns_in(rect.width), canvas.line_height()));
        for line in wrapped(text, columns) {
            self.label(rect.cut_top(height), style, line);
        }
    }

    /// Like `label`, but a plain text that is too wide loses its start. The end of a path says the most.
    pub fn path_label(&mut self, rect: Rect, style: impl Into<Style>, text: &str) -> Rect {
        let columns = self.canvas.columns_in(rect.width);
        if text.chars().nth(columns).is_none() {
            return self.label(rect, style, text);
        }
        let start =
            text.char_indices().rev().take(columns - 1).last().map_or(text.len(), |(offset, _)| offset);
        self.label(rect, style, format_args!("…{}", &text[start..]))
    }
}
