//! What each line of a file is.

use super::remark::without_remark;
use super::{Dialect, Legend, Line, Setting};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Between rows only an empty line is blank. A line of spaces is a row of void there.
    Blank,
    Comment,
    Setting(Setting),
    Row,
    Other,
}

impl LineKind {
    /// Classifies a line with no rows on one side of it. If it is a row, the map starts or ends there.
    pub(super) fn outside_the_map(text: &str, line: &Line, dialect: &Dialect) -> Self {
        let content = text[line.span.clone()].trim();
        if content.is_empty() {
            return Self::Blank;
        }
        if let Some(setting) = Setting::parse_in(text, line.span.clone(), line.number, dialect) {
            return Self::Setting(setting);
        }
        if starts_like_comment(content) && !dialect.legend.knows_all(content) {
            return Self::Comment;
        }
        // On its own, a line such as `101 Dalmatians` is a title.
        let is_row = looks_like_row(content, &dialect.legend)
            || is_row_with_remark(content, &dialect.legend) && has_row_beside(text, line, dialect);
        if is_row { Self::Row } else { Self::Other }
    }

    /// Classifies a line from the map's first row to its last, where a doubtful line counts as a row.
    pub(super) fn within_the_map(text: &str, line: &Line, dialect: &Dialect) -> Self {
        if line.span.is_empty() {
            return Self::Blank;
        }
        if let Some(setting) = Setting::parse_in(text, line.span.clone(), line.number, dialect) {
            return Self::Setting(setting);
        }
        let content = text[line.span.clone()].trim();
        let otherwise = if starts_like_comment(content) {
            Self::Comment
        } else if is_prose(content, &dialect.legend) && !is_row_with_remark(content, &dialect.legend) {
            Self::Other
        } else {
            return Self::Row;
        };
        // Here `#0001` is a row with an unknown cell.
        if looks_like_row(content, &dialect.legend) { Self::Row } else { otherwise }
    }
}

pub(super) fn starts_like_comment(content: &str) -> bool {
    content.starts_with('#') || content.starts_with("//")
}

fn is_row_with_remark(content: &str, legend: &Legend) -> bool {
    const MIN_CELLS: usize = 3;
    if content.len() <= MIN_CELLS {
        return false;
    }
    let cells = without_remark(content, legend);
    (MIN_CELLS..content.len()).contains(&cells.len()) && looks_like_row(cells, legend)
}

fn has_row_beside(text: &str, line: &Line, dialect: &Dialect) -> bool {
    let is_setting = |content: &str| Setting::parse_in(content, 0..content.len(), 0, dialect).is_some();
    // A fix moves settings and blank lines out from between the rows, and must not change which lines are rows.
    let above = lines_backwards(&text[..line.span.start])
        .find(|content| !content.trim().is_empty() && !is_setting(content));
    let below = text[line.next..].split(['\n', '\r']).next().filter(|content| !is_setting(content));
    let mut neighbours = above.into_iter().chain(below).map(str::trim);
    neighbours.any(|content| {
        looks_like_row(content, &dialect.legend) || is_row_with_remark(content, &dialect.legend)
    })
}

/// The lines of a text that ends with a line end, from the last to the first.
fn lines_backwards(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let before_the_end = text.strip_suffix("\r\n").or_else(|| text.strip_suffix(['\n', '\r']))?;
        let start = before_the_end.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        text = &before_the_end[..start];
        Some(before_the_end[start..].trim_start_matches(super::BOM))
    })
}

/// Whether the line is words, or a setting with an unknown key.
///
/// If such a line were taken for a row, its letters would be spawns and its spaces holes.
fn is_prose(content: &str, legend: &Legend) -> bool {
    let Some(first) = content.chars().next() else { return false };
    if !first.is_alphabetic() {
        return false;
    }
    if has_path_or_color(content, legend) {
        return true;
    }
    !content.contains(['0', '1']) && content.chars().any(|symbol| symbol != first && !legend.knows(symbol))
}

/// Whether the line has a slash or a comma that is not a cell.
fn has_path_or_color(content: &str, legend: &Legend) -> bool {
    let mut marks = memchr::memchr2_iter(b'/', b',', content.as_bytes());
    marks.any(|offset| !legend.knows(char::from(content.as_bytes()[offset])))
}

fn looks_like_row(content: &str, legend: &Legend) -> bool {
    if has_path_or_color(content, legend) {
        return false;
    }
    let visible_count = content.chars().count() - count_either(content, b' ', b'\t');
    let wall_and_floor_count = count_either(content, b'0', b'1');
    if wall_and_floor_count * 2 > visible_count {
        return true;
    }
    let starts_like_row = content.starts_with(|first: char| first.is_ascii_digit() || legend.declares(first));
    if starts_like_row && legend.knows_all(content) {
        return true;
    }
    // A title can be mostly letters that are declared as cells, so those count only beside a wall or floor.
    let declared_count = content.chars().filter(|&symbol| legend.declares(symbol)).count();
    wall_and_floor_count > 0 && (wall_and_floor_count + declared_count) * 2 > visible_count
}

fn count_either(content: &str, one: u8, other: u8) -> usize {
    [one, other].into_iter().map(|byte| memchr::memchr_iter(byte, content.as_bytes()).count()).sum()
}
