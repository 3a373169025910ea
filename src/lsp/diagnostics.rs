//! A map's problems, as the protocol's diagnostics.

use gen_lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Uri,
};

use super::buffer::Snapshot;
use super::transport;
use crate::check::{Problem, output};
use crate::cub::Span;

const SOURCE: &str = "cub3d";

pub fn publish(snapshot: &Snapshot) {
    let report = &snapshot.level.report;
    let mut diagnostics = Vec::new();
    for problem in &report.problems {
        diagnostics.push(from_problem(snapshot, problem));
    }
    for (rule, count) in report.unlisted() {
        diagnostics.push(Diagnostic {
            severity: Some(DiagnosticSeverity::Information),
            code: Some(rule.name.into()),
            source: Some(SOURCE.into()),
            message: format!("and {count} more of this rule, not listed").into(),
            ..Default::default()
        });
    }
    let version = if snapshot.client.has_diagnostic_versions { snapshot.version } else { None };
    let parameters = PublishDiagnosticsParams { uri: snapshot.uri.clone(), version, diagnostics };
    transport::notify::<PublishDiagnosticsNotification>(parameters);
}

pub fn clear(uri: Uri) {
    let parameters = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
    transport::notify::<PublishDiagnosticsNotification>(parameters);
}

pub fn from_problem(snapshot: &Snapshot, problem: &Problem) -> Diagnostic {
    let severity = if problem.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    let mut diagnostic = Diagnostic {
        range: snapshot.lines.range(&problem.span),
        severity: Some(severity),
        code: Some(problem.rule.name.into()),
        source: Some(SOURCE.into()),
        message: format!("{}\nhelp: {}", problem.message, problem.help).into(),
        ..Default::default()
    };
    if snapshot.client.has_related_information {
        diagnostic.related_information = Some(related_information(snapshot, problem));
    }
    diagnostic
}

fn related_information(snapshot: &Snapshot, problem: &Problem) -> Vec<DiagnosticRelatedInformation> {
    let note_at = |span: &Span, message: String| {
        let location = Location { uri: snapshot.uri.clone(), range: snapshot.lines.range(span) };
        DiagnosticRelatedInformation { location, message }
    };
    let mut notes = Vec::new();
    for (span, label) in &problem.related {
        notes.push(note_at(span, label.clone()));
    }
    let map = &snapshot.level.map;
    if let Some(route_note) = output::route_note(map, problem)
        && let Some(spawn) = map.grid.spawns().next()
    {
        notes.push(note_at(&map.cell_span(spawn), route_note));
    }
    notes
}
