//! The `.cub` format: text in, settings and a grid out, with spans.
//!
//! Parsing never fails and judges nothing. What is wrong with a map is for `check` to say.

mod color;
mod edit;
mod grid;
mod kind;
mod legend;
mod line;
mod map;
mod paint;
mod setting;
mod text;

pub use color::{ColorFault, Rgb, parse_color};
pub use edit::{Edit, apply, revert};
pub use grid::{DoorShape, Grid};
pub use kind::{FLOOR_SYMBOL, Kind, KindTexture, Role, VOID_SYMBOL, WALL_SYMBOL, spawn_symbol};
pub use legend::{Cell, CellSet, Legend};
pub use line::LineKind;
pub use map::{MAX_FILE_BYTES, Map, Oversize};
pub use paint::{Refusal, Run};
pub use setting::{Key, Setting, parse_resolution};
pub use text::{BOM, Encoding, Line, Place, Places, Span, decode, lines, printable, printable_chars};
