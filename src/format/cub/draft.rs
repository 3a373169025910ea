//! The new text of the rows that a paint touches, and the edits that write it.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::IVec2;

use super::columns::is_blank;
use super::remark::remark_start;
use super::{Edit, Map, Oversize, Refusal, Run, VOID_SYMBOL};

/// A new row of void keeps one space, so that it is not a blank line.
const NEW_ROW: &str = " ";

/// Rows are numbered as in the old grid, so new ones at the top have a negative `y`.
pub(super) struct Draft<'a> {
    map: &'a Map,
    /// How many cells are added at the left of every row.
    added_at_left: usize,
    /// The old rows and the new ones.
    all_rows: Range<i32>,
    /// The whole new text of each row that needs more than spaces at its left.
    rewritten_rows: BTreeMap<i32, String>,
    /// For each of those rows, the column from which on every character was painted.
    painted_from: BTreeMap<i32, usize>,
    /// Erasing can join inner spaces to the outside, so that they become void.
    erases: bool,
    /// The cells that end up erased. They are listed only in dialects where a space can be floor or wall.
    erased_cells: Vec<IVec2>,
}

impl<'a> Draft<'a> {
    /// Later runs paint over earlier ones.
    pub fn new(map: &'a Map, runs: &[Run]) -> Result<Self, Refusal> {
        if !map.can_be_painted() {
            return Err(Refusal::NotAGrid);
        }
        let (corner, end) = bounds_after(map, runs);
        Oversize::check((end.x - corner.x) as usize, (end.y - corner.y) as usize)?;
        let mut draft = Self {
            map,
            added_at_left: -corner.x as usize,
            all_rows: corner.y..end.y,
            rewritten_rows: BTreeMap::new(),
            painted_from: BTreeMap::new(),
            erases: runs.iter().any(|run| run.symbol == VOID_SYMBOL),
            erased_cells: Vec::new(),
        };

        let mut runs_by_row: Vec<&Run> =
            runs.iter().filter(|run| draft.all_rows.contains(&run.start.y)).collect();
        runs_by_row.sort_by_key(|run| run.start.y);
        for runs_of_row in runs_by_row.chunk_by(|one, other| one.start.y == other.start.y) {
            draft.rewrite_row(runs_of_row[0].start.y, runs_of_row)?;
        }
        if draft.added_at_left > 0 {
            // A tab would swallow the spaces that are put before it.
            for y in 0..map.grid.size().y {
                if !draft.rewritten_rows.contains_key(&y) && map.layout.has_wide_tab(map.row_text(y as usize))
                {
                    draft.rewrite_row(y, &[])?;
                }
            }
        }
        Ok(draft)
    }

    /// How far the old cells move, if no row of void drops out at the top.
    pub fn shift(&self) -> IVec2 {
        IVec2::new(self.added_at_left as i32, -self.all_rows.start)
    }

    /// The rows from the first to the last that has a cell. Those of void around them drop out of the map.
    pub fn filled_rows(&self) -> Range<i32> {
        let is_filled = |y: &i32| !self.row(*y).chars().all(is_blank);
        let Some(first) = self.all_rows.clone().find(is_filled) else { return 0..0 };
        let last = self.all_rows.clone().rfind(is_filled).unwrap_or(first);
        first..last + 1
    }

    pub fn erased_cells(&self) -> &[IVec2] {
        &self.erased_cells
    }

    fn added_columns(&self) -> usize {
        self.added_at_left * self.map.layout.columns_per_cell
    }

    fn old_row(&self, y: i32) -> &'a str {
        let line = usize::try_from(y).ok().and_then(|y| self.map.rows.get(y));
        line.map_or(NEW_ROW, |line| &self.map.text[line.span.clone()])
    }

    fn row(&self, y: i32) -> &str {
        match self.rewritten_rows.get(&y) {
            Some(row) => row,
            None => self.old_row(y),
        }
    }

    fn rewrite_row(&mut self, y: i32, runs: &[&Run]) -> Result<(), Refusal> {
        let mut columns = vec![' '; self.added_columns()];
        columns.extend(self.map.layout.expand_tabs(self.old_row(y)).chars());
        let painted_symbols = self.painted_symbols(runs);
        let is_kept = |&column: &usize| {
            let new_x = column / self.map.layout.columns_per_cell;
            columns[column] != ' ' && painted_symbols.get(new_x).is_none_or(Option::is_none)
        };
        self.painted_from.insert(y, (0..columns.len()).rfind(is_kept).map_or(0, |column| column + 1));
        for (new_x, symbol) in painted_symbols.into_iter().enumerate() {
            let Some(symbol) = symbol else { continue };
            let at = IVec2::new(new_x as i32 - self.added_at_left as i32, y);
            if let Some(filling) = self.map.dialect.inner_space.symbol() {
                if symbol == VOID_SYMBOL {
                    self.erased_cells.push(at);
                }
                let is_unchanged = self.map.grid.get(at) == self.map.grid.legend().cell_of(symbol);
                if symbol == filling && is_unchanged && !self.erases {
                    continue;
                }
            }
            self.write_symbol(&mut columns, new_x, symbol)?;
        }
        let is_new_row = !(0..self.map.grid.size().y).contains(&y);
        if is_new_row {
            let last_cell = columns.iter().rposition(|&symbol| symbol != ' ').unwrap_or(0);
            columns.truncate(last_cell + 1);
        }
        let row = self.with_tabs_restored(&columns, self.old_row(y));
        self.rewritten_rows.insert(y, row);
        Ok(())
    }

    /// What each cell of a row is painted with in the end, counted from the new left edge.
    fn painted_symbols(&self, runs: &[&Run]) -> Vec<Option<char>> {
        let new_x = |x: i32| (x + self.added_at_left as i32).max(0) as usize;
        let mut symbols = vec![None; new_x(self.map.grid.size().x)];
        for run in runs {
            let end = new_x(run.start.x + run.length);
            if run.symbol != VOID_SYMBOL && symbols.len() < end {
                symbols.resize(end, None);
            }
            let end = end.min(symbols.len());
            let start = new_x(run.start.x).min(end);
            symbols[start..end].fill(Some(run.symbol));
        }
        symbols
    }

    fn write_symbol(&self, columns: &mut Vec<char>, new_x: usize, symbol: char) -> Result<(), Refusal> {
        let column = if self.map.layout.is_spaced() { column_of_spaced_cell(columns, new_x) } else { new_x };
        let old_symbol = columns.get(column).copied().unwrap_or(VOID_SYMBOL);
        // A cell that ends up as it was keeps its spelling.
        if self.map.grid.legend().are_alike(symbol, old_symbol) {
            return Ok(());
        }
        if self.map.layout.is_spaced() && is_taken(columns, column + 1) {
            return Err(Refusal::UnevenSpacing);
        }
        if columns.len() <= column {
            columns.resize(column + 1, ' ');
        }
        columns[column] = symbol;
        Ok(())
    }

    /// Puts back each tab of the old row whose columns are still blank, if it can reach a stop within them.
    fn with_tabs_restored(&self, columns: &[char], old_row: &str) -> String {
        let layout = self.map.layout;
        // A tab of unknown width may only follow the last cell.
        let first_column_for_tabs = match self.map.dialect.tab_width {
            Some(_) => 0,
            None => columns.iter().rposition(|&symbol| symbol != ' ').unwrap_or(0),
        };
        let mut row = String::with_capacity(columns.len());
        let mut written_up_to = 0;
        for (character, old_columns) in layout.characters(old_row) {
            if character != '\t' {
                continue;
            }
            let start = old_columns.start + self.added_columns();
            let end = old_columns.end + self.added_columns();
            let is_still_blank = columns[start..end].iter().all(|&symbol| symbol == ' ');
            let stop = layout.next_tab_stop(start);
            if is_still_blank && stop <= end && start >= first_column_for_tabs {
                row.extend(&columns[written_up_to..start]);
                row.push('\t');
                written_up_to = stop;
            }
        }
        row.extend(&columns[written_up_to..]);
        row
    }

    /// Whether cells would become a part of a remark, or a part of a remark would become cells.
    ///
    /// A whole remark may be painted, as when it is pasted with its row.
    pub fn changes_a_remark(&self) -> bool {
        for y in self.all_rows.clone() {
            let old_row = self.old_row(y);
            let is_changed = match self.rewritten_rows.get(&y) {
                Some(new_row) => {
                    !self.paints_whole_remark(y, new_row) && self.remark_differs(old_row, new_row)
                }
                None => self.indent_makes_a_remark(old_row),
            };
            if is_changed {
                return true;
            }
        }
        false
    }

    fn paints_whole_remark(&self, y: i32, new_row: &str) -> bool {
        let legend = self.map.grid.legend();
        let start_column = |row: &str| {
            let start = remark_start(row.trim_end_matches(is_blank), legend)?;
            Some(self.map.layout.column_count(&row[..start]))
        };
        let Some(new_start) = start_column(new_row) else { return false };
        let old_start = start_column(self.old_row(y)).map(|start| start + self.added_columns());
        self.painted_from[&y] <= old_start.unwrap_or(usize::MAX).min(new_start)
    }

    fn indent_makes_a_remark(&self, old_row: &str) -> bool {
        let is_at_risk = self.added_at_left > 0 && old_row.starts_with(['#', '/']);
        is_at_risk && self.remark_differs(old_row, &format!(" {old_row}"))
    }

    fn remark_differs(&self, old_row: &str, new_row: &str) -> bool {
        let legend = self.map.grid.legend();
        let layout = self.map.layout;
        let old_row = old_row.trim_end_matches(is_blank);
        let new_row = new_row.trim_end_matches(is_blank);
        match (remark_start(old_row, legend), remark_start(new_row, legend)) {
            (None, None) => false,
            (None, Some(_)) => true,
            (Some(old_start), Some(new_start)) => old_row[old_start..] != new_row[new_start..],
            (Some(old_start), None) => {
                let end_of_cells = self.added_columns() + layout.column_count(&old_row[..old_start]);
                layout.column_count(new_row) > end_of_cells
            }
        }
    }

    /// Unless cells are added at the left, this costs only the rows that were painted.
    pub fn edits(&self) -> Vec<Edit> {
        if self.map.rows.is_empty() {
            return self.edits_for_first_rows();
        }
        let rows_span = self.map.rows_span();
        let old_height = self.map.grid.size().y;
        let mut edits = Vec::new();
        if self.all_rows.start < 0 {
            edits.push(Edit::insert(rows_span.start, self.whole_lines(self.all_rows.start..0)));
        }
        if self.added_at_left > 0 {
            for y in 0..old_height {
                self.push_edits_of_row(y, &mut edits);
            }
        } else {
            for (&y, _) in self.rewritten_rows.range(0..old_height) {
                self.push_edits_of_row(y, &mut edits);
            }
        }
        if self.all_rows.end > old_height {
            let below = (old_height..self.all_rows.end).flat_map(|y| [self.map.line_end(), self.row(y)]);
            edits.push(Edit::insert(rows_span.end, String::from_iter(below)));
        }
        edits
    }

    fn push_edits_of_row(&self, y: i32, edits: &mut Vec<Edit>) {
        let row_start = self.map.rows[y as usize].span.start;
        let old_row = self.old_row(y);
        let Some(new_row) = self.rewritten_rows.get(&y) else {
            edits.push(Edit::insert(row_start, " ".repeat(self.added_columns())));
            return;
        };
        // The added columns come before any tab, so each of them is one character.
        let added_length = new_row.chars().take(self.added_columns()).map(char::len_utf8).sum();
        let (added, rest) = new_row.split_at(added_length);
        if !added.is_empty() {
            edits.push(Edit::insert(row_start, added));
        }
        edits.extend(Edit::between(row_start, old_row, rest));
    }

    /// A file with no map gains one at its end, after an empty line.
    fn edits_for_first_rows(&self) -> Vec<Edit> {
        if self.all_rows.is_empty() {
            return Vec::new();
        }
        let text = &self.map.text;
        let mut addition = String::new();
        if let Some(last_line) = super::lines(text).last() {
            if !last_line.has_line_end() {
                addition += self.map.line_end();
            }
            if !text[last_line.span].trim().is_empty() {
                addition += self.map.line_end();
            }
        }
        addition += &self.whole_lines(self.all_rows.clone());
        vec![Edit::insert(text.len(), addition)]
    }

    fn whole_lines(&self, rows: Range<i32>) -> String {
        rows.flat_map(|y| [self.row(y), self.map.line_end()]).collect()
    }
}

/// The top left corner and the far corner of what holds both the old grid and every cell that is painted.
fn bounds_after(map: &Map, runs: &[Run]) -> (IVec2, IVec2) {
    let mut solid_runs = runs.iter().filter(|run| run.symbol != VOID_SYMBOL).peekable();
    let mut corner = IVec2::ZERO;
    if map.rows.is_empty()
        && let Some(first_run) = solid_runs.peek()
    {
        corner.y = first_run.start.y;
    }
    let mut end = corner + map.grid.size();
    for run in solid_runs {
        corner = corner.min(run.start);
        end = end.max(run.start + IVec2::new(run.length, 1));
    }
    (corner, end)
}

/// A spaced cell has two columns. It stands in the second if it does so already, or if the first touches a cell.
fn column_of_spaced_cell(columns: &[char], x: usize) -> usize {
    let first = 2 * x;
    let first_touches_a_cell = first > 0 && is_taken(columns, first - 1);
    if is_taken(columns, first + 1) || first_touches_a_cell { first + 1 } else { first }
}

fn is_taken(columns: &[char], column: usize) -> bool {
    columns.get(column).is_some_and(|&symbol| symbol != ' ')
}
