//! Problems, in the protocol's terms.

use lsp_server::Notification;
use serde_json::{Value, json};

use super::buffer::{Index, Range};
use super::transport::send;
use crate::check::{Problem, output};
use crate::cub::Map;
use crate::level::Level;

/// With no level, clears them.
pub fn publish(uri: &str, version: Option<i64>, level: Option<&Level>) {
    let mut diagnostics = Vec::new();
    if let Some(Level { map, report, .. }) = level {
        let index = Index::new(&map.text);
        diagnostics.extend(report.problems.iter().map(|problem| diagnostic(uri, map, &index, problem)));
        diagnostics.extend(report.unlisted().map(|(rule, count)| {
            let message = format!("and {count} more of this rule, not listed");
            json!({"range": Range::default(), "severity": 3, "code": rule.name, "source": "cub3d", "message": message})
        }));
    }
    let mut params = json!({"uri": uri, "diagnostics": diagnostics});
    if let Some(version) = version {
        params["version"] = version.into();
    }
    send(Notification::new("textDocument/publishDiagnostics".into(), params));
}

pub fn diagnostic(uri: &str, map: &Map, index: &Index, problem: &Problem) -> Value {
    let spawn = output::route_note(map, problem)
        .zip(map.grid.spawns().next())
        .map(|(note, at)| (map.cell_span(at), note));
    let related = problem.related.iter().chain(&spawn);
    let related = related
        .map(|(span, label)| json!({"location": {"uri": uri, "range": index.range(span)}, "message": label}));
    json!({
        "range": index.range(&problem.span),
        "severity": if problem.is_error() { 1 } else { 2 },
        "code": problem.rule.name,
        "source": "cub3d",
        "message": format!("{}\nhelp: {}", problem.message, problem.help),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}
