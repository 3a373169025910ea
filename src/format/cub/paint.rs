//! Turns painted cells into edits of the text.

use glam::IVec2;

use super::draft::Draft;
use super::{Cell, Edit, Map, Oversize, WALL_SYMBOL};

/// Cells of one kind, side by side from `start` eastwards. They may lie beyond any edge of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: IVec2,
    pub length: i32,
    /// A run holds the character and not the cell, so it can carry one that the legend does not know.
    pub symbol: char,
}

impl Run {
    pub fn one(at: IVec2, symbol: char) -> Self {
        Self { start: at, length: 1, symbol }
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (0..self.length).map(move |x| self.start + IVec2::new(x, 0))
    }
}

/// Why a paint cannot be written into the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the map has tabs or spaced cells, so its columns are unclear")]
    NotAGrid,
    #[error(transparent)]
    TooLarge(#[from] Oversize),
    #[error("a line would be read as a setting or a comment; start each row with a wall or floor")]
    NotARow,
    #[error("it would be read as spaced cells, as in `1 1 1`; paint two cells side by side first")]
    WouldBeSpaced,
    #[error("this would mix cells with a comment after a row; remove the comment first")]
    Remark,
    #[error("the spaced cells of this row are not aligned; align them in a text editor")]
    UnevenSpacing,
    #[error(
        "a space inside the walls is not void in this project; paint a cell there, or erase a way to the outside"
    )]
    InnerSpace,
}

pub struct Painted {
    pub map: Map,
    pub edits: Vec<Edit>,
    /// How far the old cells moved, as rows and columns came or went at the top and left.
    pub shift: IVec2,
}

impl Map {
    /// Later runs paint over earlier ones. A paint is refused if the new text would be read as other cells.
    ///
    /// Where inner spaces are floor or wall, spaces that are not painted still follow the walls around them.
    pub fn paint(&self, runs: &[Run]) -> Result<Painted, Refusal> {
        let draft = Draft::new(self, runs)?;
        let edits = draft.edits();
        let map = self.with_edits(&edits);
        if let Some(oversize) = map.oversize {
            return Err(oversize.into());
        }
        if map.layout.is_spaced() && !self.layout.is_spaced() && !map.rows.is_empty() {
            return Err(Refusal::WouldBeSpaced);
        }
        if draft.changes_a_remark() {
            return Err(Refusal::Remark);
        }
        let filled_rows = draft.filled_rows();
        if map.rows.len() != filled_rows.len() {
            return Err(Refusal::NotARow);
        }
        if self.layout.is_spaced() && !map.layout.is_spaced() {
            return Err(Refusal::UnevenSpacing);
        }
        let shift = draft.shift().with_y(-filled_rows.start);
        if draft.erased_cells().iter().any(|&at| map.grid.get(at + shift) != Cell::VOID) {
            return Err(Refusal::InnerSpace);
        }
        Ok(Painted { map, edits, shift })
    }

    /// The edits and the shift of `paint`, for walls. Those need no second parse to verify them.
    ///
    /// Reads only the rows that gain a wall, unless the map grows at the left.
    pub fn wall_edits(&self, walls: impl Iterator<Item = IVec2>) -> Result<(Vec<Edit>, IVec2), Refusal> {
        let runs: Vec<Run> = walls.map(|at| Run::one(at, WALL_SYMBOL)).collect();
        let draft = Draft::new(self, &runs)?;
        Ok((draft.edits(), draft.shift()))
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;
    use std::sync::Arc;

    use super::*;
    use crate::format::cub::{Dialect, InnerSpace};

    fn paint_in(dialect: &Dialect, text: &str, x: i32, y: i32, symbol: char) -> Result<String, Refusal> {
        let map = Map::parse_in(text.into(), &Arc::new(dialect.clone()));
        Ok(map.paint(&[Run::one(IVec2::new(x, y), symbol)])?.map.text)
    }

    fn paint(text: &str, x: i32, y: i32, symbol: char) -> Result<(String, [i32; 2]), Refusal> {
        let painted = Map::parse(text.into()).paint(&[Run::one(IVec2::new(x, y), symbol)])?;
        Ok((painted.map.text, painted.shift.to_array()))
    }

    #[test]
    fn only_the_cell_changes() {
        assert_eq!(
            paint("\u{feff}# é\r\n1é1 \r\n1n1", 2, 0, '0'),
            Ok(("\u{feff}# é\r\n1é0 \r\n1n1".into(), [0, 0]))
        );
    }

    #[test]
    fn a_cell_that_is_painted_over_and_back_keeps_its_letter_case() {
        let runs = ['0', 'N'].map(|cell| Run::one(IVec2::X, cell));
        assert_eq!(Map::parse("1n1".into()).paint(&runs).unwrap().edits, []);
    }

    #[test]
    fn the_map_grows_past_each_edge() {
        assert_eq!(paint("11\r\n11", 1, 3, '0'), Ok(("11\r\n11\r\n \r\n 0".into(), [0, 0])));
        assert_eq!(paint("11\n11\n", -2, -1, '0'), Ok(("0\n  11\n  11\n".into(), [2, 1])));
        assert_eq!(paint("11\t\n11\n", 3, 0, '0'), Ok(("11 0\n11\n".into(), [0, 0])));
    }

    #[test]
    fn a_file_with_no_map_gains_one() {
        assert_eq!(paint("", 1, 4, '1'), Ok((" 1\n".into(), [0, -4])));
        assert_eq!(paint("F 1,2,3", 0, 0, '1'), Ok(("F 1,2,3\n\n1\n".into(), [0, 0])));
    }

    #[test]
    fn erasing_the_top_row_moves_the_rest_up() {
        assert_eq!(paint("1\n11\n", 0, 0, ' '), Ok((" \n11\n".into(), [0, -1])));
    }

    #[test]
    fn what_would_be_read_as_other_cells_is_refused() {
        assert_eq!(paint("11\n", 0, -1, 'D'), Err(Refusal::NotARow));
        assert_eq!(paint("1 1\n", 4, 0, '1'), Err(Refusal::WouldBeSpaced));
        assert_eq!(paint("\t11\n", 0, 0, '1'), Err(Refusal::NotAGrid));
        assert_eq!(paint("11\n", 0, 40_000, '1'), Err(Oversize::Rows.into()));
    }

    #[test]
    fn a_remark_after_a_row_is_left_alone_or_erased_whole() {
        let text = "111\n101 # exit\n111";
        for x in [4, 7, 12] {
            assert_eq!(paint(text, x, 1, '0'), Err(Refusal::Remark));
        }
        assert_eq!(paint(text, 1, 1, '2'), Ok((text.replace('0', "2"), [0, 0])));
        assert_eq!(paint("111\n#100\n111", -1, 0, '1'), Err(Refusal::Remark));
        let eraser = Run { start: IVec2::new(3, 1), length: 9, symbol: ' ' };
        assert_eq!(Map::parse(text.into()).paint(&[eraser]).unwrap().map.row_text(1), "101");
    }

    #[test]
    fn tabs_that_are_not_painted_over_stay_tabs() {
        let dialect = Dialect { tab_width: NonZeroU8::new(4), ..Dialect::default() };
        assert_eq!(paint_in(&dialect, "\t\t11", 9, 0, '0').unwrap(), "\t\t10");
        assert_eq!(paint_in(&dialect, "\t\t11", 5, 0, '0').unwrap(), "\t 0  11");
        assert_eq!(paint_in(&dialect, "11\n\t11", -1, 0, '0').unwrap(), "011\n \t 11");
    }

    #[test]
    fn spaced_cells_stay_spaced() {
        let dialect = Dialect { spaced_cells: true, ..Dialect::default() };
        assert_eq!(paint_in(&dialect, "1 1\n1 1", 1, 1, '0').unwrap(), "1 1\n1 0");
        assert_eq!(paint_in(&dialect, "1 1\n 1 1", 2, 1, '0').unwrap(), "1 1\n 1 1 0");
        assert_eq!(paint_in(&dialect, "1 1\n1 1", -1, 0, '0').unwrap(), "0 1 1\n  1 1");
        assert_eq!(paint_in(&dialect, " 1  1", 1, 0, '0'), Err(Refusal::UnevenSpacing));
    }

    #[test]
    fn an_inner_space_is_floor_already_and_cannot_be_made_void() {
        let dialect = Dialect { inner_space: InnerSpace::Floor, ..Dialect::default() };
        let room = "1111\n1 01\n1111";
        assert_eq!(paint_in(&dialect, room, 1, 1, '0').unwrap(), room);
        assert_eq!(paint_in(&dialect, room, 2, 1, ' '), Err(Refusal::InnerSpace));
    }
}
