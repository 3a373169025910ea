//! Turns painted cells into edits of the text.

use std::collections::BTreeMap;

use glam::IVec2;

use super::map::remark_start;
use super::{Cell, Edit, Map, Oversize, VOID_SYMBOL, WALL_SYMBOL};

/// Like cells, side by side from `start` eastwards. They may lie beyond any edge of the grid.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("tabs or spaced cells hide which column a cell is in")]
    NotAGrid,
    #[error(transparent)]
    TooLarge(#[from] Oversize),
    #[error("a row would no longer be read as a row; start it with a wall or floor")]
    NotARow,
    #[error("it would be read as spaced cells, as in `1 1 1`; paint two cells side by side first")]
    WouldBeSpaced,
    #[error("a `#` or `/` in a row would be read otherwise; erase it first, with all that follows it")]
    Remark,
}

pub struct Painted {
    pub map: Map,
    pub edits: Vec<Edit>,
    /// How far the old cells moved, as rows and columns came or went at the top and left.
    pub shift: IVec2,
}

impl Map {
    /// Later runs paint over earlier ones. Refuses if the new text would be read as other cells.
    pub fn paint(&self, runs: &[Run]) -> Result<Painted, Refusal> {
        let draft = Draft::new(self, runs)?;
        let edits = draft.edits();
        let map = Self { encoding: self.encoding, ..Self::parse(super::apply(&self.text, &edits)) };
        if let Some(oversize) = map.oversize {
            return Err(oversize.into());
        }
        if map.spaced {
            return Err(Refusal::WouldBeSpaced);
        }
        if draft.changes_a_remark() {
            return Err(Refusal::Remark);
        }
        // Rows of void at the top and the bottom drop out of the map.
        let mut filled =
            (draft.top..draft.bottom).filter(|&y| !draft.row(y).trim_matches([' ', '\t']).is_empty());
        let top = filled.next();
        let height = top.map_or(0, |top| filled.next_back().unwrap_or(top) - top + 1);
        if map.grid.size().y != height {
            return Err(Refusal::NotARow);
        }
        Ok(Painted { map, edits, shift: IVec2::new(draft.indent as i32, -top.unwrap_or(0)) })
    }

    /// The edits and shift of `paint`, for runs of wall: those need no second reading to vouch for them.
    pub fn wall_edits(&self, walls: impl Iterator<Item = IVec2>) -> Result<(Vec<Edit>, IVec2), Refusal> {
        let runs: Vec<Run> = walls.map(|at| Run::one(at, WALL_SYMBOL)).collect();
        let draft = Draft::new(self, &runs)?;
        Ok((draft.edits(), IVec2::new(draft.indent as i32, -draft.top)))
    }
}

/// The new text of each painted row, by the old grid's y.
struct Draft<'a> {
    map: &'a Map,
    /// Columns added at the left. The painted rows here have them already.
    indent: usize,
    top: i32,
    bottom: i32,
    painted: BTreeMap<i32, String>,
}

impl<'a> Draft<'a> {
    fn new(map: &'a Map, runs: &[Run]) -> Result<Self, Refusal> {
        if map.spaced || map.tabbed {
            return Err(Refusal::NotAGrid);
        }
        let mut solid = runs.iter().filter(|run| run.symbol != VOID_SYMBOL).peekable();
        let first_y = solid.peek().filter(|_| map.rows.is_empty()).map_or(0, |run| run.start.y);
        let (mut low, mut high) = (IVec2::new(0, first_y), map.grid.size() + IVec2::new(0, first_y));
        for run in solid {
            low = low.min(run.start);
            high = high.max(run.start + IVec2::new(run.length, 1));
        }
        Oversize::check((high.x - low.x) as usize, (high.y - low.y) as usize)?;

        let mut draft =
            Self { map, indent: -low.x as usize, top: low.y, bottom: high.y, painted: BTreeMap::new() };
        let mut sorted: Vec<&Run> =
            runs.iter().filter(|run| (low.y..high.y).contains(&run.start.y)).collect();
        sorted.sort_by_key(|run| run.start.y);
        for runs in sorted.chunk_by(|a, b| a.start.y == b.start.y) {
            let y = runs[0].start.y;
            draft.painted.insert(y, draft.paint_row(y, runs));
        }
        Ok(draft)
    }

    fn paint_row(&self, y: i32, runs: &[&Run]) -> String {
        let old: Vec<char> = " ".repeat(self.indent).chars().chain(self.old_row(y).chars()).collect();
        let legend = self.map.grid.legend();
        let mut row = old.clone();
        for run in runs {
            let column = |x: i32| (x + self.indent as i32).max(0) as usize;
            let (start, end) = (column(run.start.x), column(run.start.x + run.length));
            if run.symbol != VOID_SYMBOL && row.len() < end {
                row.resize(end, ' ');
            }
            row.iter_mut().take(end).skip(start).for_each(|c| *c = run.symbol);
        }
        // A cell that ends up as it was keeps its spelling.
        for (c, old) in row.iter_mut().zip(old).filter(|(c, old)| legend.are_alike(**c, *old)) {
            *c = old;
        }
        // Trailing tabs that a new cell now follows.
        let last = row.iter().rposition(|&c| legend.cell_of(c) != Cell::VOID).unwrap_or(0);
        row[..last].iter_mut().filter(|c| **c == '\t').for_each(|c| *c = ' ');
        if !(0..self.map.grid.size().y).contains(&y) {
            row.truncate(last + 1);
        }
        row.into_iter().collect()
    }

    /// A new row of void keeps one space, so that it is no blank line.
    fn old_row(&self, y: i32) -> &str {
        let line = usize::try_from(y).ok().and_then(|y| self.map.rows.get(y));
        line.map_or(" ", |line| &self.map.text[line.span.clone()])
    }

    fn row(&self, y: i32) -> &str {
        self.painted.get(&y).map_or_else(|| self.old_row(y), String::as_str)
    }

    /// What is painted into a remark is no cell, and without its mark the rest of a remark would be.
    fn changes_a_remark(&self) -> bool {
        let changes = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|row| row.trim_end_matches([' ', '\t']));
            let [before, after] = [old, new].map(|row| remark_start(row).map(|at| row.split_at(at)));
            match (before, after) {
                (Some((cells, _)), None) => new.chars().count() > self.indent + cells.chars().count(),
                _ => before.map(|(_, remark)| remark) != after.map(|(_, remark)| remark),
            }
        };
        (self.top..self.bottom).any(|y| match (self.old_row(y), self.painted.get(&y)) {
            (old, Some(new)) => changes(old, new),
            (old, None) => self.indent > 0 && old.starts_with(['#', '/']) && changes(old, &format!(" {old}")),
        })
    }

    fn edits(&self) -> Vec<Edit> {
        let (text, end, span) = (&self.map.text, self.map.line_end(), self.map.rows_span());
        let whole_lines =
            |rows: std::ops::Range<i32>| rows.flat_map(|y| [self.row(y), end]).collect::<String>();
        let mut edits = Vec::new();
        if self.map.rows.is_empty() {
            let last = super::lines(text).last();
            let unfinished = last.as_ref().is_some_and(|line| line.span.end == line.next);
            let needs_gap = last.is_some_and(|line| !text[line.span].trim().is_empty());
            let gap = end.repeat(usize::from(unfinished) + usize::from(needs_gap));
            edits.extend(
                (self.top < self.bottom)
                    .then(|| Edit::insert(span.end, gap + &whole_lines(self.top..self.bottom))),
            );
            return edits;
        }
        edits.extend((self.top < 0).then(|| Edit::insert(span.start, whole_lines(self.top..0))));
        for (y, line) in (0..).zip(&self.map.rows) {
            let (indent, rest) = match self.painted.get(&y) {
                Some(row) => row.split_at(self.indent),
                None if self.indent == 0 => continue,
                None => (&*" ".repeat(self.indent), ""),
            };
            edits.extend((self.indent > 0).then(|| Edit::insert(line.span.start, indent)));
            if !rest.is_empty() {
                edits.extend(Edit::between(line.span.start, &text[line.span.clone()], rest));
            }
        }
        let below: String = (self.map.grid.size().y..self.bottom).flat_map(|y| [end, self.row(y)]).collect();
        edits.extend((!below.is_empty()).then(|| Edit::insert(span.end, below)));
        edits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
