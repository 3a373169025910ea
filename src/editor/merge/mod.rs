//! The three-way merge of the document ("mine") and the file ("disk"), which both came from the base.
//!
//! My change is known, from the history. The file's is read from its text (`align`). The merge makes my change again,
//! on the file: first the moves and crops (`replay`), then the painted cells (`cells`), then the rest (`text`).

mod cells;
mod replay;
mod text;
mod versions;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::IVec2;

use self::versions::Versions;
use super::Trail;
use crate::format::cub::Map;

/// No more doubtful cells than this are listed.
const MAX_DOUBTFUL_CELLS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Disk,
}

/// Something that both sides changed, differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    Cell(CellClash),
    Setting(SettingClash),
}

/// A cell that both sides changed, or a spawn about which they disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellClash {
    /// The cell, in my grid.
    pub at: IVec2,
    /// The symbol that each side has in that cell.
    pub mine: char,
    pub disk: char,
    /// With this, the choice is of whose spawn stays. The other side's goes.
    pub spawn: Option<SpawnClash>,
}

/// Where each side has its spawn. Both cells are in my grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnClash {
    pub mine: IVec2,
    pub disk: IVec2,
}

/// A side that has removed the setting has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingClash {
    pub name: String,
    pub mine: Option<String>,
    pub disk: Option<String>,
}

/// A reason why a merge is only a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The simplest readings of the file's change put an edit in different places.
    Twins,
    /// The file no longer has the row or column of an edit.
    Removed,
    /// The file has moved or redrawn the surroundings of an edit.
    Rearranged,
    /// The file has changed cells that I have cut, cropped away, or moved a block onto.
    Covered,
    /// I may have moved cells, and no history says how.
    NoHistory,
    /// A change of mine to the text that is neither a cell nor a value is left out.
    OtherText,
}

/// A merge needs no question if it has no doubts and no clashes.
#[derive(Clone, Debug)]
pub struct Merge {
    pub map: Arc<Map>,
    /// The trail from the disk's map to the merged one.
    pub trail: Trail,
    pub doubts: BTreeSet<Doubt>,
    /// Positions in the merged grid.
    pub doubtful_cells: Vec<IVec2>,
    /// Which clashes there are does not depend on the choices.
    pub clashes: Vec<Clash>,
}

impl Merge {
    fn plain(map: &Arc<Map>, trail: Trail) -> Self {
        Self {
            map: map.clone(),
            trail,
            doubts: BTreeSet::new(),
            doubtful_cells: Vec::new(),
            clashes: Vec::new(),
        }
    }

    fn doubt(&mut self, doubt: Doubt, at: IVec2) {
        self.doubts.insert(doubt);
        if self.doubtful_cells.len() < MAX_DOUBTFUL_CELLS {
            self.doubtful_cells.push(at);
        }
    }

    fn choose(&mut self, clash: Clash, choices: &[Side]) -> Side {
        self.clashes.push(clash);
        choices.get(self.clashes.len() - 1).copied().unwrap_or(Side::Mine)
    }
}

/// Merges three maps of one dialect. `trail` leads from the base to mine.
///
/// `choices` settles the clashes in their order, and any further clash goes my way. Returns `None` if no text can
/// hold both sides' changes, as when the rows have tabs of unknown width.
pub fn merge([base, mine, disk]: [&Arc<Map>; 3], trail: &Trail, choices: &[Side]) -> Option<Merge> {
    if mine.text == base.text || mine.text == disk.text {
        return Some(Merge::plain(disk, Trail::default()));
    }
    if disk.text == base.text {
        return Some(Merge::plain(mine, trail.clone()));
    }

    // Each stage makes a part of my change on both the base and the disk's map. What is left is for the next stage.
    let mut versions = Versions::new(base, mine, disk);
    if !base.rows.is_empty() && rows_of(disk) == rows_of(base) {
        versions.base = with_rows(base, rows_of(mine));
        versions.merge = Merge::plain(&with_rows(disk, rows_of(mine)), trail.clone());
        if versions.merge.map.grid != mine.grid {
            return None;
        }
    } else if rows_of(mine) != rows_of(base) && rows_of(mine) != rows_of(disk) {
        replay::replay(&mut versions, trail)?;
        cells::merge_cells(&mut versions, choices)?;
    } else {
        versions.base = with_rows(base, rows_of(mine));
    }
    text::merge_text(&mut versions, choices)?;
    Some(versions.merge)
}

fn rows_of(map: &Map) -> &str {
    &map.text[map.rows_span()]
}

fn with_rows(map: &Map, rows: &str) -> Arc<Map> {
    let span = map.rows_span();
    Arc::new(map.with_text([&map.text[..span.start], rows, &map.text[span.end..]].concat()))
}
