//! Rules about the characters of the map.

use glam::IVec2;

use super::cells_text;
use crate::check::rule::ERROR;
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Fix, Problem, Rule};
use crate::format::cub::{Edit, FLOOR_SYMBOL, Legend, LineKind, Map, Role, Span, VOID_SYMBOL, WALL_SYMBOL};

pub static UNKNOWN_CELL: Rule = Rule {
    name: "unknown-cell",
    levels: ERROR,
    summary: "a row has a character that is not a cell",
    explanation: "The cells are `1` for a wall, `0` for floor, a space for void, `N`, `S`, `E` or `W` for \
        the spawn, `2` for an item and `D` for a door. An unknown cell counts as a wall, so it causes no \
        `leak`. Comments are not allowed in or between rows. Text after a row that may be a comment is one error, \
        and no fix changes it.",
    fix: Some(
        "Offered: for a look-alike such as `O`, `l` or a no-break space, writes the cell that it looks like.",
    ),
    wrong: Example::Map("1111\n1NO1\n1111"),
    right: Example::Map("1111\n1N01\n1111"),
};

pub static NO_SPAWN: Rule = Rule {
    name: "no-spawn",
    levels: ERROR,
    summary: "the map does not say where the player starts",
    explanation: "One floor cell is `N`, `S`, `E` or `W`: the player starts there, and looks that way.",
    fix: None,
    wrong: Example::Map("1111\n1001\n1111"),
    right: Example::Map("1111\n1E01\n1111"),
};

pub static MULTIPLE_SPAWNS: Rule = Rule {
    name: "multiple-spawns",
    levels: ERROR,
    summary: "the map has more than one spawn",
    explanation: "There is one player. In the editor, and with `--allow`, the first spawn counts.",
    fix: None,
    wrong: Example::Map("1111\n1EW1\n1111"),
    right: Example::Map("1111\n1E01\n1111"),
};

const MAX_MARKED_SPAWNS: usize = 100;

pub fn check(map: &Map, findings: &mut Findings) {
    check_unknown_cells(map, findings);
    check_lines_between_rows(map, findings);
    check_spawns(map, findings);
}

/// Unknown cells that stand side by side are one problem.
fn check_unknown_cells(map: &Map, findings: &mut Findings) {
    let mut cells = map.grid.find_role(Role::Unknown).peekable();
    let mut row: Option<RowFacts> = None;
    while let Some(first) = cells.next() {
        let mut last = first;
        while let Some(next) = cells.next_if_eq(&(last + IVec2::X)) {
            last = next;
        }
        findings.add(&UNKNOWN_CELL, || {
            row.take_if(|row| row.y != first.y);
            unknown_cells(map, first, last, row.get_or_insert_with(|| RowFacts::new(map, first.y)))
        });
    }
}

/// What is worked out once for a row, however many problems it has.
struct RowFacts {
    y: i32,
    remark: Option<Span>,
    /// Among other unknown cells or several spawns, a look-alike may be a letter of a word.
    may_fix_look_alikes: bool,
}

impl RowFacts {
    fn new(map: &Map, y: i32) -> Self {
        let legend = map.grid.legend();
        let cells = cells_text(map, y as usize);
        let spawn_count = cells.chars().filter(|&symbol| legend.kind_of(symbol).role == Role::Spawn).count();
        let may_fix_look_alikes = spawn_count <= 1 && meant_text(legend, cells).is_some();
        Self { y, remark: map.remark_span(y as usize), may_fix_look_alikes }
    }
}

fn check_lines_between_rows(map: &Map, findings: &mut Findings) {
    let rows = map.rows_span();
    for (line, kind) in map.lines() {
        if !rows.contains(&line.span.start) {
            continue;
        }
        if kind == LineKind::Comment {
            let message = "comments are not allowed between rows";
            let help = "move it above or below the map; a wall is `1`, not `#`";
            findings.add(&UNKNOWN_CELL, || Problem::new(line.span, message, help));
        } else if kind == LineKind::Other {
            let message = "unexpected text between rows";
            let help = "remove it, or move it out of the map";
            findings.add(&UNKNOWN_CELL, || Problem::new(line.span, message, help));
        }
    }
}

fn check_spawns(map: &Map, findings: &mut Findings) {
    let Some(first_row) = map.rows.first() else {
        return;
    };
    let spawns: Vec<IVec2> = map.grid.spawns().take(MAX_MARKED_SPAWNS).collect();
    match spawns[..] {
        [] => findings.add(&NO_SPAWN, || no_spawn(first_row.span.clone())),
        [_] => {}
        [first, second, ref others @ ..] => {
            findings.add(&MULTIPLE_SPAWNS, || multiple_spawns(map, first, second, others));
        }
    }
}

fn no_spawn(first_row: Span) -> Problem {
    let message = "the map has no spawn, so the player has nowhere to start";
    let help =
        "change one floor cell to `N`, `S`, `E` or `W`, the direction that the player faces at the start";
    Problem::new(first_row, message, help)
}

fn multiple_spawns(map: &Map, first: IVec2, second: IVec2, others: &[IVec2]) -> Problem {
    let mut message = format!("the map has {} spawns", map.grid.spawns().count());
    if let Some(text_position) = map.text_position(first) {
        message += &format!("; the first is at {text_position}");
    }
    Problem::new(map.cell_span(second), message, "keep one of them, and change the others to `0`")
        .related([map.cell_span(first)], "the first spawn")
        .related(others.iter().map(|&at| map.cell_span(at)), "another spawn")
        .cells([second, first].iter().chain(others).copied())
}

fn unknown_cells(map: &Map, first: IVec2, last: IVec2, row: &RowFacts) -> Problem {
    let mut span = map.cell_span(first).start..map.cell_span(last).end;
    let cells = (first.x..=last.x).map(|x| first.with_x(x));
    if let Some(remark) = row.remark.as_ref().filter(|remark| remark.start < span.end) {
        span.end = remark.end;
        return describe_remark(map, span).cells(cells);
    }
    let fix = if row.may_fix_look_alikes { look_alike_fix(map, span.clone()) } else { None };
    let help = match &fix {
        Some(fix) => &fix.title,
        None => {
            "use `1` for wall, `0` for floor, `N` `S` `E` `W` for the spawn, `2` for an item or `D` for a door"
        }
    };
    Problem::new(span.clone(), describe_unknown_text(&map.text[span]), help).cells(cells).fix(fix)
}

fn describe_remark(map: &Map, span: Span) -> Problem {
    let text = &map.text[span.clone()];
    if text.starts_with("# ") || text.starts_with("//") {
        return Problem::new(
            span,
            "a comment cannot follow a row",
            "move it to its own line, above or below the map",
        );
    }
    let message = format!("cannot tell whether {} is cells or a comment", quoted(text));
    let help = "if it is a comment, move it above or below the map and start it with `#`; a wall is `1`";
    Problem::new(span, message, help)
}

fn describe_unknown_text(text: &str) -> String {
    let character = text.chars().next().unwrap_or_default();
    let is_one_character_repeated = text.chars().all(|other| other == character);
    if is_one_character_repeated && let Some(look_alike) = LookAlike::of(character) {
        return format!("unknown cell {}, which is {}", quoted(text), look_alike.description);
    }
    if is_one_character_repeated && !character.is_ascii_graphic() {
        return format!("unknown cell {} (U+{:04X})", quoted(text), u32::from(character));
    }
    format!("unknown cell {}", quoted(text))
}

/// Returns a fix only if every unknown character is a look-alike.
fn look_alike_fix(map: &Map, span: Span) -> Option<Fix> {
    let meant = meant_text(map.grid.legend(), &map.text[span.clone()])?;
    let title = if meant.is_empty() {
        "remove it".into()
    } else if meant.trim().is_empty() {
        "write a plain space".into()
    } else {
        format!("write {}", quoted(&meant))
    };
    Some(Fix::offered(title, vec![Edit::new(span, meant)]))
}

fn meant_text(legend: &Legend, text: &str) -> Option<String> {
    let mut meant = String::new();
    for character in text.chars() {
        if legend.knows(character) {
            meant.push(character);
        } else if let Some(symbol) = LookAlike::of(character)?.meant_symbol {
            meant.push(symbol);
        }
    }
    Some(meant)
}

/// A character that is not a cell, but is easily taken for one.
struct LookAlike {
    /// `None` for an invisible character, which should be removed.
    meant_symbol: Option<char>,
    description: &'static str,
}

impl LookAlike {
    fn of(character: char) -> Option<Self> {
        let like = |symbol, description| Some(Self { meant_symbol: Some(symbol), description });
        match character {
            'O' | 'o' => like(FLOOR_SYMBOL, "the letter O"),
            'Ο' | 'ο' | 'О' | 'о' => like(FLOOR_SYMBOL, "a Greek or Cyrillic O"),
            'l' => like(WALL_SYMBOL, "the letter L"),
            'I' => like(WALL_SYMBOL, "the letter I"),
            '|' => like(WALL_SYMBOL, "a bar"),
            '０' => like(FLOOR_SYMBOL, "a full-width digit"),
            '１' => like(WALL_SYMBOL, "a full-width digit"),
            '\u{a0}' | '\u{202f}' => like(VOID_SYMBOL, "a no-break space"),
            '\u{2000}'..='\u{200a}' | '\u{3000}' => like(VOID_SYMBOL, "a typographic space"),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                Some(Self { meant_symbol: None, description: "an invisible character" })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn an_unknown_cell_is_named_and_closes_the_map() {
        finds(
            "
            1XX11
             ^^ unknown-cell: unknown cell `XX`
            1N0O1
               ^ unknown-cell: unknown cell `O`, which is the letter O
            11111",
        );
    }

    #[test]
    fn words_in_the_map_are_one_mistake_whatever_their_letters() {
        finds(
            "
            11111111111
            1N000000001  # west end
                         ^^^^^^^^^^ unknown-cell: a comment cannot follow a row
            SKY sky.png
            ^^^^^^^^^^^ unknown-cell: unexpected text between rows
            11111111111",
        );
    }

    #[test]
    fn a_second_spawn_is_one_problem_even_in_a_room_of_its_own() {
        finds(
            "
            11111
            1N1S1
               ^ multiple-spawns: the map has 2 spawns; the first is at 9:2
            11111",
        );
    }

    #[test]
    fn a_look_alike_has_a_fix() {
        assert_eq!(fixed("\u{a0}111\n11Nl\n1111"), " 111\n11Nl\n1111");
        assert_eq!(fixed("1111\n1NOl\n1111"), "1111\n1N01\n1111");
    }
}
