//! Reads screenshots of an engine. Nothing here depends on the window's size or the field of view.

mod comparison;
pub mod motion;
pub mod rooms;
mod surfaces;
#[cfg(test)]
mod tests;
mod view;
pub mod view_checks;
pub mod walls;

pub use comparison::Comparison;
pub use view::{MAX_WIDTH, View};
