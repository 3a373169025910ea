//! A rectangle of cells or of pixels.

use glam::IVec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    /// Creates a rectangle. A negative width or height becomes 0.
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn at(corner: IVec2, size: IVec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The rectangle from one corner to the other, with both included.
    pub fn spanning(one: IVec2, other: IVec2) -> Self {
        Self::at(one.min(other), (one - other).abs() + 1)
    }

    /// The top left corner.
    pub fn corner(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub fn size(self) -> IVec2 {
        IVec2::new(self.width, self.height)
    }

    pub fn centre(self) -> IVec2 {
        self.corner() + self.size() / 2
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, point: IVec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Moves every edge inwards, or outwards if the margin is negative.
    pub fn inset(self, margin: i32) -> Self {
        Self::at(self.corner() + margin, self.size() - 2 * margin)
    }

    pub fn intersect(self, other: Self) -> Self {
        let corner = self.corner().max(other.corner());
        let end = (self.corner() + self.size()).min(other.corner() + other.size());
        Self::at(corner, end - corner)
    }

    /// Every point within the rectangle, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| IVec2::new(x, y)))
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}
