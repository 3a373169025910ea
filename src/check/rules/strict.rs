//! What cub3d understands, and a parser of the current subject would not.

use crate::check::problem::{Findings, counted, quoted};
use crate::check::rule::Levels;
use crate::check::{Example, Fix, Problem, Rule, Severity, Subject};
use crate::cub::{self, BOM, Edit, Encoding, Key, LineKind, Map, Role, Setting, Span};

pub static NONSTANDARD: Rule = Rule {
    name: "nonstandard",
    levels: Levels(None, Severity::Error),
    summary: "the map uses something that the current subject does not have",
    explanation: "That is: a byte-order mark, UTF-16, CR or CRLF line ends; a name that ends in `.CUB` or is only \
        `.cub`; comments; any key but `NO`, `SO`, `WE`, `EA`, `F` and `C`; a key in lower case or glued to its value; \
        a texture for `F` or `C`; a colour without commas; quotes or backslashes in a path; tabs after a row; cells in \
        lower case; items and doors.",
    fix: Some("Safe: where only the spelling differs, writes the subject's."),
    wrong: Example::Settings("f 90;80;70"),
    right: Example::Settings("F 90,80,70"),
};

/// `what` is the subject of the message.
fn report(found: &mut Findings, span: Span, what: &str, help: &str, edits: Vec<Edit>) {
    found.add(&NONSTANDARD, || {
        let fix = (!edits.is_empty()).then(|| Fix::safe(help, edits));
        Problem::new(span, format!("the subject does not allow {what}"), help).fix(fix)
    });
}

pub fn check(&Subject { file_name, map, .. }: &Subject, found: &mut Findings) {
    match file_name {
        Some(name) if name.eq_ignore_ascii_case(".cub") => {
            report(found, 0..0, "a file named just `.cub`", "give it a name before the `.cub`", vec![]);
        }
        Some(name) if !name.ends_with(".cub") && name.to_ascii_lowercase().ends_with(".cub") => {
            report(found, 0..0, "capitals in the extension", "rename the file to end in `.cub`", vec![]);
        }
        _ => {}
    }
    check_text(map, found);
    for (line, kind) in map.lines() {
        match kind {
            LineKind::Comment if !map.rows_span().contains(&line.span.start) => {
                report(found, line.span, "comments", "remove the line", vec![]);
            }
            LineKind::Setting(setting) => check_setting(map, &setting, found),
            _ => {}
        }
    }
    check_rows(map, found);
}

fn check_text(map: &Map, found: &mut Findings) {
    if map.encoding == Encoding::Utf16 {
        report(found, 0..0, "UTF-16", "save the file as UTF-8", vec![]);
    }
    if map.text.starts_with(BOM) {
        let marks = map.text.len() - map.text.trim_start_matches(BOM).len();
        report(found, 0..0, "a byte-order mark", "save the file without one", vec![Edit::new(0..marks, "")]);
    }
    if let Some(first) = map.text.find('\r') {
        let what = if map.text[first..].starts_with("\r\n") { "CRLF line ends" } else { "CR line ends" };
        let unix = map.text[first..].replace("\r\n", "\n").replace('\r', "\n");
        let last =
            map.text.rfind('\r').map_or(0, |at| at + 1 + usize::from(map.text[at..].starts_with("\r\n")));
        let edit = Edit::new(first..last, &unix[..unix.len() - (map.text.len() - last)]);
        report(found, first..first, what, "end each line with LF alone", vec![edit]);
    }
}

fn check_setting(map: &Map, setting: &Setting, found: &mut Findings) {
    let (key, text) = (setting.key, &map.text);
    let (written, value) = (&text[setting.key_span.clone()], &text[setting.value.clone()]);
    if !key.is_standard() {
        let help = match key {
            Key::FloorTexture => "remove the line, and give `F` a colour",
            Key::CeilingTexture => "remove the line, and give `C` a colour",
            _ => "remove the line",
        };
        return report(
            found,
            setting.key_span.clone(),
            &format!("`{written}`, {}", key.meaning()),
            help,
            vec![],
        );
    }
    let mut respell = |span: Span, what: &str, right: String| {
        report(found, span.clone(), what, &format!("write {}", quoted(&right)), vec![Edit::new(span, right)]);
    };
    if written != key.name() {
        respell(setting.key_span.clone(), "a key in lower case", key.name().into());
    }
    let between = &text[setting.key_span.end..setting.value.start];
    if !value.is_empty() && (between.is_empty() || between.contains(|c| c != ' ' && c != '\t')) {
        respell(
            setting.span(),
            "a key with no plain space before its value",
            format!("{} {value}", key.name()),
        );
    }
    match (setting.path(text), cub::parse_color(value)) {
        (Some(_), _) if key.takes_color() => {
            report(
                found,
                setting.value.clone(),
                &format!("a texture for `{written}`"),
                "give it a colour",
                vec![],
            );
        }
        (Some(path), _) if path != value => {
            let what = if value.contains('\\') { "backslashes in a path" } else { "quotes round a path" };
            respell(setting.value.clone(), what, path);
        }
        (None, Ok(rgb)) if key.takes_color() && !value.contains(',') => {
            respell(setting.value.clone(), "a colour without commas", rgb.to_string());
        }
        _ => {}
    }
}

/// Each kind is reported once, where it first stands.
fn check_rows(map: &Map, found: &mut Findings) {
    let (mut tabs, mut lower_case) = (Vec::new(), Vec::new());
    let mut first_lower_case = None;
    for (y, line) in map.rows.iter().enumerate() {
        let row = map.row_text(y);
        let tail = line.span.start + row.len()..line.span.end;
        if map.text[tail.clone()].contains('\t') {
            tabs.push(Edit::new(tail, if row.is_empty() { " " } else { "" }));
        }
        let is_lower_case = |c: char| matches!(c, 'n' | 's' | 'e' | 'w');
        if let Some(at) = row.find(is_lower_case) {
            first_lower_case.get_or_insert(line.span.start + at);
            let upper: String =
                row.chars().map(|c| if is_lower_case(c) { c.to_ascii_uppercase() } else { c }).collect();
            lower_case.extend(Edit::between(line.span.start, row, &upper));
        }
    }
    if let Some(span) = tabs.first().map(|edit| edit.span.clone()) {
        report(found, span, "tabs after a row", "remove them", tabs);
    }
    if let Some(at) = first_lower_case {
        report(found, at..at + 1, "a spawn in lower case", "write it as a capital", lower_case);
    }
    for kind in [Role::Item, Role::Door] {
        let cells = || map.grid.find_role(kind);
        let Some(first) = cells().next() else { continue };
        found.add(&NONSTANDARD, || {
            let (name, count) = (kind.name(), counted(cells().count(), kind.name()));
            let message = format!("the subject does not allow {name}s, and the map has {count}");
            Problem::new(
                map.cell_span(first),
                message,
                format!("make each `{}` a `0`", map.grid.kind(first).symbol),
            )
            .cells(cells().take(100))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn each_leniency_is_named() {
        strict_finds(
            r#"
            # a note
            ^^^^^^^^ nonstandard: the subject does not allow comments
            no wall.xpm
            ^^ nonstandard: the subject does not allow a key in lower case
            SO "wall.xpm"
               ^^^^^^^^^^ nonstandard: the subject does not allow quotes round a path
            F1,2,3
            ^^^^^^ nonstandard: the subject does not allow a key with no plain space before its value
            C wall.xpm
              ^^^^^^^^ nonstandard: the subject does not allow a texture for `C`
            R 640 480
            ^ nonstandard: the subject does not allow `R`, the window's width and height
            111111
            1n22D1
             ^ nonstandard: the subject does not allow a spawn in lower case
              ^ nonstandard: the subject does not allow items, and the map has 2 items
                ^ nonstandard: the subject does not allow doors, and the map has 1 door
            111111"#,
        );
    }
}
