//! How light and fog change a texel. Every renderer gets its shades from here.
//!
//! A light is `0x80RRGGBB`. In each channel, 128 leaves a texel as it is, and 255 nearly doubles it.

mod color;
mod field;
mod lamps;
mod row;
mod shade;
#[cfg(test)]
mod tests;

pub use field::LightField;
pub use row::RowLight;
#[cfg(has_vectors)]
pub use row::{MAX_SPAN_BITS, MIN_SPAN_BITS};
#[cfg(has_vectors)]
pub use shade::LIGHT_BITS;
pub use shade::{Fog, Light, Shade};
