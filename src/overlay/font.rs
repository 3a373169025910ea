//! DejaVu Sans Mono, at a size that suits the frame.

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use glam::IVec2;

use crate::geometry::Rect;

pub struct Glyph {
    /// From the top left of its cell.
    pub rect: Rect,
    pub coverage: Vec<u8>,
}

pub struct Font {
    face: FontRef<'static>,
    pixels: i32,
    /// The size of one character's cell.
    pub cell: IVec2,
    glyphs: HashMap<char, Glyph>,
}

impl Font {
    /// `density` is pixels for each of the window system's points.
    pub fn new(frame: IVec2, density: f64) -> Self {
        let face = FontRef::try_from_slice(include_bytes!("../../vendor/DejaVuSansMono.ttf"))
            .expect("the font is whole");
        // At least 100 characters fit across, down to 800x600.
        let least = (15.0 * density) as i32;
        let pixels = (frame.y / 50).min(frame.x / 70).max(least.min(frame.x / 48).min(frame.y / 30)).max(9);
        let advance = face.as_scaled(pixels as f32).h_advance(face.glyph_id('0')).round() as i32;
        let mut font =
            Self { face, pixels, cell: IVec2::new(advance, pixels * 6 / 5), glyphs: HashMap::new() };
        // So that a new digit on the clock allocates nothing.
        (' '..='~').for_each(|c| _ = font.glyph(c));
        font
    }

    pub(super) fn glyph(&mut self, c: char) -> &Glyph {
        self.glyphs.entry(c).or_insert_with(|| {
            let scaled = self.face.as_scaled(self.pixels as f32);
            let baseline = scaled.ascent().round() + ((self.cell.y - self.pixels) / 2) as f32;
            let glyph = self.face.glyph_id(c).with_scale_and_position(self.pixels as f32, (0.0, baseline));
            let Some(outline) = self.face.outline_glyph(glyph) else {
                return Glyph { rect: Rect::default(), coverage: Vec::new() };
            };
            let bounds = outline.px_bounds();
            let rect = Rect::new(
                bounds.min.x as i32,
                bounds.min.y as i32,
                bounds.width() as i32,
                bounds.height() as i32,
            );
            let mut coverage = vec![0; rect.size().element_product() as usize];
            // The power makes up for blending light text without gamma.
            outline.draw(|x, y, covered| {
                coverage[(y * rect.width as u32 + x) as usize] = (covered.powf(0.75) * 255.0) as u8
            });
            Glyph { rect, coverage }
        })
    }
}
