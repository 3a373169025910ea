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
#[cfg(target_arch = "x86_64")]
pub use row::MIN_SPAN_BITS;
pub use row::{MAX_SPAN_BITS, RowLight};
#[cfg(target_arch = "x86_64")]
pub use shade::LIGHT_BITS;
pub use shade::{Fog, Light, Shade};
