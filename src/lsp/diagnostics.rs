//! Converts problems to LSP diagnostics, and publishes them.

use gen_lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Uri,
};

use super::buffer::Snapshot;
use super::capabilities::ClientCapabilities;
use super::positions::LineIndex;
use super::{transport, uri};
use crate::check::{Problem, output};
use crate::format::cub::Span;
use crate::level::guess;
use crate::level::project::BrokenFile;

const SOURCE: &str = "cub3d";

pub fn publish(snapshot: &Snapshot) {
    let report = &snapshot.level.report;
    let setup = &snapshot.level.setup;
    let mut diagnostics = Vec::new();
    if let Some(broken_file) = &setup.project.broken_file {
        diagnostics.push(project_error_in_map(broken_file, snapshot.client));
    }
    for problem in &report.problems {
        diagnostics.push(from_problem(snapshot, problem));
    }
    for (rule, count) in report.unlisted() {
        let message = format!("and {count} more of this rule, not listed");
        diagnostics.push(Diagnostic { code: Some(rule.name.into()), ..information(message) });
    }
    if !setup.assumptions.is_empty() {
        diagnostics.push(information(format!("--guess assumed that {}", guess::listed(&setup.assumptions))));
    }
    let version = snapshot.client.has_diagnostic_versions.then_some(snapshot.version);
    let parameters = PublishDiagnosticsParams { uri: snapshot.uri.clone(), version, diagnostics };
    transport::notify::<PublishDiagnosticsNotification>(parameters);
}

pub fn clear(uri: Uri) {
    publish_unversioned(uri, Vec::new());
}

pub fn publish_unversioned(uri: Uri, diagnostics: Vec<Diagnostic>) {
    let parameters = PublishDiagnosticsParams { uri, version: None, diagnostics };
    transport::notify::<PublishDiagnosticsNotification>(parameters);
}

/// Returns a note about the whole file.
fn information(message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::Information),
        source: Some(SOURCE.into()),
        message: message.into(),
        ..Default::default()
    }
}

pub fn from_problem(snapshot: &Snapshot, problem: &Problem) -> Diagnostic {
    let mut diagnostic = plain(&snapshot.lines, problem);
    if problem.is_error()
        && let Some(clauses) = snapshot.working_guess
    {
        let offer = format!(
            "this map is valid with these assumptions (run `cub3d init` to save them): {}",
            guess::listed(clauses)
        );
        diagnostic.message = format!("{}\nnote: {offer}", message_with_help(problem)).into();
    }
    if snapshot.client.has_related_information {
        diagnostic.related_information = Some(related_information(snapshot, problem));
    }
    diagnostic
}

pub fn in_project_file(file: &BrokenFile, client: &ClientCapabilities) -> Diagnostic {
    plain(&LineIndex::new(file.text(), client.position_encoding), file.problem())
}

/// Repeats the project file's error at the top of the map, since many editors show diagnostics only for open files.
fn project_error_in_map(file: &BrokenFile, client: &ClientCapabilities) -> Diagnostic {
    let problem = file.problem();
    let original = in_project_file(file, client);
    let location = Location { uri: uri::from_path(file.path()), range: original.range };
    let note = DiagnosticRelatedInformation { location, message: problem.message.clone() };
    Diagnostic {
        range: Default::default(),
        message: format!("{file}\nhelp: {}", problem.help).into(),
        related_information: client.has_related_information.then(|| vec![note]),
        ..original
    }
}

/// Converts a problem without notes. `lines` must index the text that has the problem.
fn plain(lines: &LineIndex, problem: &Problem) -> Diagnostic {
    let severity = if problem.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    Diagnostic {
        range: lines.range(&problem.span),
        severity: Some(severity),
        code: Some(problem.rule.name.into()),
        source: Some(SOURCE.into()),
        message: message_with_help(problem).into(),
        ..Default::default()
    }
}

fn message_with_help(problem: &Problem) -> String {
    format!("{}\nhelp: {}", problem.message, problem.help)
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
