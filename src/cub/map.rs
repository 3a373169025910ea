//! A parsed file, and the links between its cells and its text.

use glam::IVec2;

use super::{
    BOM, Cell, Edit, Encoding, FLOOR_SYMBOL, Grid, Key, Legend, Line, LineKind, Place, Rgb, Setting, Span,
    WALL_SYMBOL,
};

pub const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_SIDE: usize = 32_768;
const MAX_CELLS: usize = 16_777_216;

/// The limit that a map is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Oversize {
    #[error("the file is larger than the limit of 32 MiB")]
    File,
    #[error("the map has more than the limit of 32,768 rows")]
    Rows,
    #[error("the map is {0} cells wide, and the limit is 32,768")]
    Width(usize),
    #[error("the map is {0} by {1} cells, more than the limit of 16,777,216 in all")]
    Cells(usize, usize),
}

impl Oversize {
    pub fn check(width: usize, height: usize) -> Result<(), Self> {
        match (width, height) {
            _ if height > MAX_SIDE => Err(Self::Rows),
            _ if width > MAX_SIDE => Err(Self::Width(width)),
            _ if width * height > MAX_CELLS => Err(Self::Cells(width, height)),
            _ => Ok(()),
        }
    }
}

/// The text is the document; all else here is derived from it.
///
/// Empty lines, comments, words and settings between rows are left out of the grid, so they open no false gaps.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub text: String,
    pub encoding: Encoding,
    /// The first setting of each key, in file order.
    pub settings: Vec<Setting>,
    /// The line of each row of the grid.
    pub rows: Vec<Line>,
    pub grid: Grid,
    /// Every row is written `1 1 0 1`, and the grid holds every second character.
    pub spaced: bool,
    /// A tab stands before a cell, so the grid's columns are not to be trusted.
    pub tabbed: bool,
    /// Past a limit there are no rows.
    pub oversize: Option<Oversize>,
}

impl Map {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (text, encoding) = super::decode(bytes);
        Self { encoding, ..Self::parse(text) }
    }

    pub fn too_large(oversize: Oversize) -> Self {
        Self { oversize: Some(oversize), ..Self::default() }
    }

    pub fn parse(text: String) -> Self {
        let mut map = Self { text, ..Self::default() };
        if let Err(oversize) = map.find_rows().and_then(|()| map.fill_grid()) {
            map.oversize = Some(oversize);
            map.rows.clear();
        }
        map
    }

    fn find_rows(&mut self) -> Result<(), Oversize> {
        let text = &self.text;
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(Oversize::File);
        }
        let mut up_to_last_row = 0;
        for line in super::lines(text) {
            let kind = LineKind::of(text, &line, false);
            if let LineKind::Setting(setting) = kind {
                if self.settings.iter().all(|earlier| earlier.key != setting.key) {
                    self.settings.push(setting);
                }
            } else if kind == LineKind::Row {
                self.rows.push(line);
                up_to_last_row = self.rows.len();
                Oversize::check(0, up_to_last_row)?;
            } else if (1..=MAX_SIDE).contains(&self.rows.len())
                && LineKind::of(text, &line, true) == LineKind::Row
            {
                // A row only if another follows.
                self.rows.push(line);
            }
        }
        self.rows.truncate(up_to_last_row);
        Ok(())
    }

    fn fill_grid(&mut self) -> Result<(), Oversize> {
        let legend = Legend::built_in();
        let wall = legend.cell_of(WALL_SYMBOL);
        let floor = legend.cell_of(FLOOR_SYMBOL);
        let rows: Vec<&str> = (0..self.rows.len()).map(|y| self.row_text(y)).collect();
        let tabbed = rows.iter().any(|row| memchr::memchr(b'\t', row.as_bytes()).is_some());
        let spaced = are_spaced(&rows);
        let stride = 1 + usize::from(spaced);
        let width = rows.iter().map(|row| row.chars().count().div_ceil(stride)).max().unwrap_or(0);
        Oversize::check(width, rows.len())?;
        let mut cells = Vec::with_capacity(width * rows.len());
        for row in &rows {
            let start = cells.len();
            if row.bytes().fold(true, |all, byte| all & (byte | 1 == b'1')) && !spaced {
                // Most rows of a large map. Unlike a lookup, this runs in vector lanes.
                cells.extend(row.bytes().map(|byte| if byte == b'1' { wall } else { floor }));
            } else if row.is_ascii() && !spaced {
                cells.extend(row.bytes().map(|byte| legend.cell_of_byte(byte)));
            } else {
                cells.resize(start + width, Cell::VOID);
                for (column, c) in row.chars().enumerate().filter(|&(_, c)| c != ' ') {
                    cells[start + column / stride] = legend.cell_of(c);
                }
            }
            cells.resize(start + width, Cell::VOID);
            if let Some(remark) = remark_start(row) {
                let columns = row[..remark].chars().count() / stride..row.chars().count().div_ceil(stride);
                cells[start..][columns].fill(Cell::UNKNOWN);
            }
        }
        self.grid = Grid::new(IVec2::new(width as i32, rows.len() as i32), cells, legend.clone());
        (self.tabbed, self.spaced) = (tabbed, spaced);
        Ok(())
    }

    /// Without trailing blanks, which mean nothing.
    pub fn row_text(&self, y: usize) -> &str {
        self.text[self.rows[y].span.clone()].trim_end_matches([' ', '\t'])
    }

    /// The comment that follows a row's cells, if there is one. Its letters are no cells.
    pub fn remark_span(&self, y: usize) -> Option<Span> {
        let row = self.row_text(y);
        let row_start = self.rows[y].span.start;
        Some(row_start + remark_start(row)?..row_start + row.len())
    }

    /// The character of each cell of a row, as wide as the grid. A row beyond the grid is empty.
    ///
    /// A cell that the legend knows is in its usual spelling, and any other is as the text has it.
    pub fn row_symbols(&self, y: i32) -> Vec<char> {
        let cells = self.grid.row(y);
        let mut symbols: Vec<char> = cells.iter().map(|&cell| self.grid.legend().kind(cell).symbol).collect();
        if !cells.contains(&Cell::UNKNOWN) {
            return symbols;
        }
        let characters_per_cell = if self.spaced { 2 } else { 1 };
        for (column, character) in self.row_text(y as usize).chars().enumerate() {
            let x = column / characters_per_cell;
            let is_padding = self.spaced && character == ' ';
            if cells[x] == Cell::UNKNOWN && !is_padding {
                symbols[x] = character;
            }
        }
        symbols
    }

    /// From the start of the first row to the end of the last. With no rows, empty at the end of the text.
    pub fn rows_span(&self) -> Span {
        match (self.rows.first(), self.rows.last()) {
            (Some(first), Some(last)) => first.span.start..last.span.end,
            _ => self.text.len()..self.text.len(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (Line, LineKind)> {
        let rows = self.rows_span();
        super::lines(&self.text).map(move |line| {
            let kind = LineKind::of(&self.text, &line, rows.contains(&line.span.start));
            (line, kind)
        })
    }

    /// The line end that new lines should have.
    pub fn line_end(&self) -> &str {
        let ends = self.rows.iter().cloned().chain(super::lines(&self.text));
        ends.map(|line| &self.text[line.span.end..line.next]).find(|end| !end.is_empty()).unwrap_or("\n")
    }

    pub fn setting(&self, key: Key) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// Whether the key is required, and neither it nor its stand-in is set.
    pub fn lacks(&self, key: Key) -> bool {
        let is_absent = |key| self.setting(key).is_none();
        key.is_standard() && is_absent(key) && key.overridden_by().is_none_or(is_absent)
    }

    pub fn last_setting_above_the_map(&self) -> Option<Line> {
        let above = self.lines().take_while(|(line, _)| line.span.start < self.rows_span().start);
        above.filter(|(_, kind)| matches!(kind, LineKind::Setting(_))).last().map(|(line, _)| line)
    }

    /// The edit that puts whole lines after the settings above the map, or else at the top.
    pub fn adding_settings(&self, lines: &str) -> Edit {
        match self.last_setting_above_the_map() {
            Some(last) if last.span.end == last.next => {
                Edit::insert(last.next, [self.line_end(), lines].concat())
            }
            Some(last) => Edit::insert(last.next, lines),
            None => {
                let top = self.text.len() - self.text.trim_start_matches(BOM).len();
                Edit::insert(top, [lines, self.line_end()].concat())
            }
        }
    }

    pub fn value(&self, key: Key) -> Option<&str> {
        self.setting(key).map(|setting| &self.text[setting.value.clone()])
    }

    pub fn color(&self, key: Key) -> Option<Rgb> {
        self.value(key).filter(|_| key.takes_color()).and_then(|value| super::parse_color(value).ok())
    }

    pub fn resolution(&self) -> Option<[u32; 2]> {
        self.value(Key::Resolution).and_then(super::parse_resolution)
    }

    /// Where a cell stands in the file. Beyond a row's end, that is where it would stand.
    pub fn place(&self, at: IVec2) -> Option<Place> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        let line = self.rows.get(y)?.number;
        if !self.spaced {
            return Some(Place { line, column: x + 1 });
        }
        let second = self.row_text(y).chars().nth(2 * x + 1).is_some_and(|c| c != ' ');
        Some(Place { line, column: 2 * x + 1 + usize::from(second) })
    }

    pub fn cell_at(&self, place: Place) -> Option<IVec2> {
        let y = self.rows.binary_search_by_key(&place.line, |row| row.number).ok()?;
        let x = place.column.checked_sub(1)? / (1 + usize::from(self.spaced));
        Some(IVec2::new(i32::try_from(x).ok()?, y as i32))
    }

    /// The character of a cell. Beyond a row's end, the empty span there.
    pub fn cell_span(&self, at: IVec2) -> Span {
        let Some(place) = self.place(at) else { return 0..0 };
        let row = &self.rows[at.y as usize].span;
        match self.text[row.clone()].char_indices().nth(place.column - 1) {
            Some((offset, c)) => row.start + offset..row.start + offset + c.len_utf8(),
            None => row.end..row.end,
        }
    }
}

/// Where a comment starts after a row's cells. It is not allowed there, but its letters are no spawns and no doors.
pub(super) fn remark_start(row: &str) -> Option<usize> {
    let at = memchr::memchr2(b'#', b'/', row.as_bytes())?;
    let (cells, rest) = row.split_at(at);
    (rest.starts_with("//") || rest.starts_with("# ") || cells.ends_with(' ') && !rest.ends_with('1'))
        .then_some(at)
}

fn are_spaced(rows: &[&str]) -> bool {
    let cells_stand_alone =
        |row: &&str| row.chars().zip(row.chars().skip(1)).all(|(a, b)| a == ' ' || b == ' ');
    // Two lone cells are more likely a map that is just begun.
    let has_three_in_step =
        |row: &&str| row.as_bytes().windows(5).any(|w| w.iter().step_by(2).all(|&b| b != b' '));
    rows.iter().all(cells_stand_alone) && rows.iter().any(has_three_in_step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let grid = Map::parse(text.into()).grid;
        (0..grid.size().y)
            .map(|y| grid.row(y).iter().map(|cell| grid.legend().kind(*cell).symbol).collect())
            .collect()
    }

    #[test]
    fn the_map_runs_from_the_first_row_to_the_last() {
        assert_eq!(
            rows("Level 1\n \n111\nxxx\nsome words\n \n\nF 1,2,3\n// note\n1n\n \nend"),
            ["111", "???", "   ", "1N "]
        );
    }

    #[test]
    fn a_row_may_start_with_a_letter_that_is_also_a_key() {
        assert_eq!(rows("S ./item.png\nS 101\nD 111"), ["S 101", "D 111"]);
    }

    #[test]
    fn spaced_cells_close_up_and_keep_their_places() {
        let map = Map::parse("1 1 1\n  1 N".into());
        assert_eq!(rows(&map.text), ["111", " 1N"]);
        assert_eq!(map.place(IVec2::new(1, 1)), Some(Place { line: 2, column: 3 }));
        assert_eq!(map.cell_at(Place { line: 2, column: 3 }), Some(IVec2::new(1, 1)));
    }

    #[test]
    fn limits_are_exact() {
        let oversize = |width: usize, height| Map::parse(("1".repeat(width) + "\n").repeat(height)).oversize;
        assert_eq!(oversize(32_768, 512), None);
        assert_eq!(oversize(1, 32_768), None);
        assert_eq!(oversize(32_769, 1), Some(Oversize::Width(32_769)));
        assert_eq!(oversize(1, 32_769), Some(Oversize::Rows));
        assert_eq!(oversize(32_768, 513), Some(Oversize::Cells(32_768, 513)));
    }
}
