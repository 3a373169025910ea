//! Paints the cells that I painted, each in its place on disk.

use std::collections::HashMap;
use std::ops::Range;

use glam::IVec2;

use super::versions::{Symbols, Versions};
use super::{CellClash, Clash, Doubt, Side, SpawnClash};
use crate::editor::align::Readings;
use crate::editor::{self, Alignment};
use crate::format::cub::{FLOOR_SYMBOL, Grid, Role, Run};
use crate::format::geometry::Rect;

pub(super) fn merge_cells(versions: &mut Versions, choices: &[Side]) -> Option<()> {
    let [base, mine, disk] = [&versions.base, versions.mine, &versions.merge.map].map(Symbols::of);
    let my_area = Rect::at(-versions.my_shift, versions.mine.grid.size());
    let far_corner = (my_area.corner() + my_area.size()).max(versions.base.grid.size());
    let mut edits = Vec::new();
    for at in Rect::spanning(my_area.corner().min(IVec2::ZERO), far_corner).points() {
        let symbol = mine.get(at + versions.my_shift);
        if symbol != base.get(at) {
            push_cell(&mut edits, at, symbol);
        }
    }
    if edits.is_empty() {
        return Some(());
    }

    let readings = versions.read_the_disk();
    let proposal = proposed_alignment(versions, &readings, &edits);
    let mut merger =
        Merger { versions, base, mine, disk, readings, proposal, choices, gap_doubts: HashMap::new() };
    let runs = merger.place(&edits);
    let [base, disk] =
        [(&versions.base, &edits), (&versions.merge.map, &runs)].map(|(map, runs)| editor::paint(map, runs));
    versions.take_painted(base.ok()?, disk.ok()?);
    Some(())
}

/// Adds a cell to the last run if it continues that one, and as a run of its own if not.
fn push_cell(runs: &mut Vec<Run>, at: IVec2, symbol: char) {
    match runs.last_mut() {
        Some(run) if run.symbol == symbol && run.start + IVec2::new(run.length, 0) == at => run.length += 1,
        _ => runs.push(Run::one(at, symbol)),
    }
}

fn only_spawn(grid: &Grid) -> Option<IVec2> {
    let mut spawns = grid.spawns();
    spawns.next().filter(|_| spawns.next().is_none())
}

/// The lines of the base on which the readings differ, around one cell, and the lines on disk that they can be.
///
/// Along an axis where the readings agree, that is one line of each.
fn gap_at(versions: &Versions, readings: &Readings, at: IVec2) -> [Rect; 2] {
    let [columns, rows] = [(0, &readings.agreed.columns), (1, &readings.agreed.rows)].map(|(index, axis)| {
        match axis.new_line(at[index]) {
            Some(line) => [at[index]..at[index] + 1, line..line + 1],
            None => {
                axis.gap(at[index], versions.base.grid.size()[index], versions.merge.map.grid.size()[index])
            }
        }
    });
    [0, 1].map(|side| {
        Rect::new(columns[side].start, rows[side].start, columns[side].len() as i32, rows[side].len() as i32)
    })
}

/// The reading to propose. Among twins, it has lines come or go where the most lines side by side have no edit.
fn proposed_alignment(versions: &Versions, readings: &Readings, edits: &[Run]) -> Alignment {
    let [columns, rows] = [(0, &readings.agreed.columns), (1, &readings.agreed.rows)].map(|(index, axis)| {
        let [old_count, new_count] = [&versions.base, &versions.merge.map].map(|map| map.grid.size()[index]);
        let mut is_edited = vec![false; old_count as usize + 1];
        for at in edits.iter().flat_map(|run| run.cells()) {
            is_edited[versions.nearest_in_base(at)[index] as usize] = true;
        }
        let mut pairs = Vec::from_iter(axis.pairs());
        let mut line = 0;
        while let Some(open_line) = (line..old_count).find(|&line| axis.new_line(line).is_none()) {
            let [old, new] = axis.gap(open_line, old_count, new_count);
            let count = old.len().min(new.len()) as i32;
            let head =
                longest_unedited(&is_edited, old.clone()).map_or(count, |start| count.min(start - old.start));
            pairs.extend((0..head).map(|step| (old.start + step, new.start + step)));
            pairs.extend((1..=count - head).map(|step| (old.end - step, new.end - step)));
            line = old.end;
        }
        pairs.sort_unstable();
        pairs.into_iter().collect()
    });
    Alignment::new(columns, rows)
}

/// Where the longest stretch of these lines with no edit starts.
fn longest_unedited(is_edited: &[bool], lines: Range<i32>) -> Option<i32> {
    let lines = Vec::from_iter(lines);
    let stretches = lines.split(|&line| is_edited[line as usize]);
    stretches.max_by_key(|stretch| stretch.len())?.first().copied()
}

/// Here `at` is always a cell of the base, and `place` one on disk.
struct Merger<'a, 'b> {
    versions: &'a mut Versions<'b>,
    base: Symbols,
    mine: Symbols,
    disk: Symbols,
    readings: Readings,
    proposal: Alignment,
    choices: &'a [Side],
    /// The doubt about each gap that has been looked at, by its first cell.
    gap_doubts: HashMap<IVec2, Option<Doubt>>,
}

impl Merger<'_, '_> {
    fn my_symbol(&self, at: IVec2) -> char {
        self.mine.get(at + self.versions.my_shift)
    }

    /// Returns what to paint on disk.
    fn place(&mut self, edits: &[Run]) -> Vec<Run> {
        // Where each side has one spawn, it is merged apart from the cells, as one thing that stands on floor.
        let my_spawn = only_spawn(&self.versions.mine.grid).map(|at| at - self.versions.my_shift);
        let spawns = my_spawn.zip(only_spawn(&self.versions.merge.map.grid));
        let mut runs = Vec::new();
        let mut edit_on_disk_spawn = None;
        for (at, symbol) in edits.iter().flat_map(|run| run.cells().map(|at| (at, run.symbol))) {
            let was_spawn = spawns.is_some() && self.versions.base.grid.role(at) == Role::Spawn;
            let base_symbol = if was_spawn { FLOOR_SYMBOL } else { self.base.get(at) };
            if symbol == base_symbol || spawns.is_some_and(|(my_spawn, _)| at == my_spawn) {
                continue;
            }
            let (place, doubt) = self.find_place(at);
            let Some(place) = place else { continue };
            if spawns.is_some_and(|(_, disk_spawn)| place == disk_spawn) {
                edit_on_disk_spawn = Some(at);
                continue;
            }
            let disk_symbol = self.disk.get(place);
            if doubt.is_none() && disk_symbol != base_symbol && disk_symbol != symbol {
                let clash = CellClash {
                    at: at + self.versions.my_shift,
                    mine: symbol,
                    disk: disk_symbol,
                    spawn: None,
                };
                if self.versions.merge.choose(Clash::Cell(clash), self.choices) == Side::Disk {
                    continue;
                }
            }
            push_cell(&mut runs, place, symbol);
            if doubt == Some(Doubt::Twins) {
                self.stretch_over_new_lines(at, place, &mut runs);
            }
        }
        if let Some((my_spawn, disk_spawn)) = spawns {
            runs.extend(self.merge_spawns(my_spawn, disk_spawn, edit_on_disk_spawn));
        }
        runs
    }

    /// The likeliest place of an edit, if it has any. A doubt about it is also noted in the merge.
    fn find_place(&mut self, at: IVec2) -> (Option<IVec2>, Option<Doubt>) {
        let nearest = self.versions.nearest_in_base(at);
        let mut place = self.proposal.new_cell(nearest);
        let mut doubt = None;
        if self.versions.base.rows.is_empty() {
            place = Some(IVec2::ZERO);
            doubt = (!self.versions.merge.map.rows.is_empty()).then_some(Doubt::Rearranged);
        } else if self.readings.rearrangement.touches(Rect::at(nearest, IVec2::ONE)) {
            let block = self.readings.rearrangement.moves.iter().find(|block| block.from.contains(nearest));
            place = block.map(|block| block.carry(at) - (at - nearest)).or(place);
            doubt = Some(Doubt::Rearranged);
        } else if self.readings.agreed.new_cell(nearest).is_none() {
            doubt = self.doubt_in_gap(at, nearest);
        }
        let place = place.map(|place| place + (at - nearest));
        if let Some(doubt) = doubt {
            self.versions.merge.doubt(doubt, place.unwrap_or_else(|| self.proposal.moved(at)));
        }
        (place, doubt)
    }

    /// The readings give one text if the file has my edit on every twin, or I made it on every twin and none is new.
    fn doubt_in_gap(&mut self, at: IVec2, nearest: IVec2) -> Option<Doubt> {
        let [mut old, mut new] = gap_at(self.versions, &self.readings, nearest);
        if new.is_empty() {
            return Some(Doubt::Removed);
        }
        for area in [&mut old, &mut new] {
            *area = Rect::at(area.corner() + (at - nearest), area.size());
        }
        if let Some(&doubt) = self.gap_doubts.get(&old.corner()) {
            return doubt;
        }
        let [before, after] = [self.base.get(at), self.my_symbol(at)];
        let is_one_edit = old
            .points()
            .all(|at| [before, after].contains(&self.my_symbol(at)) && self.base.get(at) == before);
        let is_done = new.points().all(|place| self.disk.get(place) == after);
        let fills_the_gap = new.size().cmple(old.size()).all()
            && old.points().all(|at| self.my_symbol(at) == after)
            && new.points().all(|place| self.disk.get(place) == before);
        let doubt = (!is_one_edit || !(is_done || fills_the_gap)).then_some(Doubt::Twins);
        self.gap_doubts.insert(old.corner(), doubt);
        doubt
    }

    /// A wall that I drew across twins should also cross the new ones that the proposal puts after them.
    fn stretch_over_new_lines(&mut self, at: IVec2, place: IVec2, runs: &mut Vec<Run>) {
        let [old, new] = gap_at(self.versions, &self.readings, self.versions.nearest_in_base(at));
        let symbol = self.my_symbol(at);
        let mut last = place;
        for (index, step) in IVec2::AXES.into_iter().enumerate() {
            let ends_a_wall =
                !old.contains(at + step) && old.contains(at - step) && self.my_symbol(at - step) == symbol;
            if ends_a_wall && old.contains(at) {
                last[index] = (new.corner() + new.size() - 1)[index];
            }
        }
        for added in Rect::spanning(place, last).points().skip(1) {
            push_cell(runs, added, symbol);
            self.versions.merge.doubt(Doubt::Twins, added);
        }
    }

    /// It is a clash if both sides changed the spawn, or if one put it where the other painted.
    fn merge_spawns(
        &mut self,
        my_spawn: IVec2,
        disk_spawn: IVec2,
        edit_on_disk_spawn: Option<IVec2>,
    ) -> Vec<Run> {
        let my_symbol = self.my_symbol(my_spawn);
        let did_i_change_it = self.base.get(my_spawn) != my_symbol;
        if !did_i_change_it && edit_on_disk_spawn.is_none() {
            return Vec::new();
        }
        let Some(my_place) = self.find_place(my_spawn).0 else { return Vec::new() };
        let under_mine = self.disk.get(my_place);
        if under_mine == my_symbol {
            return Vec::new();
        }
        let origins = self.readings.likeliest.reversed();
        let did_disk_change_it =
            origins.new_cell(disk_spawn).is_none_or(|at| self.base.get(at) != self.disk.get(disk_spawn));
        let has_room =
            my_place == disk_spawn || [FLOOR_SYMBOL, self.base.get(my_spawn)].contains(&under_mine);
        if did_disk_change_it || !has_room {
            let shift = self.versions.my_shift;
            let spawn = Some(SpawnClash { mine: my_spawn + shift, disk: origins.moved(disk_spawn) + shift });
            let (at, disk) = match edit_on_disk_spawn {
                Some(at) if !did_i_change_it => (at, self.disk.get(disk_spawn)),
                _ => (my_spawn, under_mine),
            };
            let clash = CellClash { at: at + shift, mine: self.my_symbol(at), disk, spawn };
            if self.versions.merge.choose(Clash::Cell(clash), self.choices) == Side::Disk {
                return Vec::new();
            }
        }
        let ground = edit_on_disk_spawn.map_or(FLOOR_SYMBOL, |at| self.my_symbol(at));
        vec![Run::one(disk_spawn, ground), Run::one(my_place, my_symbol)]
    }
}
