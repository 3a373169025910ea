//! Shapes and text. Everything is clipped to the frame, and nothing allocates.

use std::fmt::{self, Display, Write};

use glam::{DVec2, IVec2};

use super::{Font, theme};
use crate::geometry::Rect;
use crate::render::Frame;

pub struct Canvas<'a> {
    pub frame: Frame<'a>,
    pub font: &'a mut Font,
}

pub const OPAQUE: u8 = 255;

#[inline]
pub fn blend(behind: u32, color: u32, alpha: u8) -> u32 {
    let weight = u32::from(alpha) + u32::from(alpha >> 7);
    let mix = |mask: u32| ((color & mask) * weight + (behind & mask) * (256 - weight)) >> 8 & mask;
    mix(0xFF00FF) | mix(0x00FF00)
}

/// As `blend`, but by bytes, since SSE2 can multiply 16-bit lanes and not 32-bit ones.
fn blend_row(pixels: &mut [u32], color: u32, alpha: u8) {
    let weight = u16::from(alpha) + u16::from(alpha >> 7);
    let tint = bytemuck::cast::<_, [u8; 16]>([color; 4]).map(|byte| u16::from(byte) * weight);
    let (groups, rest) = pixels.as_chunks_mut::<4>();
    for group in groups {
        let behind: [u8; 16] = bytemuck::cast(*group);
        let mixed: [u8; 16] =
            std::array::from_fn(|at| ((u16::from(behind[at]) * (256 - weight) + tint[at]) >> 8) as u8);
        *group = bytemuck::cast(mixed);
    }
    rest.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color, alpha));
}

impl Canvas<'_> {
    /// A canvas whose origin is the rectangle's corner.
    pub fn part(&mut self, rect: Rect) -> Canvas<'_> {
        Canvas { frame: self.frame.part(rect), font: self.font }
    }

    pub fn rect(&self) -> Rect {
        self.frame.rect()
    }

    /// The height of a line of text, which all spacing goes by.
    pub fn line_height(&self) -> i32 {
        self.font.cell.y
    }

    /// The width of a thin line.
    pub fn hairline(&self) -> i32 {
        (self.font.cell.y / 18).max(1)
    }

    pub fn columns_in(&self, width: i32) -> usize {
        (width / self.font.cell.x).max(1) as usize
    }

    pub fn fill(&mut self, rect: Rect, color: u32) {
        self.tint(rect, color, OPAQUE);
    }

    pub fn tint(&mut self, rect: Rect, color: u32, alpha: u8) {
        let mut part = self.frame.part(rect);
        for y in 0..part.size().y as usize {
            match alpha {
                OPAQUE => part.row(y).fill(color),
                _ => blend_row(part.row(y), color, alpha),
            }
        }
    }

    /// Inside the rectangle.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: u32) {
        let thickness = thickness.min(rect.size().min_element());
        self.fill(Rect { height: thickness, ..rect }, color);
        self.fill(Rect { width: thickness, ..rect }, color);
        self.fill(Rect { y: rect.bottom() - thickness, height: thickness, ..rect }, color);
        self.fill(Rect { x: rect.right() - thickness, width: thickness, ..rect }, color);
    }

    /// Tints the pixels whose centres lie inside.
    pub fn polygon<const CORNERS: usize>(&mut self, corners: &[DVec2; CORNERS], color: u32, alpha: u8) {
        let pixel = |at: f64| (at - 0.5).ceil().clamp(-1e6, 1e6) as i32;
        let heights = || corners.iter().map(|corner| pixel(corner.y));
        let (top, bottom) = (heights().fold(i32::MAX, i32::min), heights().fold(0, i32::max));
        let mut crossings = [0; CORNERS];
        for y in top.max(0)..bottom.min(self.rect().height) {
            let (middle, mut count) = (f64::from(y) + 0.5, 0);
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if (a.y <= middle) != (b.y <= middle) {
                    crossings[count] = pixel(a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y));
                    count += 1;
                }
            }
            crossings[..count].sort_unstable();
            for &[left, right] in crossings[..count].as_chunks().0 {
                self.tint(Rect::new(left, y, right - left, 1), color, alpha);
            }
        }
    }

    /// Fills, with smooth edges, where `distance` from a shape within `radius` of the centre is below 0.
    pub fn shape(&mut self, centre: DVec2, radius: f64, color: u32, distance: impl Fn(DVec2) -> f64) {
        let corner = |offset: f64| (centre + offset).clamp(DVec2::splat(-1e6), DVec2::splat(1e6)).as_ivec2();
        let bounds = Rect::spanning(corner(-radius - 1.0), corner(radius + 1.0)).intersect(self.rect());
        for y in (bounds.y..bounds.bottom()).filter(|_| !bounds.is_empty()) {
            for (x, pixel) in
                (bounds.x..bounds.right()).zip(&mut self.frame.row(y as usize)[bounds.x as usize..])
            {
                let covered = 0.5 - distance(IVec2::new(x, y).as_dvec2() + 0.5 - centre);
                *pixel = blend(*pixel, color, (covered * 255.0) as u8);
            }
        }
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, color: u32) {
        self.shape(centre, radius, color, |at| at.length() - radius);
    }

    /// An arrowhead that points along the unit `direction`.
    pub fn arrow(&mut self, centre: DVec2, direction: DVec2, radius: f64, color: u32) {
        self.shape(centre, radius * 1.2, color, |at| {
            let (ahead, aside) = (at.dot(direction), at.perp_dot(direction).abs());
            (0.91 * aside + 0.42 * (ahead - radius)).max(-0.88 * (ahead + 0.35 * radius) - 0.47 * aside)
        });
    }

    pub fn text_width(&self, text: impl Display) -> i32 {
        let mut count = 0;
        _ = write!(EachChar(|_| count += 1), "{text}");
        count * self.font.cell.x
    }

    /// Gives where the next text would start.
    pub fn text(&mut self, at: IVec2, color: u32, text: impl Display) -> IVec2 {
        self.faint_text(at, color, OPAQUE, text)
    }

    pub fn faint_text(&mut self, mut at: IVec2, color: u32, alpha: u8, text: impl Display) -> IVec2 {
        let draw = |c: char| {
            if at.x < self.rect().width {
                self.glyph(at, c, color, alpha);
                at.x += self.font.cell.x;
            }
        };
        _ = write!(EachChar(draw), "{text}");
        at
    }

    /// Text on a dark ground.
    pub fn label(&mut self, at: IVec2, color: u32, text: impl Display) -> Rect {
        let pad = IVec2::new(self.font.cell.x, self.line_height() / 6);
        let rect = Rect::at(at, IVec2::new(self.text_width(&text), self.line_height()) + 2 * pad);
        self.tint(rect, theme::PANEL, 220);
        self.text(at + pad, color, text);
        rect
    }

    /// Cut to the width, with `…` in place of its end.
    pub fn clipped_text(&mut self, at: IVec2, width: i32, color: u32, text: &str) {
        let columns = self.columns_in(width);
        match text.char_indices().nth(columns - 1).filter(|_| text.chars().nth(columns).is_some()) {
            Some((end, _)) => self.text(at, color, format_args!("{}…", &text[..end])),
            None => self.text(at, color, text),
        };
    }

    /// Wraps the text within the rectangle, as far as it fits, and gives the space that is left below.
    pub fn paragraph(&mut self, mut rect: Rect, color: u32, text: &str) -> Rect {
        let line = self.line_height();
        for text in wrap(text, self.columns_in(rect.width)).take((rect.height / line) as usize) {
            self.text(rect.corner(), color, text);
            rect = Rect::new(rect.x, rect.y + line, rect.width, rect.height - line);
        }
        rect
    }

    pub fn paragraph_height(&self, width: i32, text: &str) -> i32 {
        wrap(text, self.columns_in(width)).count() as i32 * self.line_height()
    }

    fn glyph(&mut self, at: IVec2, c: char, color: u32, alpha: u8) {
        let glyph = self.font.glyph(if c.is_control() { '\u{fffd}' } else { c });
        let rect = Rect::at(at + glyph.rect.corner(), glyph.rect.size());
        let skipped = (-rect.corner()).max(IVec2::ZERO);
        let mut part = self.frame.part(rect);
        for y in 0..part.size().y {
            let coverage = &glyph.coverage[((skipped.y + y) * rect.width + skipped.x) as usize..];
            for (pixel, &covered) in part.row(y as usize).iter_mut().zip(coverage) {
                *pixel = blend(*pixel, color, (u16::from(covered) * u16::from(alpha) / 255) as u8);
            }
        }
    }
}

struct EachChar<F>(F);

impl<F: FnMut(char)> Write for EachChar<F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(&mut self.0);
        Ok(())
    }
}

/// Breaks at spaces where it can. Not `textwrap`, which would allocate in every frame.
fn wrap(mut text: &str, columns: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.char_indices().nth(columns) {
            Some((end, ' ')) => end,
            Some((end, _)) => text[..end].rfind(' ').filter(|&space| space > 0).unwrap_or(end),
            None => text.len(),
        };
        let (line, rest) = text.split_at(end);
        text = rest.trim_start();
        (!line.is_empty()).then_some(line)
    })
}
