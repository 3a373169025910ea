//! The document and its history, the tools, and the merge with what is on disk. Knows no keys and no pixels.

mod align;
mod alignment;
mod diff;
mod document;
mod merge;
mod tools;

#[cfg(test)]
mod tests;

pub use alignment::Alignment;
pub use diff::{Difference, text_edits};
pub use document::{Document, StepKind};
pub use merge::{Clash, Conflict, Side, merge};
pub use tools::{Brush, Editor, Stroke, copy, cut, flood_fill, paste, room};
