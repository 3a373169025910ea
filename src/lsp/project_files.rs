//! Shows a mistake in a project file, both in that file and at the top of each open map that it is for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::{Diagnostic, DiagnosticRelatedInformation, Location};

use super::capabilities::ClientCapabilities;
use super::positions::LineIndex;
use super::{diagnostics, uri};
use crate::project::BrokenFile;

/// The project files in which the client shows a mistake now.
#[derive(Default)]
pub struct ShownMistakes(BTreeMap<PathBuf, Arc<BrokenFile>>);

impl ShownMistakes {
    /// Shows the mistakes of these files, and takes back all others.
    pub fn show(&mut self, broken_files: Vec<Arc<BrokenFile>>, client: &ClientCapabilities) {
        let current: BTreeMap<PathBuf, _> =
            broken_files.into_iter().map(|file| (file.path().into(), file)).collect();
        for path in self.0.keys().filter(|path| !current.contains_key(*path)) {
            diagnostics::clear(uri::from_path(path));
        }
        for (path, file) in &current {
            if self.0.get(path) != Some(file) {
                let diagnostic = diagnostics::plain(&lines_of(file, client), file.problem());
                diagnostics::publish_unversioned(uri::from_path(path), vec![diagnostic]);
            }
        }
        self.0 = current;
    }
}

/// Many editors show diagnostics only for open files, so the map tells of the mistake too.
pub fn diagnostic_for_map(file: &BrokenFile, client: &ClientCapabilities) -> Diagnostic {
    let problem = file.problem();
    let in_its_file = diagnostics::plain(&lines_of(file, client), problem);
    let mut related_information = None;
    if client.has_related_information {
        let location = Location { uri: uri::from_path(file.path()), range: in_its_file.range };
        let note = DiagnosticRelatedInformation { location, message: problem.message.clone() };
        related_information = Some(vec![note]);
    }
    Diagnostic {
        range: Default::default(),
        message: format!("{file}\nhelp: {}", problem.help).into(),
        related_information,
        ..in_its_file
    }
}

fn lines_of<'a>(file: &'a BrokenFile, client: &ClientCapabilities) -> LineIndex<'a> {
    LineIndex::new(file.text(), client.position_encoding)
}
