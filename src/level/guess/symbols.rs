//! Finds the characters that a map uses as cells but its dialect does not declare.

use std::collections::BTreeSet;

use crate::format::cub::{Legend, LineKind, Map, Role};

/// The unknown symbols of the rows, and of the lines that would be rows if their symbols were known.
pub fn unknown_symbols(map: &Map) -> BTreeSet<char> {
    let mut symbols = symbols_in_rows(map);
    let lines: Vec<(&str, LineKind)> =
        map.lines().map(|(line, kind)| (map.text[line.span].trim(), kind)).collect();
    // A map with only custom walls has no rows yet. Assume that it ends at the end of the file.
    let first_row = map.rows.first().map(|row| row.number - 1);
    let end_of_text = lines.iter().rposition(|(_, kind)| *kind != LineKind::Blank).map_or(0, |last| last + 1);
    let (above, below) = lines.split_at(first_row.unwrap_or(end_of_text));

    let last_row_index = map.rows.last().map_or(0, |row| row.number - 1);
    for (index, (content, kind)) in (above.len()..).zip(below) {
        let is_row = *kind == LineKind::Row || try_read_as_row(content, kind, map, &mut symbols);
        if !is_row && index > last_row_index {
            break;
        }
    }
    for (content, kind) in above.iter().rev() {
        if !try_read_as_row(content, kind, map, &mut symbols) {
            break;
        }
    }
    symbols.retain(|&symbol| Legend::may_declare(symbol));
    symbols
}

fn symbols_in_rows(map: &Map) -> BTreeSet<char> {
    let legend = map.grid.legend();
    let unknown_cells = legend.cells_with_role(Role::Unknown);
    let mut symbols = BTreeSet::new();
    for (y, line) in map.rows.iter().enumerate() {
        if !unknown_cells.contains_any(map.grid.row(y as i32)) {
            continue;
        }
        let end_of_cells = map.remark_span(y).map_or(line.span.end, |remark| remark.start);
        symbols
            .extend(map.text[line.span.start..end_of_cells].chars().filter(|&symbol| !legend.knows(symbol)));
    }
    symbols
}

/// Adds the line's unknown symbols if it looks like a row, as `44444` does, and not like words.
fn try_read_as_row(content: &str, kind: &LineKind, map: &Map, symbols: &mut BTreeSet<char>) -> bool {
    let legend = map.grid.legend();
    let is_cell = |symbol: char| symbols.contains(&symbol) || legend.knows(symbol);
    // A line of `#` is a comment, unless the map has no rows or `#` is already a cell.
    let may_be_row = match kind {
        LineKind::Other => true,
        LineKind::Comment => map.rows.is_empty() || content.starts_with(is_cell),
        LineKind::Blank | LineKind::Setting(_) | LineKind::Row => false,
    };
    if !may_be_row || content.chars().any(|symbol| matches!(symbol, '/' | ',') && !is_cell(symbol)) {
        return false;
    }
    let visible: Vec<char> = content.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let mut cell_like_count = 0;
    for run in visible.chunk_by(|one, other| one == other) {
        // These letters are spawns and doors, but far more often they are part of a word.
        let is_likely_cell = symbols.contains(&run[0]) || is_cell(run[0]) && !run[0].is_lowercase();
        if is_likely_cell || run.len() > 1 || run[0].is_ascii_digit() {
            cell_like_count += run.len();
        }
    }
    // A line with floor between two custom cells is a row, whatever else it contains.
    let is_custom_cell = |symbol: char| symbols.contains(&symbol);
    let is_walled_floor =
        content.starts_with(is_custom_cell) && content.ends_with(is_custom_cell) && content.contains('0');
    if !is_walled_floor && cell_like_count * 3 < visible.len() * 2 {
        return false;
    }
    symbols.extend(visible.into_iter().filter(|&symbol| !legend.knows(symbol)));
    true
}

/// The spawn letters that the map has in lower case, if it also has a capital one.
pub(super) fn lower_case_spawns(map: &Map) -> BTreeSet<char> {
    let spawn_cells = map.grid.legend().cells_with_role(Role::Spawn);
    let mut letters = BTreeSet::new();
    for y in (0..map.rows.len()).filter(|&y| spawn_cells.contains_any(map.grid.row(y as i32))) {
        let is_spawn = |letter: &char| map.grid.legend().kind_of(*letter).role == Role::Spawn;
        let row = &map.rows[y].span;
        let end_of_cells = map.remark_span(y).map_or(row.end, |remark| remark.start);
        letters.extend(map.text[row.start..end_of_cells].chars().filter(is_spawn));
    }
    if !letters.iter().any(char::is_ascii_uppercase) {
        return BTreeSet::new();
    }
    letters.retain(char::is_ascii_lowercase);
    letters
}
