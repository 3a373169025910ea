//! The document and its history, the tools, and the merge with what is on disk. No input and no drawing.

mod align;
mod alignment;
mod diff;
mod document;
pub mod fields;
mod floating;
pub mod kinds;
mod merge;
mod painting;
mod text_edits;
mod tools;
mod trail;

#[cfg(test)]
mod tests;

pub use alignment::Alignment;
pub use diff::Difference;
pub use document::{Document, StepKind};
pub use floating::{Floating, Motion};
pub use merge::{CellClash, Clash, Doubt, Merge, SettingClash, Side, SpawnClash, merge};
pub use painting::{crop, paint};
pub use text_edits::text_edits;
pub use tools::{
    Block, Brush, Stroke, Tool, Transform, UnknownSymbols, can_be_a_map, copy, cut, fill, flood_fill,
    kind_for_role, numbered_kinds, paintable_kinds, read_block, room,
};
pub use trail::{Action, Trail};
