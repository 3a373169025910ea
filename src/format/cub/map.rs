//! A parsed file: its settings, its rows and its grid.

use std::sync::Arc;

use super::columns::{RowLayout, is_blank};
use super::limits::MAX_SIDE;
use super::remark::remark_start;
use super::{
    Cell, Dialect, Edit, Encoding, Grid, Key, Line, LineKind, MAX_FILE_BYTES, Oversize, Rgb, Setting, Span,
    looks_like_path, rows,
};

/// The text is the document. All else here is derived from the text and the dialect.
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
    /// Every row is written as `1 1 0 1`, and the dialect does not allow it. The grid has the cells closed up.
    pub spaced: bool,
    /// A tab stands before a cell, and the dialect gives it no width. The grid's columns are not to be trusted.
    pub tabbed: bool,
    /// Past a limit there are no rows.
    pub oversize: Option<Oversize>,
    pub(crate) dialect: Arc<Dialect>,
    pub(crate) layout: RowLayout,
}

impl Map {
    /// Reads a file's bytes in the plain dialect.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_bytes_in(bytes, Dialect::plain())
    }

    pub fn from_bytes_in(bytes: &[u8], dialect: &Arc<Dialect>) -> Self {
        let (text, encoding) = super::decode(bytes);
        Self { encoding, ..Self::parse_in(text, dialect) }
    }

    pub fn too_large(oversize: Oversize) -> Self {
        Self { oversize: Some(oversize), ..Self::default() }
    }

    /// Reads a text in the plain dialect.
    pub fn parse(text: String) -> Self {
        Self::parse_in(text, Dialect::plain())
    }

    pub fn parse_in(text: String, dialect: &Arc<Dialect>) -> Self {
        let mut map = Self {
            text,
            encoding: Encoding::default(),
            settings: Vec::new(),
            rows: Vec::new(),
            grid: Grid::empty(dialect.legend.clone()),
            spaced: false,
            tabbed: false,
            oversize: None,
            dialect: dialect.clone(),
            layout: RowLayout::default(),
        };
        if let Err(oversize) = map.find_settings_and_rows().and_then(|()| map.fill_grid()) {
            map.oversize = Some(oversize);
            map.rows.clear();
        }
        map
    }

    /// Reads another text with this map's dialect and encoding.
    pub fn with_text(&self, text: String) -> Self {
        Self { encoding: self.encoding, ..Self::parse_in(text, &self.dialect) }
    }

    pub fn with_edits(&self, edits: &[Edit]) -> Self {
        self.with_text(super::apply(&self.text, edits))
    }

    /// Reads this map's text again in another dialect.
    pub fn in_dialect(&self, dialect: &Arc<Dialect>) -> Self {
        let mut map = Self { encoding: self.encoding, ..Self::parse_in(self.text.clone(), dialect) };
        // The text of a file that is too large was never read, so parsing it again cannot tell.
        if self.text.is_empty() {
            map.oversize = self.oversize;
        }
        map
    }

    /// Like `in_dialect`, for a shared map. It costs nothing if the map is in that dialect already.
    pub fn shared_in_dialect(self: &Arc<Self>, dialect: &Arc<Dialect>) -> Arc<Self> {
        if self.dialect == *dialect { self.clone() } else { Arc::new(self.in_dialect(dialect)) }
    }

    pub fn dialect(&self) -> &Arc<Dialect> {
        &self.dialect
    }

    /// Whether the file is not text. A map with a few stray control characters is still text, and so can be mended.
    pub fn is_binary(&self) -> bool {
        const MANY_CONTROLS: usize = 8;
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        if self.rows.is_empty() && self.text.contains('\0') {
            return true;
        }
        // An archive may hold a whole map, but not from its first line on.
        let first_line = super::lines(&self.text).next().map_or("", |line| &self.text[line.span]);
        let starts_like_a_map = self.has_a_wall_setting() && !first_line.as_bytes().iter().any(is_control);
        !starts_like_a_map && self.text.bytes().filter(is_control).nth(MANY_CONTROLS).is_some()
    }

    pub fn has_a_wall_setting(&self) -> bool {
        self.settings.iter().any(|setting| setting.key.is_for_a_wall())
    }

    /// False if the map has tabs or spaced cells that its dialect does not explain.
    pub fn can_be_painted(&self) -> bool {
        !self.tabbed && !self.spaced
    }

    fn find_settings_and_rows(&mut self) -> Result<(), Oversize> {
        if self.text.len() as u64 > MAX_FILE_BYTES {
            return Err(Oversize::File);
        }
        let mut certain_row_count = 0;
        for line in super::lines(&self.text) {
            match LineKind::outside_the_map(&self.text, &line, &self.dialect) {
                LineKind::Setting(setting) => {
                    let Some(first) = self.settings.iter_mut().find(|first| first.key == setting.key) else {
                        self.settings.push(setting);
                        continue;
                    };
                    let has_a_path = |line: &Setting| looks_like_path(&self.text[line.value.clone()]);
                    if self.dialect.repeated_keys && has_a_path(&setting) && has_a_path(first) {
                        first.repeats.push(setting.value);
                    }
                }
                LineKind::Row => {
                    self.rows.push(line);
                    certain_row_count = self.rows.len();
                    Oversize::check(0, certain_row_count)?;
                }
                LineKind::Blank | LineKind::Comment | LineKind::Other => {
                    // This line is a row only if a certain row follows it.
                    let map_has_begun = (1..=MAX_SIDE).contains(&self.rows.len());
                    if map_has_begun
                        && LineKind::within_the_map(&self.text, &line, &self.dialect) == LineKind::Row
                    {
                        self.rows.push(line);
                    }
                }
            }
        }
        self.rows.truncate(certain_row_count);
        Ok(())
    }

    fn fill_grid(&mut self) -> Result<(), Oversize> {
        let row_texts: Vec<&str> = (0..self.rows.len()).map(|y| self.row_text(y)).collect();
        let layout = rows::find_layout(&row_texts, &self.dialect)?;
        let grid = rows::build_grid(&row_texts, layout, &self.dialect)?;
        self.tabbed = rows::has_tab_of_unknown_width(&row_texts, &self.dialect);
        self.spaced = layout.is_spaced() && !self.dialect.spaced_cells;
        self.layout = layout;
        self.grid = grid;
        Ok(())
    }

    /// A row's text without its trailing blanks, which mean nothing.
    pub fn row_text(&self, y: usize) -> &str {
        self.text[self.rows[y].span.clone()].trim_end_matches(is_blank)
    }

    /// The text after a row's cells that is a remark, or may be one. The grid has unknown cells there.
    pub fn remark_span(&self, y: usize) -> Option<Span> {
        let row = self.row_text(y);
        let row_start = self.rows[y].span.start;
        Some(row_start + remark_start(row, self.grid.legend())?..row_start + row.len())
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
        for (x, character) in self.layout.close_up(self.row_text(y as usize)).chars().enumerate() {
            if cells[x] == Cell::UNKNOWN {
                symbols[x] = character;
            }
        }
        symbols
    }

    /// The span from the start of the first row to the end of the last. With no rows, it is the end of the text.
    pub fn rows_span(&self) -> Span {
        match (self.rows.first(), self.rows.last()) {
            (Some(first), Some(last)) => first.span.start..last.span.end,
            _ => self.text.len()..self.text.len(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (Line, LineKind)> {
        let rows_span = self.rows_span();
        super::lines(&self.text).map(move |line| {
            let kind = if rows_span.contains(&line.span.start) {
                LineKind::within_the_map(&self.text, &line, &self.dialect)
            } else {
                LineKind::outside_the_map(&self.text, &line, &self.dialect)
            };
            (line, kind)
        })
    }

    /// The line end that new lines should have.
    pub fn line_end(&self) -> &str {
        for line in self.rows.iter().cloned().chain(super::lines(&self.text)) {
            if line.has_line_end() {
                return &self.text[line.span.end..line.next];
            }
        }
        "\n"
    }

    pub fn setting(&self, key: Key) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// Whether the line with this setting has an effect, and is not a duplicate.
    pub fn uses(&self, setting: &Setting) -> bool {
        let Some(first) = self.setting(setting.key) else { return false };
        first.line == setting.line
            || first.repeats.binary_search_by_key(&setting.value.start, |value| value.start).is_ok()
    }

    /// Whether the key is required, and neither it nor the key that overrides it is set.
    pub fn lacks(&self, key: Key) -> bool {
        let is_absent = |key| self.setting(key).is_none();
        key.is_standard() && is_absent(key) && key.overridden_by().is_none_or(is_absent)
    }

    pub fn value(&self, key: Key) -> Option<&str> {
        let setting = self.setting(key)?;
        Some(&self.text[setting.value.clone()])
    }

    pub fn color(&self, key: Key) -> Option<Rgb> {
        if !key.takes_color() {
            return None;
        }
        super::parse_color(self.value(key)?).ok()
    }

    pub fn resolution(&self) -> Option<[u32; 2]> {
        super::parse_resolution(self.value(Key::Resolution)?)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;

    use super::*;
    use crate::format::cub::{InnerSpace, Role};

    fn rows_in(text: &str, dialect: Dialect) -> Vec<String> {
        let grid = Map::parse_in(text.into(), &Arc::new(dialect)).grid;
        let symbols_of_row = |y| grid.row(y).iter().map(|&cell| grid.legend().kind(cell).symbol).collect();
        (0..grid.size().y).map(symbols_of_row).collect()
    }

    fn rows(text: &str) -> Vec<String> {
        rows_in(text, Dialect::default())
    }

    #[test]
    fn the_map_runs_from_the_first_row_to_the_last() {
        let text = "Level 1\n \n111\nxxx\nsome words\n \n\nF 1,2,3\n// note\n1n\n \nend";
        assert_eq!(rows(text), ["111", "???", "   ", "1N "]);
    }

    #[test]
    fn a_row_may_start_with_a_letter_that_is_also_a_key() {
        assert_eq!(rows("S ./item.png\nS 101\nD 111"), ["S 101", "D 111"]);
    }

    #[test]
    fn a_last_row_with_a_remark_is_a_row_even_below_a_stray_setting() {
        assert_eq!(rows("111\r\nF 1,2,3\r\n\r\n111 # end"), ["111      ", "111 ?????"]);
    }

    #[test]
    fn spaced_cells_close_up() {
        assert_eq!(rows("1 1 1\n  1 N"), ["111", " 1N"]);
    }

    #[test]
    fn declared_symbols_count_as_cells_in_telling_rows_from_other_lines() {
        let kinds = [('#', Role::Wall), (',', Role::Floor), ('/', Role::Door), ('t', Role::Prop)];
        let text = "# a note\ntests ok\nF 1,0,1\n#####\n#N,/#\n# t #\n#####\n# the end";
        assert_eq!(rows_in(text, Dialect::declaring(&kinds, &[])), ["#####", "#N,/#", "# t #", "#####"]);
    }

    #[test]
    fn a_tab_reaches_to_the_next_stop() {
        let dialect = Dialect { tab_width: NonZeroU8::new(4), ..Dialect::default() };
        assert_eq!(rows_in("\t11\n11\t1", dialect), ["    11", "11  1 "]);
    }

    #[test]
    fn only_spaces_that_do_not_join_the_outside_are_floor() {
        let dialect = Dialect { inner_space: InnerSpace::Floor, ..Dialect::default() };
        assert_eq!(rows_in(" 1111 1\n1 N 1 1\n1111  1\n1111111", dialect)[1..3], ["10N01 1", "1111  1"]);
    }

    #[test]
    fn inner_spaces_can_be_walls() {
        let dialect = Dialect { inner_space: InnerSpace::Wall, ..Dialect::default() };
        assert_eq!(rows_in(" 11111\n1N 0 1\n1111 1", dialect)[1], "1N10 1");
    }

    #[test]
    fn a_repeated_key_adds_paths_only_where_the_dialect_says_so() {
        let text = "NO a.png\nF 1,2,3\nNO b.png\nF 4,5,6\nNO\nNO c.png";
        let map =
            Map::parse_in(text.into(), &Arc::new(Dialect { repeated_keys: true, ..Dialect::default() }));
        assert_eq!(map.settings[0].paths(text), ["a.png", "b.png", "c.png"]);
        let is_used = |(_, kind)| matches!(kind, LineKind::Setting(setting) if map.uses(&setting));
        assert_eq!(Vec::from_iter(map.lines().map(is_used)), [true, true, true, false, false, true]);
        assert_eq!(Map::parse(text.into()).settings[0].paths(text), ["a.png"]);
    }

    #[test]
    fn a_file_that_is_too_large_is_so_in_every_dialect() {
        assert_eq!(
            Map::too_large(Oversize::File).in_dialect(Dialect::plain()).oversize,
            Some(Oversize::File)
        );
    }
}
