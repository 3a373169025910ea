//! Publishes and clears the diagnostics of project files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::capabilities::ClientCapabilities;
use super::{diagnostics, uri};
use crate::level::project::BrokenFile;

/// The project files for which the client currently shows an error.
#[derive(Default)]
pub struct ProjectErrors(BTreeMap<PathBuf, Arc<BrokenFile>>);

impl ProjectErrors {
    /// Publishes the errors of these files, and clears all others.
    pub fn show(&mut self, broken_files: Vec<Arc<BrokenFile>>, client: &ClientCapabilities) {
        let current: BTreeMap<PathBuf, _> =
            broken_files.into_iter().map(|file| (file.path().into(), file)).collect();
        for path in self.0.keys().filter(|path| !current.contains_key(*path)) {
            diagnostics::clear(uri::from_path(path));
        }
        for (path, file) in &current {
            if self.0.get(path) != Some(file) {
                let diagnostic = diagnostics::in_project_file(file, client);
                diagnostics::publish_unversioned(uri::from_path(path), vec![diagnostic]);
            }
        }
        self.0 = current;
    }
}
