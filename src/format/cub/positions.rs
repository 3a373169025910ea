//! The links between a map's cells and its text.

use glam::IVec2;

use super::{Map, Span, TextPosition};

impl Map {
    /// Where a cell stands in the file. Beyond a row's end, that is where it would stand.
    pub fn text_position(&self, at: IVec2) -> Option<TextPosition> {
        let x = usize::try_from(at.x).ok()?;
        let y = usize::try_from(at.y).ok()?;
        let line = self.rows.get(y)?;
        let character_index = self.layout.character_of_cell(&self.text[line.span.clone()], x);
        Some(TextPosition { line: line.number, column: character_index + 1 })
    }

    /// The cell at a text position. A tab gives the first of its cells.
    pub fn cell_at(&self, position: TextPosition) -> Option<IVec2> {
        let y = self.rows.binary_search_by_key(&position.line, |row| row.number).ok()?;
        let character_index = position.column.checked_sub(1)?;
        let x = self.layout.cell_of_character(&self.text[self.rows[y].span.clone()], character_index);
        Some(IVec2::new(i32::try_from(x).ok()?, y as i32))
    }

    /// The span of a cell's character. Beyond a row's end, it is the empty span there.
    pub fn cell_span(&self, at: IVec2) -> Span {
        let Some(position) = self.text_position(at) else { return 0..0 };
        let row = &self.rows[at.y as usize].span;
        match self.text[row.clone()].char_indices().nth(position.column - 1) {
            Some((offset, character)) => row.start + offset..row.start + offset + character.len_utf8(),
            None => row.end..row.end,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;
    use std::sync::Arc;

    use super::*;
    use crate::format::cub::Dialect;

    #[test]
    fn spaced_cells_keep_their_text_positions() {
        let map = Map::parse("1 1 1\n  1 N".into());
        assert_eq!(map.text_position(IVec2::new(1, 1)), Some(TextPosition { line: 2, column: 3 }));
        assert_eq!(map.cell_at(TextPosition { line: 2, column: 3 }), Some(IVec2::new(1, 1)));
    }

    #[test]
    fn a_tab_is_one_character_for_all_its_cells() {
        let dialect = Arc::new(Dialect { tab_width: NonZeroU8::new(4), ..Dialect::default() });
        let map = Map::parse_in("1\t10".into(), &dialect);
        let columns = [0, 1, 3, 4, 5, 8].map(|x| map.text_position(IVec2::new(x, 0)).unwrap().column);
        assert_eq!(columns, [1, 2, 2, 3, 4, 7]);
        let cells = [1, 2, 3, 7].map(|column| map.cell_at(TextPosition { line: 1, column }).unwrap().x);
        assert_eq!(cells, [0, 1, 4, 8]);
    }
}
