//! The folders that are open in the text editor. One of them is used as each map's working directory, since an editor
//! may start the server anywhere.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::uri;
use crate::platform::files;

#[derive(Default)]
pub struct WorkspaceFolders(Vec<PathBuf>);

impl WorkspaceFolders {
    /// Reads `workspaceFolders` from the parameters of `initialize`, or `rootUri` if that lists none.
    pub fn from_initialize(parameters: &Value) -> Self {
        let mut folders: Vec<PathBuf> = paths_in(&parameters["workspaceFolders"]).collect();
        if folders.is_empty() {
            folders.extend(path_of(&parameters["rootUri"]));
        }
        Self(folders)
    }

    /// Applies the event of a `didChangeWorkspaceFolders` notification.
    pub fn change(&mut self, event: &Value) {
        for removed in paths_in(&event["removed"]) {
            self.0.retain(|folder| *folder != removed);
        }
        self.0.extend(paths_in(&event["added"]));
    }

    /// Returns the innermost folder that contains the map, or else the first folder, or else the current directory.
    pub fn working_folder_for(&self, map_path: Option<&Path>) -> PathBuf {
        let contains_map = |folder: &&PathBuf| map_path.is_some_and(|path| path.starts_with(folder));
        let innermost_folder = self.0.iter().filter(contains_map).max_by_key(|folder| folder.iter().count());
        match innermost_folder.or(self.0.first()) {
            Some(folder) => folder.clone(),
            None => files::working_folder(),
        }
    }
}

/// Returns the paths in a list of folders. Skips invalid entries, since Neovim 0.7 sends `[[]]` for an empty list.
fn paths_in(folders: &Value) -> impl Iterator<Item = PathBuf> {
    folders.as_array().into_iter().flatten().filter_map(|folder| path_of(&folder["uri"]))
}

fn path_of(folder_uri: &Value) -> Option<PathBuf> {
    uri::to_path(&folder_uri.as_str()?.into())
}
