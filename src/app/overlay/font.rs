//! DejaVu Sans Mono, at a size that suits the frame.

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use glam::IVec2;

use crate::format::geometry::Rect;
use crate::format::texture::FONT;

/// Coverage is raised to this power, which makes up for blending light text without gamma.
const COVERAGE_POWER: f32 = 0.75;

#[derive(Default)]
pub struct Glyph {
    /// The rectangle is measured from the top left of the character's place.
    pub rect: Rect,
    pub coverage: Vec<u8>,
}

pub struct Font {
    face: FontRef<'static>,
    size_in_pixels: i32,
    character_size: IVec2,
    glyphs: HashMap<char, Glyph>,
}

impl Font {
    /// The frame has `density` pixels for each of the window system's points.
    pub fn new(frame_size: IVec2, density: f64) -> Self {
        let face = FontRef::try_from_slice(FONT).expect("the font is whole");
        let size_in_pixels = size_for(frame_size, density);
        let advance = face.as_scaled(size_in_pixels as f32).h_advance(face.glyph_id('0')).round() as i32;
        let character_size = IVec2::new(advance, size_in_pixels * 6 / 5);
        let mut font = Self { face, size_in_pixels, character_size, glyphs: HashMap::new() };
        // Made now, so that a new digit on the clock allocates nothing.
        for character in ' '..='~' {
            font.glyph(character);
        }
        font
    }

    /// Every character takes the same room.
    pub fn character_size(&self) -> IVec2 {
        self.character_size
    }

    pub(super) fn glyph(&mut self, character: char) -> &Glyph {
        let Self { face, size_in_pixels, character_size, glyphs } = self;
        glyphs
            .entry(character)
            .or_insert_with(|| rasterize(face, character, *size_in_pixels, character_size.y))
    }
}

/// At least 100 characters fit across, down to 800x600.
fn size_for(frame_size: IVec2, density: f64) -> i32 {
    const SMALLEST_LEGIBLE: i32 = 9;
    let in_proportion = (frame_size.y / 50).min(frame_size.x / 70);
    let comfortable = (15.0 * density) as i32;
    // Only a packed page is used upright, and its widest screen is the card.
    let sizes_across = if frame_size.x < frame_size.y { 37 } else { 48 };
    let largest_that_fits = (frame_size.x / sizes_across).min(frame_size.y / 30);
    in_proportion.max(comfortable.min(largest_that_fits)).max(SMALLEST_LEGIBLE)
}

fn rasterize(face: &FontRef, character: char, size_in_pixels: i32, line_height: i32) -> Glyph {
    let scale = size_in_pixels as f32;
    let baseline = face.as_scaled(scale).ascent().round() + ((line_height - size_in_pixels) / 2) as f32;
    let placed = face.glyph_id(character).with_scale_and_position(scale, (0.0, baseline));
    let Some(outline) = face.outline_glyph(placed) else {
        return Glyph::default();
    };
    let bounds = outline.px_bounds();
    let rect =
        Rect::new(bounds.min.x as i32, bounds.min.y as i32, bounds.width() as i32, bounds.height() as i32);
    let mut coverage = vec![0; rect.size().element_product() as usize];
    outline.draw(|x, y, covered| {
        coverage[(y * rect.width as u32 + x) as usize] = (covered.powf(COVERAGE_POWER) * 255.0) as u8;
    });
    Glyph { rect, coverage }
}
