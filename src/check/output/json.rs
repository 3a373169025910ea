//! `--format json`. Fields may be added, but never renamed or removed.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::MAX_TRACED_STEPS;
use crate::check::{Problem, Report, Severity};
use crate::cub::{Map, Place, printable_chars};

pub const JSON_START: &str = "{\"files\":[";
pub const JSON_END: &str = "\n]}";

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    valid: bool,
    problems: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unlisted: BTreeMap<&'a str, usize>,
}

#[derive(Serialize)]
struct Entry<'a> {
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
    route: Option<Vec<Place>>,
}

pub fn file(path: &str, map: &Map, report: &Report) -> String {
    let file = File {
        path,
        valid: !report.has_errors(),
        problems: report.problems.iter().map(|problem| entry(map, problem)).collect(),
        unlisted: report.unlisted().map(|(rule, count)| (rule.name, count)).collect(),
    };
    let json = serde_json::to_string(&file).expect("strings and numbers always serialise");
    // What JSON may hold raw but a terminal or a CI log would act on. It can stand only within strings.
    let mut out = String::from("\n");
    for (raw, shown) in json.chars().zip(printable_chars(&json)) {
        if raw == shown { out.push(raw) } else { _ = write!(out, "\\u{:04x}", u32::from(raw)) }
    }
    out
}

fn entry<'a>(map: &Map, problem: &'a Problem) -> Entry<'a> {
    let Problem { rule, severity, message, help, start, end, route, .. } = problem;
    Entry {
        rule: rule.name,
        severity: *severity,
        message,
        help,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        steps: route.as_ref().map(|route| route.steps),
        route: route.as_ref().filter(|route| route.steps <= MAX_TRACED_STEPS).map(|route| {
            let corners =
                route.cells().last().into_iter().chain(route.legs().into_iter().map(|(.., end)| end));
            corners.filter_map(|at| map.place(at)).collect()
        }),
    }
}
