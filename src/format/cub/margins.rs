//! Takes away the blank rows and the indent that erasing would leave around a map.

use glam::IVec2;

use super::columns::is_blank;
use super::{Edit, Line, Map};

/// Edits that change no cell, though they may move them all to the left.
pub struct Trim {
    pub edits: Vec<Edit>,
    pub shift: IVec2,
}

impl Map {
    /// The blanks that a paint has newly left in this map. The paint moved the cells of `before` by `shift`.
    ///
    /// Blanks that the user had typed stay, so that a save changes only what was edited.
    pub fn trim_after_erasing(&self, before: &Self, shift: IVec2) -> Trim {
        let rows_lost_above = (-shift.y).max(0) as usize;
        let rows_lost_below = (before.grid.size().y + shift.y - self.grid.size().y).max(0) as usize;
        if self.rows.is_empty() {
            return Trim { edits: self.without_blank_rows_from(before), shift: IVec2::ZERO };
        }
        let indent = if before.indent() == 0 { self.indent() } else { 0 };
        let mut edits = self.without_blank_lines_above(rows_lost_above);
        for y in 0..self.grid.size().y {
            let width_before = usize::try_from(y - shift.y).ok().and_then(|y| before.width_of_row(y));
            let has_lost_its_end = width_before.map(|width| width + shift.x) > self.width_of_row(y as usize);
            edits.extend(self.without_indent(y as usize, indent));
            if has_lost_its_end {
                edits.extend(self.without_trailing_blanks(y as usize));
            }
        }
        edits.extend(self.without_blank_lines_below(rows_lost_below));
        Trim { edits, shift: self.shift_without(indent) }
    }

    /// All of the indent, and the blanks at the end of every row.
    pub fn trim_all(&self) -> Trim {
        let indent = self.indent();
        let mut edits = Vec::new();
        for y in 0..self.rows.len() {
            edits.extend(self.without_indent(y, indent));
            edits.extend(self.without_trailing_blanks(y));
        }
        Trim { edits, shift: self.shift_without(indent) }
    }

    fn shift_without(&self, indent: usize) -> IVec2 {
        IVec2::new(-((indent / self.layout.columns_per_cell) as i32), 0)
    }

    /// The width is in bytes, so it is good only for telling whether a row has become shorter.
    fn width_of_row(&self, y: usize) -> Option<i32> {
        self.rows.get(y)?;
        Some(self.row_text(y).len() as i32)
    }

    /// How many spaces every row with a cell starts with. It is 0 if to remove them would change a tab's width.
    fn indent(&self) -> usize {
        let mut least = None;
        for row in (0..self.rows.len()).map(|y| self.row_text(y)).filter(|row| !row.is_empty()) {
            let spaces = row.len() - row.trim_start_matches(' ').len();
            if spaces == 0 || self.layout.has_wide_tab(row) {
                return 0;
            }
            least = Some(spaces.min(least.unwrap_or(usize::MAX)));
        }
        let spaces = least.unwrap_or(0);
        spaces - spaces % self.layout.columns_per_cell
    }

    /// A row of void is left as it is.
    fn without_indent(&self, y: usize, indent: usize) -> Option<Edit> {
        if indent == 0 || self.row_text(y).is_empty() {
            return None;
        }
        let start = self.rows[y].span.start;
        Some(Edit::new(start..start + indent, ""))
    }

    /// A row of void keeps one blank, since an empty line would be no row.
    fn without_trailing_blanks(&self, y: usize) -> Option<Edit> {
        let span = &self.rows[y].span;
        let end_of_what_stays = span.start + self.row_text(y).len().max(1);
        if end_of_what_stays >= span.end {
            return None;
        }
        Some(Edit::new(end_of_what_stays..span.end, ""))
    }

    fn is_an_erased_row(&self, line: &Line) -> bool {
        !line.span.is_empty() && self.text[line.span.clone()].chars().all(is_blank)
    }

    fn without_blank_lines_above(&self, count: usize) -> Vec<Edit> {
        if count == 0 {
            return Vec::new();
        }
        let lines_above = super::lines(&self.text[..self.rows_span().start]);
        let erased: Vec<Line> = lines_above.filter(|line| self.is_an_erased_row(line)).collect();
        let nearest = &erased[erased.len().saturating_sub(count)..];
        nearest.iter().map(|line| Edit::new(line.span.start..line.next, "")).collect()
    }

    /// Each goes with the line end before it, so that a file that ends without one still does.
    fn without_blank_lines_below(&self, count: usize) -> Vec<Edit> {
        let rows_end = self.rows_span().end;
        let mut edits = Vec::new();
        let mut end_of_the_line_before = rows_end;
        let mut lines = super::lines(&self.text).skip_while(|line| line.span.end <= rows_end);
        while edits.len() < count
            && let Some(line) = lines.next()
        {
            if self.is_an_erased_row(&line) {
                edits.push(Edit::new(end_of_the_line_before..line.span.end, ""));
            }
            end_of_the_line_before = line.span.end;
        }
        edits
    }

    /// Every cell is erased, and the lines that held them are blank.
    fn without_blank_rows_from(&self, before: &Self) -> Vec<Edit> {
        let lines = super::lines(&self.text).filter(|line| line.span.start >= before.rows_span().start);
        let erased = lines.filter(|line| self.is_an_erased_row(line)).take(before.rows.len());
        erased.map(|line| Edit::new(line.span.start..line.next, "")).collect()
    }
}
