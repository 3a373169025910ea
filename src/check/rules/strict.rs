//! What cub3d understands, and a parser of the current subject would not. The subject is the school's assignment.

use super::cells_text;
use crate::check::problem::WHOLE_FILE;
use crate::check::rule::Levels;
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Fix, Lookup, Problem, Rule, RuleInput, Severity, counted};
use crate::format::cub::{self, BOM, Edit, Encoding, Key, LineKind, Map, Role, Setting, Span};

pub static NONSTANDARD: Rule = Rule {
    name: "nonstandard",
    levels: Levels { by_default: None, under_strict: Severity::Error },
    summary: "the map uses something that the current subject does not have",
    explanation: "The subject has none of these: a byte-order mark, UTF-16, CR or CRLF line ends; a name that ends in `.CUB` or is only \
        `.cub`; comments; any key but `NO`, `SO`, `WE`, `EA`, `F` and `C`; a key in lower case or with no space \
        before its value; \
        a texture for `F` or `C`; a colour without commas; quotes or backslashes in a path; tabs after a row; cells in \
        lower case; items and doors. The cells and keys that cub3d.toml declares are accepted.",
    fix: Some("Safe: uses the subject's spelling, if nothing else differs."),
    wrong: Example::Settings("f 90;80;70"),
    right: Example::Settings("F 90,80,70"),
};

const MAX_MARKED_CELLS: usize = 100;

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let map = input.map;
    if let Some(name) = input.file_name {
        check_file_name(name, findings);
    }
    check_encoding(map, findings);
    check_line_ends(&map.text, findings);
    for (line, kind) in map.lines() {
        if let LineKind::Setting(setting) = kind {
            check_setting(input, &setting, findings);
        } else if kind == LineKind::Comment && !map.rows_span().contains(&line.span.start) {
            findings.add(&NONSTANDARD, || not_allowed(line.span, "comments", "remove the line"));
        }
    }
    check_tabs_after_rows(map, findings);
    check_lower_case_cells(map, findings);
    check_cells_with_role(map, Role::Item, findings);
    check_cells_with_role(map, Role::Door, findings);
}

/// `habit` completes the sentence "the subject does not allow ...".
fn not_allowed(span: Span, habit: &str, help: &str) -> Problem {
    Problem::new(span, format!("the subject does not allow {habit}"), help)
}

fn fixable(span: Span, habit: &str, help: &str, edits: Vec<Edit>) -> Problem {
    not_allowed(span, habit, help).fix(Fix::safe(help, edits))
}

fn misspelled(span: Span, habit: &str, right_spelling: &str) -> Problem {
    let help = format!("write {}", quoted(right_spelling));
    fixable(span.clone(), habit, &help, vec![Edit::new(span, right_spelling)])
}

fn check_file_name(name: &str, findings: &mut Findings) {
    if name.eq_ignore_ascii_case(".cub") {
        let help = "give it a name before the `.cub`";
        findings.add(&NONSTANDARD, || not_allowed(WHOLE_FILE, "a file named just `.cub`", help));
    } else if !name.ends_with(".cub") && name.to_ascii_lowercase().ends_with(".cub") {
        let help = "rename the file to end in `.cub`";
        findings.add(&NONSTANDARD, || not_allowed(WHOLE_FILE, "capitals in the extension", help));
    }
}

fn check_encoding(map: &Map, findings: &mut Findings) {
    if map.encoding == Encoding::Utf16 {
        findings.add(&NONSTANDARD, || not_allowed(WHOLE_FILE, "UTF-16", "save the file as UTF-8"));
    }
    if map.text.starts_with(BOM) {
        let end_of_marks = map.text.len() - map.text.trim_start_matches(BOM).len();
        let edits = vec![Edit::new(0..end_of_marks, "")];
        findings.add(&NONSTANDARD, || {
            fixable(WHOLE_FILE, "a byte-order mark", "save the file without one", edits)
        });
    }
}

fn check_line_ends(text: &str, findings: &mut Findings) {
    let Some((first, last)) = text.find('\r').zip(text.rfind('\r')) else {
        return;
    };
    let habit = if text[first..].starts_with("\r\n") { "CRLF line ends" } else { "CR line ends" };
    let last_line_end = if text[last..].starts_with("\r\n") { "\r\n" } else { "\r" };
    let span = first..last + last_line_end.len();
    let edits = vec![Edit::new(span.clone(), text[span].replace("\r\n", "\n").replace('\r', "\n"))];
    findings.add(&NONSTANDARD, || fixable(first..first, habit, "end each line with LF alone", edits));
}

fn check_setting(input: &RuleInput, setting: &Setting, findings: &mut Findings) {
    let text = &input.map.text;
    let key = setting.key;
    let written_key = &text[setting.key_span.clone()];
    let right_key = match input.map.dialect().declared_key(written_key) {
        Some(declared) => declared.name.as_str(),
        None if key.is_standard() => key.name(),
        None => return findings.add(&NONSTANDARD, || key_outside_the_subject(setting, written_key)),
    };
    let may_be_fixed =
        !setting.may_be_prose(text) && reads_the_same_when_respelled(input.map, setting, right_key);
    let misspelled = |span, habit: &str, right_spelling: &str| {
        let problem = misspelled(span, habit, right_spelling);
        if may_be_fixed { problem } else { problem.fix(None) }
    };
    if written_key != right_key {
        let habit = if setting.is_declared { "a key in another letter case" } else { "a key in lower case" };
        findings.add(&NONSTANDARD, || misspelled(setting.key_span.clone(), habit, right_key));
    }
    if key.is_ignored() {
        return;
    }
    let value = &text[setting.value.clone()];
    let separator = &text[setting.key_span.end..setting.value.start];
    let is_plain_separator = !separator.is_empty() && separator.trim_matches([' ', '\t']).is_empty();
    if !value.is_empty() && !is_plain_separator {
        let habit = "a key with no plain space before its value";
        findings.add(&NONSTANDARD, || misspelled(setting.span(), habit, &format!("{right_key} {value}")));
    }
    // The subject has no frames, so any separator between them is accepted.
    if let [path] = &setting.paths(text)[..] {
        check_path(input, setting, path, may_be_fixed, findings);
    } else if key.takes_color()
        && !value.contains(',')
        && let Ok(color) = cub::parse_color(value)
    {
        let habit = "a colour without commas";
        findings.add(&NONSTANDARD, || misspelled(setting.value.clone(), habit, &color.to_string()));
    }
}

/// Without its quotes, a path can be read as a row, as frames or as another path.
fn reads_the_same_when_respelled(map: &Map, setting: &Setting, right_key: &str) -> bool {
    let paths = setting.paths(&map.text);
    let value = if let [path] = &paths[..] { path } else { &map.text[setting.value.clone()] };
    let line = format!("{right_key} {value}");
    let Some(respelled) = Setting::parse_in(&line, 0..line.len(), setting.line, map.dialect()) else {
        return false;
    };
    respelled.key == setting.key && respelled.paths(&line) == paths
}

fn key_outside_the_subject(setting: &Setting, written_key: &str) -> Problem {
    let help = match setting.key {
        Key::FloorTexture => "remove the line, and give `F` a colour",
        Key::CeilingTexture => "remove the line, and give `C` a colour",
        _ => "remove the line",
    };
    not_allowed(setting.key_span.clone(), &format!("`{written_key}`, {}", setting.key.meaning()), help)
}

/// `path` is the setting's value without its quotes, and with forward slashes.
fn check_path(input: &RuleInput, setting: &Setting, path: &str, may_be_fixed: bool, findings: &mut Findings) {
    let text = &input.map.text;
    let span = setting.value.clone();
    if setting.key.takes_color() && !setting.is_declared {
        let habit = format!("a texture for `{}`", &text[setting.key_span.clone()]);
        findings.add(&NONSTANDARD, || not_allowed(span, &habit, "give it a colour"));
        return;
    }
    let value = &text[span.clone()];
    let has_numbers =
        setting.path_span(text).is_some_and(|path| text[path.end..span.end].contains(char::is_numeric));
    if path == value || has_numbers {
        return;
    }
    let habit = if value.contains('\\') { "backslashes in a path" } else { "quotes around a path" };
    let mut problem = misspelled(span, habit, path);
    // Unless a file has that whole name, what follows a blank may be a remark.
    let may_end_in_a_remark = path.contains(char::is_whitespace)
        && input.textures.get(&setting.key).and_then(Lookup::file).is_none();
    if may_end_in_a_remark || !may_be_fixed {
        problem.fix = None;
    }
    findings.add(&NONSTANDARD, || problem);
}

fn check_tabs_after_rows(map: &Map, findings: &mut Findings) {
    let mut edits = Vec::new();
    for (y, line) in map.rows.iter().enumerate() {
        let row = map.row_text(y);
        let trailing_blanks = line.span.start + row.len()..line.span.end;
        if map.text[trailing_blanks.clone()].contains('\t') {
            // A row of void keeps one space, so that it does not become an empty line.
            edits.push(Edit::new(trailing_blanks, if row.is_empty() { " " } else { "" }));
        }
    }
    if let Some(first_edit) = edits.first() {
        let span = first_edit.span.clone();
        findings.add(&NONSTANDARD, || fixable(span, "tabs after a row", "remove them", edits));
    }
}

fn check_lower_case_cells(map: &Map, findings: &mut Findings) {
    let legend = map.grid.legend();
    let spawns = legend.cells_with_role(Role::Spawn);
    let doors = legend.cells_with_role(Role::Door);
    // A door that is not declared is refused in any spelling.
    let usual_spelling = |character: char| {
        let kind = legend.kind_of(character);
        if kind.role == Role::Spawn || kind.is_declared { kind.symbol } else { character }
    };
    let mut first_offset = None;
    // Beside unknown cells or a second spawn, the letters may belong to a word.
    let mut may_be_words = map.grid.spawns().nth(1).is_some();
    let mut edits = Vec::new();
    for (y, line) in map.rows.iter().enumerate() {
        let row = map.grid.row(y as i32);
        if !spawns.contains_any(row) && !doors.contains_any(row) {
            continue;
        }
        let cells = cells_text(map, y);
        if let Some(offset) = cells.find(|character| usual_spelling(character) != character) {
            first_offset.get_or_insert(line.span.start + offset);
            may_be_words |= !legend.knows_all(cells);
            let respelled: String = cells.chars().map(usual_spelling).collect();
            edits.extend(Edit::between(line.span.start, cells, &respelled));
        }
    }
    if let Some(start) = first_offset {
        let habit = format!("a {} in lower case", legend.kind_of(map.text.as_bytes()[start].into()).name());
        let problem = fixable(start..start + 1, &habit, "write it as a capital", edits);
        findings.add(&NONSTANDARD, || if may_be_words { problem.fix(None) } else { problem });
    }
}

/// All the cells of the role's built-in kind are one problem, which stands on the first.
fn check_cells_with_role(map: &Map, role: Role, findings: &mut Findings) {
    let legend = map.grid.legend();
    let Some(kind) = legend.kinds().iter().find(|kind| kind.role == role && !kind.is_declared) else {
        return;
    };
    let cells = || map.grid.find_symbol(kind.symbol);
    let Some(first) = cells().next() else {
        return;
    };
    findings.add(&NONSTANDARD, || {
        let habit = format!("{}s, and the map has {}", role.name(), counted(cells().count(), role.name()));
        let help = format!("make each `{}` a `0`", kind.symbol);
        not_allowed(map.cell_span(first), &habit, &help).cells(cells().take(MAX_MARKED_CELLS))
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::tests::*;
    use crate::check::{FixScope, Options, Textures};
    use crate::format::cub::{Dialect, KeyMeaning, Map, Role};
    use crate::level::Level;

    #[test]
    fn each_leniency_is_named() {
        strict_finds(
            r#"
            # a note
            ^^^^^^^^ nonstandard: the subject does not allow comments
            no wall.xpm
            ^^ nonstandard: the subject does not allow a key in lower case
            SO "wall.xpm"
               ^^^^^^^^^^ nonstandard: the subject does not allow quotes around a path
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

    #[test]
    fn the_letters_of_a_remark_are_no_spawns() {
        for remark in [" # west end is dark", " ; west end", " (west end)", " west end", "#west end"] {
            let fixed = fix_all(&format!("11111\n1n001{remark}\n11111\n"), "--strict").text;
            assert_eq!(fixed, format!("11111\n1N001{remark}\n11111\n"));
            assert_eq!(rule_names(&fixed, "--strict"), ["unknown-cell"]);
        }
    }

    #[test]
    fn a_comment_after_a_path_keeps_its_backslashes() {
        let text = "NO wall.xpm # from C:\\art\n";
        assert_eq!(fix_all(text, "--strict").text, text);
    }

    #[test]
    fn quotes_stay_if_the_line_would_be_read_otherwise_without_them() {
        let dialect = Arc::new(Dialect::declaring(&[('P', Role::Prop)], &[("P", KeyMeaning::Picture)]));
        let has_fix = |line: &str| {
            let map = Arc::new(Map::parse_in(line.into(), &dialect));
            let options = Options { strict: true, ..Options::default() };
            Level::new(None, map, Textures::new(), &options).report.may_have_fixes(FixScope::Safe)
        };
        assert!(has_fix("p 'a.png'"));
        for line in ["P '11'", "p '11'", "P 'a.png b.png'", "NO ' a.png'", "NO \"'a.png'\""] {
            assert!(!has_fix(line), "{line}");
        }
    }
}
