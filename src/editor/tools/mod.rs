//! Each tool returns the runs of cells to paint, and changes nothing itself.

mod areas;
mod block;
mod brush;
mod clipboard;
#[cfg(test)]
mod properties;
mod stroke;

pub use areas::{can_be_a_map, erase_outside, fill, flood_fill, room};
pub use block::{Block, Transform};
pub use brush::{Brush, kind_for_role, numbered_kinds, paintable_kinds};
pub use clipboard::{UnknownSymbols, copy, cut, read_block};
pub use stroke::{Stroke, Tool};
