//! Pixels to draw into.

use glam::IVec2;

use crate::format::geometry::Rect;

/// Rows of `0x??RRGGBB`, `pitch` pixels apart. The top byte is ignored.
pub struct Frame<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pitch: usize,
}

impl<'a> Frame<'a> {
    pub fn new(pixels: &'a mut [u32], size: IVec2, pitch: usize) -> Self {
        let width = size.x as usize;
        let height = size.y as usize;
        let used_length = if width == 0 || height == 0 { 0 } else { (height - 1) * pitch + width };
        Self { pixels: &mut pixels[..used_length], width, height, pitch }
    }

    /// Draws into a new buffer, and returns rows of `0xRRGGBB`.
    pub fn capture(size: IVec2, draw: impl FnOnce(&mut Frame)) -> Vec<u32> {
        let mut pixels = vec![0; size.element_product() as usize];
        draw(&mut Frame::new(&mut pixels, size, size.x as usize));
        for pixel in &mut pixels {
            *pixel &= 0xFF_FFFF;
        }
        pixels
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, self.height as i32)
    }

    pub fn rect(&self) -> Rect {
        Rect::at(IVec2::ZERO, self.size())
    }

    #[inline]
    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.pitch..][..self.width]
    }

    #[inline]
    pub(super) fn set_pixel(&mut self, x: i32, y: i32, color: u32) {
        self.pixels[y as usize * self.pitch + x as usize] = color;
    }

    /// Makes the row a copy of the one above.
    pub fn repeat_row(&mut self, y: usize) {
        let above = (y - 1) * self.pitch;
        self.pixels.copy_within(above..above + self.width, above + self.pitch);
    }

    /// Returns the part of the frame that is inside the rectangle.
    pub fn part(&mut self, rect: Rect) -> Frame<'_> {
        let overlap = rect.intersect(self.rect());
        if overlap.is_empty() {
            return Frame::new(&mut [], IVec2::ZERO, self.pitch);
        }
        let first_pixel = overlap.y as usize * self.pitch + overlap.x as usize;
        Frame::new(&mut self.pixels[first_pixel..], overlap.size(), self.pitch)
    }
}
