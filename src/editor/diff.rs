//! What changed between two maps, in their text and in their cells.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::IVec2;
use similar::{Algorithm, DiffTag};

use super::Alignment;
use super::align::align;
use crate::cub::{Cell, Edit, Map};

/// Past this, a diff is only larger than it need be.
const DIFF_TIME: Duration = Duration::from_millis(50);
const MAX_LISTED: usize = 20_000;

/// Their size goes with the change, not with the text.
pub fn text_edits(old: &str, new: &str) -> Vec<Edit> {
    let [old_lines, new_lines] =
        [old, new].map(|text| text.split_inclusive(['\n', '\r']).collect::<Vec<_>>());
    let (mut edits, mut offset) = (Vec::new(), 0);
    let mut replace = |old: &[&str], new: &[&str]| {
        let paired = if old.len() == new.len() { old.len() } else { 0 };
        for (old, new) in old.iter().zip(new).take(paired) {
            if old != new {
                edits.extend(Edit::between(offset, old, new));
            }
            offset += old.len();
        }
        let rest = old[paired..].concat();
        edits.extend(Edit::between(offset, &rest, &new[paired..].concat()));
        offset += rest.len();
    };
    if old_lines.len() == new_lines.len() {
        replace(&old_lines, &new_lines);
    } else {
        // Long rows that differ late are slow to compare, so each distinct line gets a number.
        let mut numbers = HashMap::new();
        let [old_numbers, new_numbers] = [&old_lines, &new_lines].map(|lines| {
            let number = |&line| {
                let next = numbers.len();
                *numbers.entry(line).or_insert(next)
            };
            lines.iter().map(number).collect::<Vec<usize>>()
        });
        let deadline = Some(Instant::now() + DIFF_TIME);
        for change in
            similar::capture_diff_slices_deadline(Algorithm::Myers, &old_numbers, &new_numbers, deadline)
        {
            let (tag, old, new) = change.as_tag_tuple();
            replace(
                &old_lines[old.clone()],
                if tag == DiffTag::Equal { &old_lines[old] } else { &new_lines[new] },
            );
        }
    }
    edits
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// The old map.
    pub of: Arc<Map>,
    pub alignment: Alignment,
    /// How many cells are new or changed.
    pub count: usize,
    /// The first of them, in the new grid.
    pub cells: Vec<IVec2>,
}

impl Difference {
    pub fn between(of: &Arc<Map>, new: &Map) -> Self {
        let (old, new) = (&of.grid, &new.grid);
        let mut this =
            Self { of: of.clone(), alignment: align(old, new).alignment, count: 0, cells: Vec::new() };
        let back = this.alignment.reversed();
        let mut before = Vec::new();
        for y in 0..new.size().y {
            before.clear();
            before.resize(new.size().x as usize, Cell::VOID);
            for stretch in back.columns.0.iter().filter(|_| back.rows.keeps(y)) {
                let cells = &old.row(back.rows.moved(y))[stretch.to as usize..][..stretch.length as usize];
                before[stretch.from as usize..][..cells.len()].copy_from_slice(cells);
            }
            let count = super::align::differing(&before, new.row(y));
            let changed = (0..).zip(before.iter().zip(new.row(y))).filter(|(_, (old, new))| old != new);
            this.cells.extend(
                changed.map(|(x, _)| IVec2::new(x, y)).take(count.min(MAX_LISTED - this.cells.len())),
            );
            this.count += count;
        }
        this
    }
}
