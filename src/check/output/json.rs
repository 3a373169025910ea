//! `--format json`. Fields may be added, but never renamed or removed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::MAX_TRACED_STEPS;
use crate::check::{Problem, Report, Route, Severity};
use crate::cub::{Map, TextPosition, printable_chars};

/// The files stand between these two, with commas between them.
pub const JSON_START: &str = "{\"files\":[";
pub const JSON_END: &str = "\n]}";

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
}

pub fn file(path: &str, map: &Map, report: &Report) -> String {
    let file = JsonFile {
        path,
        valid: !report.has_errors(),
        problems: report.problems.iter().map(|problem| json_problem(map, problem)).collect(),
        unlisted: report.unlisted().map(|(rule, count)| (rule.name, count)).collect(),
    };
    let json = serde_json::to_string(&file).expect("strings and numbers always serialise");
    format!("\n{}", escape_unprintable(&json))
}

/// JSON may hold characters that a terminal or a CI log would act on. They can stand only within its strings.
fn escape_unprintable(json: &str) -> String {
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

fn json_problem<'a>(map: &Map, problem: &'a Problem) -> JsonProblem<'a> {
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
        route: route.and_then(|route| corners(map, route)),
    }
}

/// The text positions of the spawn, of each turn and of the end.
fn corners(map: &Map, route: &Route) -> Option<Vec<TextPosition>> {
    if route.steps > MAX_TRACED_STEPS {
        return None;
    }
    let mut cells = vec![route.cells().last()?];
    cells.extend(route.legs().iter().map(|leg| leg.end));
    Some(cells.into_iter().filter_map(|at| map.text_position(at)).collect())
}
