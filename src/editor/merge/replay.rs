//! Makes my moves, flips, turns and crops again, on the base and on the disk's map.
//!
//! So what the file has changed within a block goes where the block went.

use std::sync::Arc;

use glam::IVec2;

use super::Doubt;
use super::versions::{Symbols, Versions};
use crate::editor::align::Readings;
use crate::editor::trail::Move;
use crate::editor::{self, Action, Floating, Trail};
use crate::format::cub::{Cell, Map, Painted};
use crate::format::geometry::Rect;

pub(super) fn replay(versions: &mut Versions, trail: &Trail) -> Option<()> {
    for action in trail.actions() {
        let my_shift = versions.my_shift;
        let in_base = |area: Rect| Rect::at(area.corner() - my_shift, area.size());
        match action {
            Action::Shift(shift) => versions.my_shift += shift,
            Action::Move(block) => {
                let corner = block.to().corner() - my_shift;
                replay_move(versions, Move::onto(in_base(block.from), block.orientation, corner))?;
            }
            Action::Crop(area) => replay_crop(versions, in_base(*area))?,
            Action::Cut(area) => {
                let readings = versions.read_the_disk();
                let area = place_area(versions, &readings, in_base(*area)).0;
                doubt_changes(versions, &readings, Doubt::Covered, |at| area.contains(at));
            }
            // What comes back is painted like any other cell.
            Action::Undone(undone) if !matches!(**undone, Action::Unknown(_)) => {}
            Action::Unknown(_) | Action::Undone(_) => {
                read_my_change(versions);
                break;
            }
        }
    }
    Some(())
}

fn replay_move(versions: &mut Versions, block: Move) -> Option<()> {
    let block = block.of_area(block.from.intersect(versions.base.grid.rect()));
    if block.from.is_empty() {
        return Some(());
    }
    let readings = versions.read_the_disk();
    let (from, mut doubt) = place_area(versions, &readings, block.from);
    let mut corner = block.to().corner();
    if block.from != versions.base.grid.rect() {
        let (to, doubt_of_place) = place_area(versions, &readings, block.to());
        corner = to.corner();
        // Lines that came or went across the block must lie across its new place too, and be neither flipped nor turned.
        let growth = from.size() - block.from.size();
        let keeps_its_lines =
            [IVec2::X, IVec2::Y].into_iter().filter(|axis| axis.dot(growth) != 0).all(|axis| {
                block.orientation.apply(axis) == axis
                    && axis.dot(block.to().corner()) == axis.dot(block.from.corner())
            });
        let fits = keeps_its_lines && Move::onto(from, block.orientation, corner).to() == to;
        doubt = doubt.or(doubt_of_place).or((!fits).then_some(Doubt::Rearranged));
    }
    let on_disk = Move::onto(from, block.orientation, corner);
    let to = on_disk.to();
    for at in versions.merge.doubtful_cells.iter_mut().filter(|at| from.contains(**at)) {
        *at = on_disk.carry(*at);
    }
    doubt_changes(versions, &readings, Doubt::Covered, |at| to.contains(at) && !from.contains(at));
    doubt_area(versions, doubt, to);

    let moved = |map: &Arc<Map>, block| match Floating::moved(map, block) {
        Some(floating) => floating.painted().ok(),
        None => Some(Painted { map: Map::clone(map), edits: Vec::new(), shift: IVec2::ZERO }),
    };
    versions.merge.trail.push(Action::Move(on_disk));
    versions.take_painted(moved(&versions.base, block)?, moved(&versions.merge.map, on_disk)?);
    Some(())
}

fn replay_crop(versions: &mut Versions, area: Rect) -> Option<()> {
    let readings = versions.read_the_disk();
    let (on_disk, doubt) = place_area(versions, &readings, area);
    // A new line that crosses the area is cropped like its neighbours.
    let origins = readings.likeliest.reversed();
    let crosses = |at: IVec2| {
        (origins.rows.new_line(at.y).is_none() && on_disk.contains(at.with_x(on_disk.x)))
            || (origins.columns.new_line(at.x).is_none() && on_disk.contains(at.with_y(on_disk.y)))
    };
    doubt_changes(versions, &readings, Doubt::Covered, |at| !on_disk.contains(at) && !crosses(at));
    doubt_area(versions, doubt, on_disk);
    versions.merge.trail.push(Action::Crop(on_disk));
    let [base, disk] =
        [(&versions.base, area), (&versions.merge.map, on_disk)].map(|(map, area)| editor::crop(map, area));
    versions.take_painted(base.ok()?, disk.ok()?);
    Some(())
}

/// Where an area of the base most likely is on disk, and any doubt about that. The whole map stays the whole map.
fn place_area(versions: &Versions, readings: &Readings, area: Rect) -> (Rect, Option<Doubt>) {
    let doubt = readings.rearrangement.touches(area).then_some(Doubt::Rearranged);
    let whole = versions.base.grid.rect();
    if area.intersect(whole) == whole {
        return (versions.merge.map.grid.rect(), doubt);
    }
    let corners =
        [area.corner(), area.corner() + area.size() - 1].map(|at| (at, versions.nearest_in_base(at)));
    let [first, last] = corners.map(|(at, nearest)| readings.likeliest.moved(nearest) + (at - nearest));
    let is_gone = corners.iter().any(|&(_, nearest)| readings.likeliest.new_cell(nearest).is_none());
    let is_open = corners.iter().any(|&(_, nearest)| readings.agreed.new_cell(nearest).is_none());
    (
        Rect::spanning(first, last),
        doubt.or(is_gone.then_some(Doubt::Removed)).or(is_open.then_some(Doubt::Twins)),
    )
}

/// Marks the area's border.
fn doubt_area(versions: &mut Versions, doubt: Option<Doubt>, area: Rect) {
    if let Some(doubt) = doubt {
        area.points()
            .filter(|&at| !area.inset(1).contains(at))
            .for_each(|at| versions.merge.doubt(doubt, at));
    }
}

/// Marks each of these cells on disk that the file has added or retyped.
fn doubt_changes(
    versions: &mut Versions,
    readings: &Readings,
    doubt: Doubt,
    is_at_risk: impl Fn(IVec2) -> bool,
) {
    let disk = versions.merge.map.clone();
    let origins = readings.likeliest.reversed();
    let [base_symbols, disk_symbols] = [&versions.base, &disk].map(Symbols::of);
    for at in disk.grid.rect().points().filter(|&at| is_at_risk(at)) {
        let is_changed = match origins.new_cell(at) {
            Some(origin) => base_symbols.get(origin) != disk_symbols.get(at),
            None => disk.grid.get(at) != Cell::VOID,
        };
        if is_changed {
            versions.merge.doubt(doubt, at);
        }
    }
}

/// With no history, assumes that my change only painted and grew the map. Adds a doubt unless that is certain.
fn read_my_change(versions: &mut Versions) {
    let (shift, is_certain) = Readings::of(&versions.base.grid, &versions.mine.grid).as_shift();
    versions.my_shift = shift;
    if !is_certain && versions.merge.map.grid != versions.base.grid {
        versions.merge.doubts.insert(Doubt::NoHistory);
        doubt_changes(versions, &versions.read_the_disk(), Doubt::NoHistory, |_| true);
    }
    if !is_certain {
        versions.merge.trail = versions.merge.trail.then(&Trail::unknown());
    }
}
