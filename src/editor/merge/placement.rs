//! Finds where a cell of the base lies on disk, and refuses when that is in doubt.

use glam::IVec2;

use super::Conflict;
use crate::cub::{Grid, Role};
use crate::editor::align::{GridPair, JudgedAlignment, Lines};
use crate::geometry::Rect;

/// A cell's surroundings reach this far to each side.
const SURROUNDINGS_RADIUS: i32 = 2;
/// The surroundings agree if no more of their cells changed than this. A wall drawn past a cell changes five.
const MAX_CHANGED_SURROUNDINGS: usize = 6;
/// This many changed cells are an edit and not a rewrite, however small the map.
const FEW_CHANGED_CELLS: usize = 8;

/// The three grids of a merge.
#[derive(Clone, Copy)]
pub(super) struct Grids<'a> {
    pub base: &'a Grid,
    pub mine: &'a Grid,
    pub disk: &'a Grid,
    /// A cell of the base lies this much further on in my grid.
    pub my_shift: IVec2,
}

pub(super) struct Placement<'a> {
    grids: Grids<'a>,
    judged: JudgedAlignment,
    /// With over half of its cells changed, the disk has another map.
    is_another_map: bool,
}

impl<'a> Placement<'a> {
    pub fn new(grids: Grids<'a>) -> Self {
        Self::by_comparing(grids, Lines::rows_of(grids.base), Lines::rows_of(grids.disk))
    }

    /// Takes no hint from where the spawn is.
    pub fn ignoring_spawns(grids: Grids<'a>) -> Self {
        Self::by_comparing(
            grids,
            Lines::rows_without_spawns(grids.base),
            Lines::rows_without_spawns(grids.disk),
        )
    }

    fn by_comparing(grids: Grids<'a>, base_rows: Lines, disk_rows: Lines) -> Self {
        let judged = GridPair::new(base_rows, disk_rows).judged_alignment();
        let is_another_map = judged.changed_cells > FEW_CHANGED_CELLS
            && judged.changed_cells * 2 > count_all_but_void(grids.base);
        Self { grids, judged, is_another_map }
    }

    /// Where the cell most likely is on disk. A cell beyond the base's edge goes with the nearest cell within it.
    pub fn likely_place(&self, at: IVec2) -> Result<IVec2, Conflict> {
        if self.is_another_map {
            return Err(Conflict::Unsure);
        }
        let nearest = self.nearest_in_base(at);
        let nearest_on_disk = self.judged.alignment.new_cell(nearest).ok_or(Conflict::Unsure)?;
        Ok(nearest_on_disk + (at - nearest))
    }

    /// Where the cell is on disk, if its surroundings agree there and no rival alignment puts it elsewhere.
    pub fn sure_place(&self, at: IVec2) -> Result<IVec2, Conflict> {
        let place = self.likely_place(at)?;
        let nearest = self.nearest_in_base(at);
        if !self.judged.is_sure_of(nearest) || !self.do_surroundings_agree(nearest) {
            return Err(Conflict::Unsure);
        }
        // After a large rearrangement, some place is bound to look nearly right.
        if !self.judged.is_plain_change() && !self.are_surroundings_the_same(nearest, place - at) {
            return Err(Conflict::Unsure);
        }
        Ok(place)
    }

    /// The cell of the base that a cell on disk came from. There is none in a new row or column.
    pub fn origin(&self, on_disk: IVec2) -> Option<IVec2> {
        self.judged.alignment.reversed().new_cell(on_disk)
    }

    /// The cell of the base that a cell on disk came from, or else one near to where it was inserted.
    pub fn nearest_origin(&self, on_disk: IVec2) -> IVec2 {
        self.judged.alignment.reversed().moved(on_disk)
    }

    fn nearest_in_base(&self, at: IVec2) -> IVec2 {
        at.min(self.grids.base.size() - 1).max(IVec2::ZERO)
    }

    /// Whether all the surroundings have moved by this shift, with no cell changed and no line added among them.
    fn are_surroundings_the_same(&self, centre: IVec2, shift: IVec2) -> bool {
        let surroundings = Rect::spanning(centre - SURROUNDINGS_RADIUS, centre + SURROUNDINGS_RADIUS);
        surroundings.points().all(|at| self.is_cell_unchanged(at, at + shift))
    }

    /// What both sides changed alike is a sign of the right place too.
    fn is_cell_unchanged(&self, at: IVec2, on_disk: IVec2) -> bool {
        let Grids { base, mine, disk, my_shift } = self.grids;
        let cell = disk.get(on_disk);
        cell == base.get(at) || cell == mine.get(at + my_shift)
    }

    fn do_surroundings_agree(&self, centre: IVec2) -> bool {
        if self.judged.changed_cells <= MAX_CHANGED_SURROUNDINGS {
            return true;
        }
        let mut changed_cells = 0;
        for at in Rect::spanning(centre - SURROUNDINGS_RADIUS, centre + SURROUNDINGS_RADIUS).points() {
            if let Some(on_disk) = self.judged.alignment.new_cell(at) {
                changed_cells += usize::from(!self.is_cell_unchanged(at, on_disk));
            }
        }
        changed_cells <= MAX_CHANGED_SURROUNDINGS
    }
}

fn count_all_but_void(grid: &Grid) -> usize {
    grid.size().element_product() as usize - grid.find_role(Role::Void).count()
}
