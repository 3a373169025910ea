//! Cuts rectangles from rectangles. Each cut returns the piece, and leaves the rest in `self`.

use glam::IVec2;

use crate::format::geometry::Rect;

impl Rect {
    pub fn cut_top(&mut self, height: i32) -> Self {
        let piece = Self { height, ..*self };
        *self = Self::new(self.x, piece.bottom(), self.width, self.height - height);
        piece
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        let piece = Self { y: self.bottom() - height, height, ..*self };
        self.height = (self.height - height).max(0);
        piece
    }

    pub fn cut_left(&mut self, width: i32) -> Self {
        let piece = Self { width, ..*self };
        *self = Self::new(piece.right(), self.y, self.width - width, self.height);
        piece
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        let piece = Self { x: self.right() - width, width, ..*self };
        self.width = (self.width - width).max(0);
        piece
    }

    /// One of `count` columns of equal width, with gaps between them.
    pub fn column(self, index: usize, count: usize, gap: i32) -> Self {
        let step = (self.width + gap) / count as i32;
        Self::new(self.x + index as i32 * step, self.y, step - gap, self.height)
    }

    /// A rectangle of this size, with the same centre.
    pub fn centred(self, size: IVec2) -> Self {
        Self::at(self.corner() + (self.size() - size) / 2, size)
    }

    /// Moves the left and right edges inwards, or outwards if the margin is negative.
    pub fn inset_x(self, margin: i32) -> Self {
        Self::new(self.x + margin, self.y, self.width - 2 * margin, self.height)
    }
}
