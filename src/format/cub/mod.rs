//! The `.cub` format: text in, settings and a grid out, with spans.
//!
//! Parsing never fails and judges nothing. What is wrong with a map is for `check` to say.

mod behavior;
mod color;
mod columns;
mod dialect;
mod draft;
mod edit;
mod flood;
mod grid;
mod key;
mod kind;
mod legend;
mod limits;
mod line;
mod map;
mod margins;
mod paint;
mod positions;
#[cfg(test)]
mod properties;
mod remark;
mod rows;
mod setting;
mod setting_edits;
mod text;

pub use behavior::Behavior;
pub use color::{ColorFault, Rgb, color_faults, parse_color};
pub use dialect::{DeclaredKey, Dialect, InnerSpace, KeyMeaning, WallSides};
pub use edit::{Edit, apply, revert};
pub use flood::flood;
pub use grid::{DoorShape, Grid};
pub use key::{Key, KeyName};
pub use kind::{FLOOR_SYMBOL, Kind, KindTexture, Role, VOID_SYMBOL, WALL_SYMBOL, spawn_symbol};
pub use legend::{Cell, CellSet, Legend, MAX_DECLARED_KINDS};
pub use limits::{MAX_FILE_BYTES, Oversize};
pub use line::LineKind;
pub use map::Map;
pub use margins::Trim;
pub use paint::{Painted, Refusal, Run};
pub use remark::remark_start;
pub use setting::{Setting, file_spans, looks_like_path, parse_resolution};
pub use setting_edits::UnwritableValue;
pub use text::{
    BOM, Encoding, Line, Span, TextPosition, TextPositions, decode, have_the_same_lines, lines, printable,
    printable_chars,
};

pub const EXTENSION: &str = "cub";

/// The letter case does not count.
pub fn has_map_extension(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}
