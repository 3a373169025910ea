//! Rules about how the rows are laid out in the file.

use glam::IVec2;

use crate::check::problem::{Findings, counted};
use crate::check::rule::ERROR;
use crate::check::{Example, Fix, Problem, Rule};
use crate::cub::{self, Edit, Line, LineKind, Map, Setting};

pub static MAP_NOT_LAST: Rule = Rule {
    name: "map-not-last",
    levels: ERROR,
    summary: "a setting stands within or below the map, or other text below it",
    explanation: "The map is the last thing in the file; only blank lines and comments may follow it. A misplaced \
        setting still counts.",
    fix: Some(
        "Safe: moves a setting above the map. Where the only row above it may be a title, a `#` is offered for that instead.",
    ),
    wrong: Example::File(
        "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 90,80,70\n\n111\n1N1\n111\nC 130,200,230",
    ),
    right: Example::Map("111\n1N1\n111"),
};

pub static BLANK_LINE_IN_MAP: Rule = Rule {
    name: "blank-line-in-map",
    levels: ERROR,
    summary: "an empty line stands between rows",
    explanation: "Engines disagree on whether an empty line ends the map. For a row of void between two parts of a \
        map, put a space on the line.",
    fix: Some("Offered: removes the line."),
    wrong: Example::Map("111\n1N1\n\n111"),
    right: Example::Map("111\n1N1\n111"),
};

pub static TAB_IN_MAP: Rule = Rule {
    name: "tab-in-map",
    levels: ERROR,
    summary: "a tab stands before or between a row's cells",
    explanation: "Each editor shows a tab at its own width, so there is no knowing which cells lie above each \
        other. The walls are checked once the tabs are gone.",
    fix: Some("Offered: turns the tabs into spaces, with a stop every 4 columns."),
    wrong: Example::Map("\t111\n11111N1\n1111111"),
    right: Example::Map("    111\n11111N1\n1111111"),
};

pub static SPACED_CELLS: Rule = Rule {
    name: "spaced-cells",
    levels: ERROR,
    summary: "every row has a space between its cells",
    explanation: "The 2019 edition wrote rows that way. Today a space is void.",
    fix: Some("Safe: closes the cells up."),
    wrong: Example::Map("1 1 1\n1 N 1\n1 1 1"),
    right: Example::Map("111\n1N1\n111"),
};

#[derive(Clone, Copy, PartialEq)]
enum Stray {
    Settings,
    Text,
    Blank,
}

/// Like lines that follow each other, and so are one mistake.
struct Block {
    stray: Stray,
    first: Line,
    last: Line,
    count: usize,
}

pub fn check(map: &Map, found: &mut Findings) {
    let rows = map.rows_span();
    // Moved settings go after the others, or else straight above the map.
    let home = map.last_setting_above_the_map().map_or(rows.start, |line| line.next);

    let mut block: Option<Block> = None;
    for (line, kind) in map.lines().filter(|(line, _)| line.span.start >= rows.start) {
        let stray = match kind {
            LineKind::Setting(_) => Some(Stray::Settings),
            LineKind::Other if line.span.start >= rows.end => Some(Stray::Text),
            LineKind::Blank if line.span.start < rows.end => Some(Stray::Blank),
            LineKind::Blank => continue,
            LineKind::Row | LineKind::Comment | LineKind::Other => None,
        };
        match &mut block {
            Some(block) if Some(block.stray) == stray => (block.last, block.count) = (line, block.count + 1),
            _ => {
                let next = stray.map(|stray| Block { stray, first: line.clone(), last: line, count: 1 });
                if let Some(ended) = std::mem::replace(&mut block, next) {
                    report(map, &ended, home, found);
                }
            }
        }
    }
    if let Some(block) = block {
        report(map, &block, home, found);
    }
    if map.tabbed {
        found.add(&TAB_IN_MAP, || tabs(map));
    }
    if map.spaced {
        found.add(&SPACED_CELLS, || spaced_cells(map));
    }
}

fn report(
    map: &Map,
    &Block { stray, ref first, ref last, count }: &Block,
    home: usize,
    found: &mut Findings,
) {
    let whole = first.span.start..last.next;
    let these = |one: &str, many: &str| if count == 1 { one.into() } else { format!("{count} {many}") };
    let map_start = || map.rows.first().map(|row| row.span.clone());
    match stray {
        Stray::Blank => found.add(&BLANK_LINE_IN_MAP, || {
            let message = format!("{} the map", these("an empty line splits", "empty lines split"));
            let help = "remove it, or put a space on it if you mean a row of void";
            let fix =
                Fix::offered(format!("remove {}", counted(count, "empty line")), vec![Edit::new(whole, "")]);
            Problem::new(first.span.clone(), message, help).fix(fix)
        }),
        Stray::Text => found.add(&MAP_NOT_LAST, || {
            let message = format!("{} the map", these("this text follows", "lines of text follow"));
            let help =
                "remove it, or make it a comment with `#`; a row of the map holds only 0, 1, N, S, E and W";
            Problem::new(first.span.clone(), message, help)
        }),
        Stray::Settings if follows_a_title(map, first) => found.add(&MAP_NOT_LAST, || {
            let title = &map.rows[0];
            let message = "this line is read as the map's first row, so settings stand within the map";
            let help = "if it is a title, start it with `#`; if it is a row, move the settings above it";
            let fix = Fix::offered("make it a comment", vec![Edit::insert(title.span.start, "# ")]);
            Problem::new(title.span.clone(), message, help)
                .related([first.span.clone()], "a setting")
                .fix(fix)
        }),
        Stray::Settings => found.add(&MAP_NOT_LAST, || {
            let place = if first.span.start < map.rows_span().end { "within" } else { "below" };
            let message = format!("{} {place} the map", these("this setting stands", "settings stand"));
            // The first of a key counts, so a second waits until that has moved.
            let earlier = map.rows[0].number..first.number;
            let overtakes = cub::lines(&map.text[whole.clone()]).any(|line| {
                let span = whole.start + line.span.start..whole.start + line.span.end;
                let key = Setting::parse(&map.text, span, 0).map(|setting| setting.key);
                key.and_then(|key| map.setting(key)).is_some_and(|counting| earlier.contains(&counting.line))
            });
            let mut edits = vec![Edit::insert(home, &map.text[whole.clone()]), Edit::new(whole, "")];
            if last.span.end == last.next {
                // The file has no final line end, and keeps none.
                let before = map.text[..first.span.start].strip_suffix(map.line_end());
                edits[0].text += map.line_end();
                edits[1].span.start = before.map_or(first.span.start, str::len);
            }
            let fix =
                Fix::safe(format!("move {} above the map", if count == 1 { "it" } else { "them" }), edits);
            let help = format!("{}, which starts on line {}", fix.title, map.rows[0].number);
            Problem::new(first.span.clone(), message, help)
                .related(map_start(), "the map starts here")
                .fix((!overtakes).then_some(fix))
        }),
    }
}

/// A date or a number at the top can look like a row. But a map's first row has only walls.
fn follows_a_title(map: &Map, line: &Line) -> bool {
    map.rows.get(1).is_some_and(|second| second.number > line.number)
        && map.row_text(0).contains(|c| !matches!(c, '1' | ' ' | '\t'))
}

/// What makes a map with tabs or spaced cells fit to paint, even where `--allow` hides the problem.
pub fn grid_fix(map: &Map) -> Option<Fix> {
    if map.tabbed { tabs(map).fix } else { map.spaced.then(|| spaced_cells(map).fix)? }
}

fn tabs(map: &Map) -> Problem {
    const TAB_STOP: usize = 4;
    let (mut edits, mut cells) = (Vec::new(), Vec::new());
    for (y, line) in map.rows.iter().enumerate() {
        let row = map.row_text(y);
        let Some(x) = row.chars().position(|c| c == '\t') else { continue };
        let (mut expanded, mut column) = (String::new(), 0);
        for c in row.chars() {
            let (c, width) = if c == '\t' { (' ', TAB_STOP - column % TAB_STOP) } else { (c, 1) };
            expanded.extend(std::iter::repeat_n(c, width));
            column += width;
        }
        edits.extend(Edit::between(line.span.start, row, &expanded));
        cells.push(IVec2::new(x as i32, y as i32));
    }
    let others = match cells.len() - 1 {
        0 => String::new(),
        more => format!(", and in {}", counted(more, "more row")),
    };
    let message = format!("a tab stands in this row{others}; its width is unknown");
    let help = "use spaces instead, so that the rows line up; the walls are checked after that";
    let fix = Fix::offered(format!("turn tabs into spaces, {TAB_STOP} columns a tab"), edits);
    Problem::new(map.cell_span(cells[0]), message, help).cells(cells).fix(fix)
}

fn spaced_cells(map: &Map) -> Problem {
    let close_up = |(y, line): (usize, &Line)| {
        let row = map.row_text(y);
        let chars: Vec<char> = row.chars().collect();
        let closed: String =
            chars.chunks(2).map(|pair| *pair.iter().find(|&&c| c != ' ').unwrap_or(&' ')).collect();
        Edit::between(line.span.start, row, &closed)
    };
    let fix = Fix::safe("close the cells up", map.rows.iter().enumerate().flat_map(close_up).collect());
    let message = "the cells have spaces between them, as in the 2019 edition; today a space is void";
    Problem::new(map.rows[0].span.clone(), message, "write each row without them: `1101` for `1 1 0 1`")
        .fix(fix)
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn what_stands_between_rows_opens_no_leak() {
        finds(
            "
            1111
            F 1,2,3
            ^^^^^^^ map-not-last: 2 settings stand within the map
            C 1,2,3
            1N01


            1111
            the end
            ^^^^^^^ map-not-last: this text follows the map"
                .replace("1N01\n\n", "1N01\n\n            ^ blank-line-in-map: 2 empty lines split the map\n")
                .as_str(),
        );
    }

    #[test]
    fn a_title_that_looks_like_a_row_is_not_made_part_of_the_map() {
        assert_eq!(fixed("10-01-01\nF 1,2,3\n111\n1N1\n111"), "# 10-01-01\nF 1,2,3\n111\n1N1\n111");
    }

    #[test]
    fn tabs_and_spaced_cells_are_one_problem_each() {
        finds(
            "111\n1N1\t1\n   ^ tab-in-map: a tab stands in this row, and in 1 more row; its width is unknown\n10\t1",
        );
        assert_eq!(helps("1 1 1\n1 N 1\n1 1 1").len(), 1);
        assert_eq!(fixed("\t111\n11111N1\n1\t111"), "    111\n11111N1\n1   111");
        assert_eq!(fixed("  1 1\n1 1 N 1\n  1 1"), " 11\n11N1\n 11");
    }
}
