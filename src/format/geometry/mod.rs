//! Directions, rectangles and poses, for cells and pixels alike. x runs east, or right, and y south, or down.

mod compass;
mod pose;
mod rect;

pub use compass::Compass;
pub use pose::Pose;
pub use rect::Rect;
