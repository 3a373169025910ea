//! Reads a painted text again without reading all of it, since on a huge map that would take several frames.

use super::{Cell, Edit, InnerSpace, LineKind, Map, rows};

impl Map {
    /// The map after these edits, as `with_text` would read it.
    pub fn with_edits(&self, edits: &[Edit]) -> Self {
        let text = super::apply(&self.text, edits);
        let Some(changed_rows) = self.rows_changed_in_place(edits, &text) else {
            return self.with_text(text);
        };
        let mut map = Self {
            text,
            settings: self.settings.clone(),
            rows: self.rows.clone(),
            grid: self.grid.clone(),
            dialect: self.dialect.clone(),
            ..*self
        };
        let mut cells = Vec::new();
        for y in changed_rows {
            cells.clear();
            rows::push_row(map.row_text(y), map.layout, map.grid.legend(), &mut cells);
            cells.resize(map.grid.size().x as usize, Cell::VOID);
            map.grid.set_row(y, &cells);
        }
        map
    }

    /// The rows that the edits touch, if it is certain that nothing else is read otherwise because of them.
    fn rows_changed_in_place(&self, edits: &[Edit], new_text: &str) -> Option<Vec<usize>> {
        if self.layout.is_spaced() || self.dialect.inner_space == InnerSpace::Floor {
            return None;
        }
        let mut changed_rows = Vec::new();
        for edit in edits {
            let y = self.rows.partition_point(|line| line.span.start <= edit.span.start).checked_sub(1)?;
            if edit.text.len() != edit.span.len() || edit.span.end > self.rows[y].span.end {
                return None;
            }
            changed_rows.push(y);
        }
        changed_rows.dedup();
        if changed_rows.iter().all(|&y| self.stays_a_plain_row(y, new_text)) {
            Some(changed_rows)
        } else {
            None
        }
    }

    fn stays_a_plain_row(&self, y: usize, new_text: &str) -> bool {
        let line = &self.rows[y];
        let old_row = &self.text[line.span.clone()];
        let new_row = &new_text[line.span.clone()];
        let has_one_column_a_byte = |row: &str| row.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        let cells = new_row.trim_end();
        has_one_column_a_byte(old_row)
            && has_one_column_a_byte(new_row)
            && cells.len() == old_row.trim_end().len()
            && !rows::cells_stand_alone(cells)
            && LineKind::outside_the_map(new_text, line, &self.dialect) == LineKind::Row
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::testing::{ragged_rows, seeded};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_short_way_reads_what_the_long_way_does(
            rows in ragged_rows("0011  DS#", 5),
            place: Index,
            typed in prop::collection::vec(select(&['0', '1', ' ', 'S', 'x', '#', '\t', '\n'][..]), 1..4),
        ) {
            let map = Map::parse(format!("F 1,2,3\n{rows}"));
            let start = place.index(map.text.len() - typed.len());
            let edits = [Edit::new(start..start + typed.len(), String::from_iter(typed))];
            let short = map.with_edits(&edits);
            prop_assert_eq!(format!("{short:?}"), format!("{:?}", map.with_text(short.text.clone())));
        }
    }
}
