//! Rules about the characters of the map.

use glam::IVec2;

use crate::check::problem::{Findings, quoted};
use crate::check::rule::ERROR;
use crate::check::{Example, Fix, Problem, Rule};
use crate::cub::{Edit, LineKind, Map, Role};

pub static UNKNOWN_CELL: Rule = Rule {
    name: "unknown-cell",
    levels: ERROR,
    summary: "a row holds a character that is no cell",
    explanation: "The cells are `1` wall, `0` floor, a space for void, `N` `S` `E` `W` the spawn, `2` an item and \
        `D` a door. Any other closes the map as a wall does. A comment cannot stand in or between rows.",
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

pub fn check(map: &Map, found: &mut Findings) {
    let mut unknown = map.grid.find_role(Role::Unknown).peekable();
    while let Some(first) = unknown.next() {
        let mut last = first;
        let joins = |last: IVec2, next: &IVec2| *next == last + IVec2::X;
        while let Some(next) = unknown.next_if(|next| joins(last, next)) {
            last = next;
        }
        found.add(&UNKNOWN_CELL, || unknown_cells(map, first, last));
    }
    let rows = map.rows_span();
    for (line, kind) in map.lines().filter(|(line, _)| rows.contains(&line.span.start)) {
        let (message, help) = match kind {
            LineKind::Comment => (
                "a comment cannot stand between rows",
                "move it above or below the map; a wall is `1`, not `#`",
            ),
            LineKind::Other => (
                "this line stands between rows, and is not made of cells",
                "remove it, or move it out of the map",
            ),
            _ => continue,
        };
        found.add(&UNKNOWN_CELL, || Problem::new(line.span, message, help));
    }

    let spawns: Vec<IVec2> = map.grid.spawns().take(100).collect();
    match (map.rows.first(), &spawns[..]) {
        (Some(first_row), []) => found.add(&NO_SPAWN, || {
            let help =
                "change one floor cell to `N`, `S`, `E` or `W`, the way that the player looks at first";
            Problem::new(
                first_row.span.clone(),
                "the map has no spawn, so the player has nowhere to start",
                help,
            )
        }),
        (_, &[first, second, ref others @ ..]) => found.add(&MULTIPLE_SPAWNS, || {
            let place =
                map.place(first).map(|place| format!("; the first is at {place}")).unwrap_or_default();
            let message = format!("the map has {} spawns{place}", map.grid.spawns().count());
            Problem::new(map.cell_span(second), message, "keep one of them, and make each other one `0`")
                .related([map.cell_span(first)], "the first spawn")
                .related(others.iter().map(|&at| map.cell_span(at)), "another spawn")
                .cells([second, first].iter().chain(others).copied())
        }),
        _ => {}
    }
}

fn unknown_cells(map: &Map, first: IVec2, last: IVec2) -> Problem {
    let span = map.cell_span(first).start..map.cell_span(last).end;
    let text = &map.text[span.clone()];
    let meant = |c: char| match map.grid.legend().kind_of(c).role {
        Role::Unknown => look_alike(c).map(|(cell, _)| cell.to_owned()),
        _ => Some(c.to_string()),
    };
    let meant: Option<String> = text.chars().map(meant).collect();
    let character = text.chars().next().unwrap_or_default();
    let is_one_kind = text.chars().all(|c| c == character);
    let message = match look_alike(character) {
        Some((_, name)) if is_one_kind => format!("{} is {name}, which is no cell", quoted(text)),
        _ if is_one_kind && !character.is_ascii_graphic() => {
            format!("{} (U+{:04X}) is no cell", quoted(text), u32::from(character))
        }
        _ => format!("{} is no cell", quoted(text)),
    };
    let fix = meant.map(|meant| {
        let title = match meant.trim() {
            _ if meant.is_empty() => "remove it".into(),
            "" => "write a plain space".into(),
            _ => format!("write {}", quoted(&meant)),
        };
        Fix::offered(title, vec![Edit::new(span.clone(), meant)])
    });
    let help = match &fix {
        Some(fix) => &fix.title,
        None if text.starts_with('#') || text.starts_with("//") => {
            "a wall is `1`; a comment takes a line of its own, above or below the map"
        }
        None => {
            "use `1` for wall, `0` for floor, `N` `S` `E` `W` for the spawn, `2` for an item or `D` for a door"
        }
    };
    Problem::new(span, message, help).cells((first.x..=last.x).map(|x| first.with_x(x))).fix(fix)
}

/// The cell that a character looks like, and what the character is.
fn look_alike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        'O' | 'o' => ("0", "the letter O"),
        'Ο' | 'ο' | 'О' | 'о' => ("0", "a Greek or Cyrillic O"),
        'l' => ("1", "the letter L"),
        'I' => ("1", "the letter I"),
        '|' => ("1", "a bar"),
        '０' => ("0", "a full-width digit"),
        '１' => ("1", "a full-width digit"),
        '\u{a0}' | '\u{202f}' => (" ", "a no-break space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => (" ", "a typographic space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("", "an invisible character"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn an_unknown_cell_is_named_and_closes_the_map() {
        finds(
            "
            1XX11
             ^^ unknown-cell: `XX` is no cell
            1N0O1
               ^ unknown-cell: `O` is the letter O, which is no cell
            11111",
        );
    }

    #[test]
    fn words_in_the_map_are_one_mistake_whatever_their_letters() {
        finds(
            "
            11111111111
            1N000000001  # west end
                         ^^^^^^^^^^ unknown-cell: `# west end` is no cell
            SKY sky.png
            ^^^^^^^^^^^ unknown-cell: this line stands between rows, and is not made of cells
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
