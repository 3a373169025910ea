//! `--format json`. Fields may be added, but never renamed or removed.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::Serialize;

use super::MAX_TRACED_STEPS;
use crate::check::routes::Leg;
use crate::check::{Fix, Problem, Report, Route, Severity, Statistics};
use crate::format::cub::{Edit, Map, TextPosition, TextPositions, printable_chars};

/// The files stand between these two, with commas between them.
pub const JSON_START: &str = "{\"files\":[";
pub const JSON_END: &str = "\n]}";

/// One wall can move every row, so a tall map's fixes could have millions of edits between them.
const MAX_EDITS_IN_A_FILE: usize = 50_000;

#[derive(Serialize)]
struct JsonFile<'a> {
    path: &'a str,
    valid: bool,
    problems: Vec<JsonProblem<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unlisted: BTreeMap<&'a str, usize>,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<TextPosition>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<JsonFix<'a>>,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    title: &'a str,
    safe: bool,
    /// Left out once the file has too many edits.
    #[serde(skip_serializing_if = "Option::is_none")]
    edits: Option<Vec<JsonEdit>>,
}

/// The bytes are those of the text as UTF-8. Unlike a column, they can take in a byte-order mark.
#[derive(Serialize)]
struct JsonEdit {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    start_byte: usize,
    end_byte: usize,
    text: String,
}

/// Makes the fixes of one file.
struct FixWriter<'a> {
    map: &'a Map,
    /// A map with no fix is spared the index of its lines.
    text_positions: OnceCell<TextPositions<'a>>,
    edit_count: usize,
}

impl<'a> FixWriter<'a> {
    fn json_fix(&mut self, fix: &'a Fix) -> JsonFix<'a> {
        let mut json_fix = JsonFix { title: &fix.title, safe: fix.safe, edits: None };
        if self.edit_count < MAX_EDITS_IN_A_FILE {
            let edits = fix.edits(self.map);
            self.edit_count += edits.len();
            json_fix.edits = Some(edits.into_iter().map(|edit| self.json_edit(edit)).collect());
        }
        json_fix
    }

    fn json_edit(&self, Edit { span, text }: Edit) -> JsonEdit {
        let text_positions = self.text_positions.get_or_init(|| TextPositions::new(&self.map.text));
        let TextPosition { line, column } = text_positions.of(span.start);
        let TextPosition { line: end_line, column: end_column } = text_positions.of(span.end);
        JsonEdit { line, column, end_line, end_column, start_byte: span.start, end_byte: span.end, text }
    }
}

/// Replaces `JSON_END` under `--statistics`.
pub fn json_end_with_statistics(statistics: &Statistics) -> String {
    let counts = serde_json::to_string(statistics.counts()).expect("strings and numbers always serialise");
    format!("\n],\"statistics\":{counts}}}")
}

pub fn file(path: &str, map: &Map, report: &Report) -> String {
    let mut fix_writer = FixWriter { map, text_positions: OnceCell::new(), edit_count: 0 };
    let file = JsonFile {
        path,
        valid: !report.has_errors(),
        problems: report.problems.iter().map(|problem| json_problem(problem, &mut fix_writer)).collect(),
        unlisted: report.unlisted().map(|(rule, count)| (rule.name, count)).collect(),
    };
    let json = serde_json::to_string(&file).expect("strings and numbers always serialise");
    format!("\n{}", escape_unprintable(&json))
}

/// JSON may hold characters that a terminal or a CI log would act on. They can stand only within its strings.
pub fn escape_unprintable(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for (character, printable) in json.chars().zip(printable_chars(json)) {
        if character == printable {
            escaped.push(character);
        } else {
            escaped += &format!("\\u{:04x}", u32::from(character));
        }
    }
    escaped
}

fn json_problem<'a>(problem: &'a Problem, fix_writer: &mut FixWriter<'a>) -> JsonProblem<'a> {
    let route = problem.route.as_ref();
    JsonProblem {
        rule: problem.rule.name,
        severity: problem.severity,
        message: &problem.message,
        help: &problem.help,
        line: problem.start.line,
        column: problem.start.column,
        end_line: problem.end.line,
        end_column: problem.end.column,
        steps: route.map(|route| route.steps),
        route: route.and_then(|route| corners(fix_writer.map, route)),
        fix: problem.fix.as_ref().map(|fix| fix_writer.json_fix(fix)),
    }
}

/// The text positions of the spawn, of each turn, of both ends of each jump, and of the end.
fn corners(map: &Map, route: &Route) -> Option<Vec<TextPosition>> {
    if route.steps > MAX_TRACED_STEPS {
        return None;
    }
    let mut cells = vec![route.cells().last()?];
    for leg in route.legs() {
        if let Leg::Straight { end, .. } | Leg::Teleport { end } = leg {
            cells.push(end);
        }
    }
    Some(cells.into_iter().filter_map(|at| map.text_position(at)).collect())
}
