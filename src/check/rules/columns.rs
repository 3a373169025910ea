//! Rules about tabs and spaced cells, which hide the column that a cell is in.

use glam::IVec2;

use super::cells_text;
use crate::check::rule::ERROR;
use crate::check::{Example, Findings, Fix, Problem, Rule, counted};
use crate::format::cub::{self, Edit, Map, VOID_SYMBOL};

pub static TAB_IN_MAP: Rule = Rule {
    name: "tab-in-map",
    levels: ERROR,
    summary: "there is a tab before or between a row's cells",
    explanation: "Each editor shows a tab at its own width, so it is unclear which cells are above each other. The \
        walls are checked once the tabs are gone.",
    fix: Some("Offered: turns the tabs into spaces, with a stop every 4 columns."),
    wrong: Example::Map("\t111\n11111N1\n1111111"),
    right: Example::Map("    111\n11111N1\n1111111"),
};

pub static SPACED_CELLS: Rule = Rule {
    name: "spaced-cells",
    levels: ERROR,
    summary: "every row has a space between its cells",
    explanation: "The 2019 edition wrote rows that way. Today a space is void.",
    fix: Some(
        "Safe: removes the spaces. It is only offered if a row such as `W E` would then be read as a setting.",
    ),
    wrong: Example::Map("1 1 1\n1 N 1\n1 1 1"),
    right: Example::Map("111\n1N1\n111"),
};

const TAB_WIDTH: usize = 4;

pub fn check(map: &Map, findings: &mut Findings) {
    if map.tabbed {
        findings.add(&TAB_IN_MAP, || tabs(map));
    }
    if map.spaced {
        findings.add(&SPACED_CELLS, || spaced_cells(map));
    }
}

/// The fix that makes a map with tabs or spaced cells fit to paint, even where `--allow` hides the problem.
pub fn grid_fix(map: &Map) -> Option<Fix> {
    if map.tabbed {
        return tabs(map).fix;
    }
    if map.spaced {
        return spaced_cells(map).fix;
    }
    None
}

fn tabs(map: &Map) -> Problem {
    let mut first_tabs = Vec::new();
    let mut edits = Vec::new();
    for (y, line) in map.rows.iter().enumerate() {
        let cells = cells_text(map, y);
        if let Some(x) = cells.chars().position(|character| character == '\t') {
            first_tabs.push(IVec2::new(x as i32, y as i32));
            edits.extend(Edit::between(line.span.start, cells, &expand_tabs(cells, TAB_WIDTH)));
        }
    }
    let other_rows = match first_tabs.len() - 1 {
        0 => String::new(),
        count => format!(", and in {}", counted(count, "more row")),
    };
    let message = format!("there is a tab in this row{other_rows}; its width is unknown");
    let help = "use spaces instead, so that the rows line up; the walls are checked after that";
    let fix = Fix::offered(format!("turn tabs into spaces, {TAB_WIDTH} columns a tab"), edits);
    Problem::new(map.cell_span(first_tabs[0]), message, help).cells(first_tabs).fix(fix)
}

fn expand_tabs(text: &str, tab_width: usize) -> String {
    let mut expanded = Vec::new();
    for character in text.chars() {
        if character == '\t' {
            let next_stop = (expanded.len() + 1).next_multiple_of(tab_width);
            expanded.resize(next_stop, VOID_SYMBOL);
        } else {
            expanded.push(character);
        }
    }
    String::from_iter(expanded)
}

fn spaced_cells(map: &Map) -> Problem {
    let mut edits = Vec::new();
    for (y, line) in map.rows.iter().enumerate() {
        let cells = cells_text(map, y);
        let closed_up = match map.dialect().tab_width {
            Some(tab_width) => close_up(&expand_tabs(cells, tab_width.get().into())),
            None => close_up(cells),
        };
        edits.extend(Edit::between(line.span.start, cells, &closed_up));
    }
    let message = "the cells have spaces between them, as in the 2019 edition; today a space is void";
    let help = "write each row without them: `1101` for `1 1 0 1`";
    let problem = Problem::new(map.rows[0].span.clone(), message, help);
    if edits.is_empty() {
        return problem;
    }
    let title = "remove the spaces between the cells";
    // Cells that come together can spell a key or start a comment, as `W E` and `/ /` do.
    if !have_the_same_rows(map, &map.with_text(cub::apply(&map.text, &edits))) {
        return problem.fix(Fix::offered(title, edits));
    }
    problem.fix(Fix::safe(title, edits))
}

fn have_the_same_rows(spaced: &Map, closed_up: &Map) -> bool {
    // A remark fills more cells once the cells before it are closed up.
    let cells_of = |map: &Map, y: usize| match map.remark_span(y) {
        Some(_) => None,
        None => Some(String::from_iter(map.row_symbols(y as i32)).trim_end_matches(VOID_SYMBOL).to_owned()),
    };
    spaced.rows.len() == closed_up.rows.len()
        && (0..spaced.rows.len()).all(|y| cells_of(spaced, y) == cells_of(closed_up, y))
}

/// Each pair of characters is one cell, which may stand in either half.
fn close_up(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let cell_of = |pair: &[char]| pair.iter().copied().find(|&half| half != ' ').unwrap_or(VOID_SYMBOL);
    characters.chunks(2).map(cell_of).collect()
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU8;
    use std::sync::Arc;

    use super::super::tests::*;
    use super::*;
    use crate::format::cub::Dialect;

    #[test]
    fn tabs_and_spaced_cells_are_one_problem_each() {
        finds(
            "111\n1N1\t1\n   ^ tab-in-map: there is a tab in this row, and in 1 more row; its width is unknown\n10\t1",
        );
        assert_eq!(helps("1 1 1\n1 N 1\n1 1 1").len(), 1);
        assert_eq!(fixed("\t111\n11111N1\n1\t111"), "    111\n11111N1\n1   111");
        assert_eq!(fixed("  1 1\n1 1 N 1\n  1 1"), " 11\n11N1\n 11");
    }

    #[test]
    fn a_remark_keeps_its_tabs_and_spaces() {
        assert_eq!(fixed("11111111\n\t1N11 # a\tb\n11111111"), "11111111\n    1N11 # a\tb\n11111111");
        assert_eq!(fixed("1 1 1\n1 N 1 # a b\n1 1 1"), "111\n1N1 # a b\n111");
        assert_eq!(rule_names("111\n1N1 # a\tb\n111", ""), ["unknown-cell"]);
    }

    #[test]
    fn closing_up_counts_a_tab_at_its_declared_width() {
        let dialect = Arc::new(Dialect { tab_width: NonZeroU8::new(4), ..Dialect::default() });
        let map = Map::parse_in("1 1 1\n1\t1\n\t1 1".into(), &dialect);
        let fix = grid_fix(&map).unwrap();
        assert!(fix.safe);
        assert_eq!(cub::apply(&map.text, &fix.edits(&map)), "111\n1 1\n  11");
    }

    #[test]
    fn closing_up_is_only_offered_where_a_row_would_be_read_otherwise() {
        for row in ["W E", "/ / 1 1 1", "1 / / 1 1 1"] {
            let map = Map::parse(format!("1 1 1\n{row}\n1 1 1"));
            assert!(!grid_fix(&map).unwrap().safe, "{row}");
        }
    }
}
