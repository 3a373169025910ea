//! Pixels to draw into.

use glam::IVec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn at(corner: IVec2, size: IVec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The cells from one corner to the other, both included.
    pub fn spanning(one: IVec2, other: IVec2) -> Self {
        Self::at(one.min(other), (one - other).abs() + 1)
    }

    pub fn corner(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub fn size(self) -> IVec2 {
        IVec2::new(self.width, self.height)
    }

    pub fn centre(self) -> IVec2 {
        self.corner() + self.size() / 2
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, at: IVec2) -> bool {
        (self.x..self.right()).contains(&at.x) && (self.y..self.bottom()).contains(&at.y)
    }

    pub fn inset(self, by: i32) -> Self {
        Self::at(self.corner() + by, self.size() - 2 * by)
    }

    pub fn intersect(self, other: Self) -> Self {
        let corner = self.corner().max(other.corner());
        Self::at(corner, (self.corner() + self.size()).min(other.corner() + other.size()) - corner)
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}

/// Rows of `0x??RRGGBB`, `pitch` pixels apart. The top byte means nothing.
pub struct Frame<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pitch: usize,
}

impl<'a> Frame<'a> {
    pub fn new(pixels: &'a mut [u32], size: IVec2, pitch: usize) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        let used = if width == 0 || height == 0 { 0 } else { (height - 1) * pitch + width };
        Self { pixels: &mut pixels[..used], width, height, pitch }
    }

    /// Draws into new memory, and gives rows of `0xRRGGBB`.
    pub fn capture(size: IVec2, draw: impl FnOnce(&mut Frame)) -> Vec<u32> {
        let mut pixels = vec![0; size.element_product() as usize];
        draw(&mut Frame::new(&mut pixels, size, size.x as usize));
        pixels.iter_mut().for_each(|pixel| *pixel &= 0xFF_FFFF);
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

    /// Makes the row a copy of the one above.
    pub fn repeat_row(&mut self, y: usize) {
        let above = (y - 1) * self.pitch;
        self.pixels.copy_within(above..above + self.width, above + self.pitch);
    }

    /// What lies within both this frame and the rectangle.
    pub fn part(&mut self, rect: Rect) -> Frame<'_> {
        let rect = Some(rect.intersect(self.rect())).filter(|rect| !rect.is_empty()).unwrap_or_default();
        Frame::new(
            &mut self.pixels[rect.y as usize * self.pitch + rect.x as usize..],
            rect.size(),
            self.pitch,
        )
    }
}
