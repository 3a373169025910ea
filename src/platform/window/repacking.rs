//! Turns a frame of `0xRRGGBB` pixels into the format of a window's own surface, in place.

use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::surface::{Surface, SurfaceRef};

use super::guard::catch_panic;

/// The bits of each level of red, green and blue.
pub struct Repacking([[u32; 256]; 3]);

impl Repacking {
    /// The surface must have 32 bits a pixel. Its first pixel is drawn over.
    pub fn for_surface(surface: &mut SurfaceRef) -> Result<Self, String> {
        if catch_panic(|| surface.pixel_format_enum()).is_ok() {
            let format = surface.pixel_format();
            let colors = |level| [Color::RGB(level, 0, 0), Color::RGB(0, level, 0), Color::RGB(0, 0, level)];
            return Ok(Self::new(|channel, level| colors(level)[channel].to_u32(&format)));
        }
        // The formats that the crate does not know have 10 bits a channel. SDL's blit takes them for HDR and washes
        // the colours out, and some versions of sdl2-compat map every colour to black. A blit still shows where red is.
        let mut red = Surface::new(1, 1, PixelFormatEnum::RGB888)?;
        red.fill_rect(None, Color::RED)?;
        red.blit(None, surface, None)?;
        let pixel: u32 = surface.with_lock(|bytes| bytemuck::pod_read_unaligned(&bytes[..4]));
        let shifts = if (pixel >> 20) & 1023 > pixel & 1023 { [20, 10, 0] } else { [0, 10, 20] };
        Ok(Self::new(|channel, level| (u32::from(level) * 1023 / 255) << shifts[channel]))
    }

    fn new(bits_of: impl Fn(usize, u8) -> u32) -> Self {
        Self([0, 1, 2].map(|channel| std::array::from_fn(|level| bits_of(channel, level as u8))))
    }

    pub fn apply(&self, pixels: &mut [u32]) {
        let [reds, greens, blues] = &self.0;
        for pixel in pixels {
            let [_, red, green, blue] = pixel.to_be_bytes().map(usize::from);
            *pixel = reds[red] | greens[green] | blues[blue];
        }
    }
}
