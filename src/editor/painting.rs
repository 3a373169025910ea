//! Paints as the editor does: what is erased at the map's edge leaves no blanks behind.

use glam::IVec2;

use super::{text_edits, tools};
use crate::format::cub::{Map, Painted, Refusal, Run, Trim, VOID_SYMBOL};
use crate::format::geometry::Rect;

pub fn paint(map: &Map, runs: &[Run]) -> Result<Painted, Refusal> {
    let painted = map.paint(runs)?;
    if !runs.iter().any(|run| run.symbol == VOID_SYMBOL) || painted.edits.is_empty() {
        return Ok(painted);
    }
    let trim = painted.map.trim_after_erasing(map, painted.shift);
    Ok(trimmed(map, painted, trim))
}

/// Erases all that lies outside the area, and moves what is left to the top left corner.
pub fn crop(map: &Map, area: Rect) -> Result<Painted, Refusal> {
    let painted = paint(map, &tools::erase_outside(&map.grid, area))?;
    let trim = painted.map.trim_all();
    Ok(trimmed(map, painted, trim))
}

fn trimmed(before: &Map, painted: Painted, trim: Trim) -> Painted {
    if trim.edits.is_empty() {
        return painted;
    }
    let map = painted.map.with_edits(&trim.edits);
    // Without its indent, a row might be read as a setting or a comment.
    let expected_size = painted.map.grid.size() + trim.shift;
    if map.grid.size() != expected_size.max(IVec2::ZERO) {
        return painted;
    }
    Painted { edits: text_edits(&before.text, &map.text), shift: painted.shift + trim.shift, map }
}
