//! Draws shapes and pictures. Everything is clipped to the frame, and nothing allocates. `text` has the writing.

use glam::{DVec2, IVec2};

use super::Font;
use crate::engine::render::Frame;
use crate::format::geometry::Rect;
use crate::format::texture::Image;

pub const OPAQUE: u8 = 255;
/// Coordinates are held within this, far beyond any frame, so that sums of them cannot overflow.
const MAX_COORDINATE: f64 = 1e6;

pub struct Canvas<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) font: &'a mut Font,
}

#[inline]
pub fn blend(behind: u32, color: u32, alpha: u8) -> u32 {
    let weight = u32::from(weight_of(alpha));
    // Red and blue lie far enough apart to be mixed in one multiplication.
    let mix = |channels: u32| {
        (((color & channels) * weight + (behind & channels) * (256 - weight)) >> 8) & channels
    };
    mix(0xFF00FF) | mix(0x00FF00)
}

/// Stretches 0..=255 to 0..=256, so that a shift can take the place of a division.
#[inline]
fn weight_of(alpha: u8) -> u16 {
    u16::from(alpha) + u16::from(alpha >> 7)
}

/// Like `blend`, but by bytes, four pixels at a time, since SSE2 can multiply 16-bit lanes and not 32-bit ones.
pub(super) fn blend_row(pixels: &mut [u32], color: u32, alpha: u8) {
    let weight = weight_of(alpha);
    let weighted_color = bytemuck::cast::<_, [u8; 16]>([color; 4]).map(|byte| u16::from(byte) * weight);
    let (groups, rest) = pixels.as_chunks_mut::<4>();
    for group in groups {
        let behind: [u8; 16] = bytemuck::cast(*group);
        let mix =
            |byte: usize| ((u16::from(behind[byte]) * (256 - weight) + weighted_color[byte]) >> 8) as u8;
        *group = bytemuck::cast(std::array::from_fn::<u8, 16, _>(mix));
    }
    for pixel in rest {
        *pixel = blend(*pixel, color, alpha);
    }
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Frame, font: &'a mut Font) -> Self {
        Self { frame: frame.part(frame.rect()), font }
    }

    /// A canvas whose origin is the rectangle's corner.
    pub fn part(&mut self, rect: Rect) -> Canvas<'_> {
        Canvas { frame: self.frame.part(rect), font: self.font }
    }

    pub fn frame_part(&mut self, rect: Rect) -> Frame<'_> {
        self.frame.part(rect)
    }

    pub fn rect(&self) -> Rect {
        self.frame.rect()
    }

    pub fn character_size(&self) -> IVec2 {
        self.font.character_size()
    }

    /// All spacing is based on the height of a line of text.
    pub fn line_height(&self) -> i32 {
        self.character_size().y
    }

    /// The thickness of a thin line.
    pub fn hairline(&self) -> i32 {
        (self.line_height() / 18).max(1)
    }

    pub fn fill(&mut self, rect: Rect, color: u32) {
        self.tint(rect, color, OPAQUE);
    }

    pub fn tint(&mut self, rect: Rect, color: u32, alpha: u8) {
        let mut part = self.frame.part(rect);
        for y in 0..part.size().y as usize {
            if alpha == OPAQUE {
                part.row(y).fill(color);
            } else {
                blend_row(part.row(y), color, alpha);
            }
        }
    }

    /// The line lies inside the rectangle.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: u32) {
        let thickness = thickness.min(rect.size().min_element());
        self.fill(Rect { height: thickness, ..rect }, color);
        self.fill(Rect { width: thickness, ..rect }, color);
        self.fill(Rect { y: rect.bottom() - thickness, height: thickness, ..rect }, color);
        self.fill(Rect { x: rect.right() - thickness, width: thickness, ..rect }, color);
    }

    /// Stretches the image over the rectangle. What is transparent in it shows what is behind.
    pub fn image(&mut self, rect: Rect, image: &Image) {
        let visible = rect.intersect(self.rect());
        if visible.is_empty() {
            return;
        }
        // Positions in the image have 32 bits after the point.
        let step = (((image.width as u64) << 32).div_ceil(rect.width as u64)).max(1);
        for y in visible.y..visible.bottom() {
            let texels = image.row((y - rect.y) as usize * image.height / rect.height as usize);
            let pixels = &mut self.frame.row(y as usize)[visible.x as usize..visible.right() as usize];
            for (x, pixel) in ((visible.x - rect.x) as u64..).zip(pixels) {
                let texel = texels[((x * step) >> 32) as usize];
                *pixel = blend(*pixel, texel, (texel >> 24) as u8);
            }
        }
    }

    /// Draws the image as large as fits, in its own proportions.
    pub fn image_to_fit(&mut self, rect: Rect, image: &Image) {
        let size = DVec2::new(image.width as f64, image.height as f64);
        let scale = (rect.size().as_dvec2() / size).min_element();
        self.image(rect.centred((size * scale).round().as_ivec2().max(IVec2::ONE)), image);
    }

    /// Tints the pixels whose centres lie inside.
    pub fn polygon<const CORNERS: usize>(&mut self, corners: &[DVec2; CORNERS], color: u32, alpha: u8) {
        let rows = corners.map(|corner| first_pixel_from(corner.y));
        let top = rows.into_iter().fold(i32::MAX, i32::min).max(0);
        let bottom = rows.into_iter().fold(0, i32::max).min(self.rect().height);
        for y in top..bottom {
            let middle = f64::from(y) + 0.5;
            let mut crossings = [0; CORNERS];
            let mut count = 0;
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if (from.y <= middle) != (to.y <= middle) {
                    crossings[count] =
                        first_pixel_from(from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y));
                    count += 1;
                }
            }
            crossings[..count].sort_unstable();
            for &[left, right] in crossings[..count].as_chunks().0 {
                self.tint(Rect::new(left, y, right - left, 1), color, alpha);
            }
        }
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, color: u32) {
        self.smooth_shape(centre, radius, color, |offset| offset.length() - radius);
    }

    pub fn diamond(&mut self, centre: DVec2, radius: f64, color: u32) {
        let distance =
            |offset: DVec2| (offset.abs().element_sum() - radius) * std::f64::consts::FRAC_1_SQRT_2;
        self.smooth_shape(centre, radius, color, distance);
    }

    /// The arrowhead points along `direction`, which is a unit vector.
    pub fn arrow(&mut self, centre: DVec2, direction: DVec2, radius: f64, color: u32) {
        self.smooth_shape(centre, radius * 1.2, color, |offset| {
            let ahead = offset.dot(direction);
            let aside = offset.perp_dot(direction).abs();
            let past_the_sides = 0.91 * aside + 0.42 * (ahead - radius);
            let past_the_notch = -0.88 * (ahead + 0.35 * radius) - 0.47 * aside;
            past_the_sides.max(past_the_notch)
        });
    }

    /// `distance` takes an offset from the centre, and says how far outside the shape that is.
    fn smooth_shape(&mut self, centre: DVec2, radius: f64, color: u32, distance: impl Fn(DVec2) -> f64) {
        let limit = DVec2::splat(MAX_COORDINATE);
        let corner = |offset: f64| (centre + offset).clamp(-limit, limit).as_ivec2();
        let bounds = Rect::spanning(corner(-radius - 1.0), corner(radius + 1.0)).intersect(self.rect());
        if bounds.is_empty() {
            return;
        }
        for y in bounds.y..bounds.bottom() {
            let pixels = self.frame.row(y as usize);
            for x in bounds.x..bounds.right() {
                let coverage = 0.5 - distance(IVec2::new(x, y).as_dvec2() + 0.5 - centre);
                pixels[x as usize] = blend(pixels[x as usize], color, (coverage * 255.0) as u8);
            }
        }
    }
}

/// The first pixel whose centre is at or past the coordinate.
fn first_pixel_from(coordinate: f64) -> i32 {
    (coordinate - 0.5).ceil().clamp(-MAX_COORDINATE, MAX_COORDINATE) as i32
}
