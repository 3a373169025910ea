//! Writes on a canvas. Text is formatted straight into glyphs, so nothing allocates.

use std::fmt::{self, Display, Write};

use glam::IVec2;

use super::canvas::{OPAQUE, blend};
use super::{Canvas, theme};
use crate::format::geometry::Rect;

const LABEL_ALPHA: u8 = 220;

#[cfg(test)]
thread_local! {
    /// What has been written on canvases with no pixels, and where.
    pub static WRITTEN: std::cell::RefCell<Vec<(IVec2, String)>> = const { std::cell::RefCell::new(Vec::new()) };
}

impl Canvas<'_> {
    /// How many characters fit in this many pixels. It is never 0.
    pub fn columns_in(&self, width: i32) -> usize {
        (width / self.character_size().x).max(1) as usize
    }

    pub fn text_width(&self, text: impl Display) -> i32 {
        let mut count = 0;
        for_each_character(text, |_| count += 1);
        count * self.character_size().x
    }

    /// Returns where the next text would start.
    pub fn text(&mut self, at: IVec2, color: u32, text: impl Display) -> IVec2 {
        self.faint_text(at, color, OPAQUE, text)
    }

    pub fn faint_text(&mut self, mut at: IVec2, color: u32, alpha: u8, text: impl Display) -> IVec2 {
        #[cfg(test)]
        if self.rect().is_empty() {
            WRITTEN.with_borrow_mut(|written| written.push((at, text.to_string())));
        }
        for_each_character(text, |character| {
            if at.x < self.rect().width {
                self.glyph(at, character, color, alpha);
            }
            at.x = at.x.saturating_add(self.character_size().x);
        });
        at
    }

    /// Writes the text on a dark background, and returns that rectangle.
    pub fn label(&mut self, at: IVec2, color: u32, text: impl Display) -> Rect {
        let padding = IVec2::new(self.character_size().x, self.line_height() / 6);
        let text_size = IVec2::new(self.text_width(&text), self.line_height());
        let rect = Rect::at(at, text_size + 2 * padding);
        self.tint(rect, theme::PANEL, LABEL_ALPHA);
        self.text(at + padding, color, text);
        rect
    }

    /// Writes one line. If it is too wide, `…` takes the place of its end.
    pub fn text_cut_at_the_end(&mut self, at: IVec2, width: i32, color: u32, text: &str) {
        let columns = self.columns_in(width);
        match text.chars().nth(columns) {
            None => self.text(at, color, text),
            Some(_) => self.text(at, color, format_args!("{text:.*}…", columns - 1)),
        };
    }

    /// Wraps the text within the rectangle, as far as it fits, and returns the space that is left below.
    pub fn paragraph(&mut self, mut rect: Rect, color: u32, text: &str) -> Rect {
        let line_height = self.line_height();
        let lines_that_fit = (rect.height / line_height) as usize;
        for line in wrapped(text, self.columns_in(rect.width)).take(lines_that_fit) {
            self.text(rect.cut_top(line_height).corner(), color, line);
        }
        rect
    }

    pub fn paragraph_height(&self, width: i32, text: &str) -> i32 {
        wrapped(text, self.columns_in(width)).count() as i32 * self.line_height()
    }

    fn glyph(&mut self, at: IVec2, character: char, color: u32, alpha: u8) {
        let glyph =
            self.font.glyph(if character.is_control() { char::REPLACEMENT_CHARACTER } else { character });
        let rect = Rect::at(at + glyph.rect.corner(), glyph.rect.size());
        let cut_off = (-rect.corner()).max(IVec2::ZERO);
        let mut part = self.frame.part(rect);
        for y in 0..part.size().y {
            let coverages = &glyph.coverage[((cut_off.y + y) * rect.width + cut_off.x) as usize..];
            for (pixel, &coverage) in part.row(y as usize).iter_mut().zip(coverages) {
                *pixel = blend(*pixel, color, (u16::from(coverage) * u16::from(alpha) / 255) as u8);
            }
        }
    }
}

fn for_each_character(text: impl Display, visit: impl FnMut(char)) {
    struct Visitor<F>(F);

    impl<F: FnMut(char)> Write for Visitor<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for character in text.chars() {
                (self.0)(character);
            }
            Ok(())
        }
    }

    write!(Visitor(visit), "{text}").expect("the visitor never fails");
}

/// Breaks at line ends, and at spaces where it can. `textwrap` would allocate in every frame.
pub fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |line| wrapped_line(line, columns).chain(line.is_empty().then_some(line)))
}

fn wrapped_line(mut text: &str, columns: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = match text.char_indices().nth(columns) {
            None => text.len(),
            Some((limit, ' ')) => limit,
            Some((limit, _)) => text[..limit].rfind(' ').filter(|&space| space > 0).unwrap_or(limit),
        };
        let (line, rest) = text.split_at(end);
        text = rest.trim_start();
        Some(line)
    })
}
