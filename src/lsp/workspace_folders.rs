//! The folders that the text editor has open. One of them stands in for the working directory of each map,
//! since an editor may start the server anywhere.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;

use super::parameters::Initialize;
use super::uri;
use crate::files;

#[derive(Default)]
pub struct WorkspaceFolders(Vec<PathBuf>);

impl WorkspaceFolders {
    /// The protocol has three ways to name folders. The newest one that the client uses wins.
    pub fn from_initialize(parameters: &Initialize) -> Self {
        let mut folders = Self::default();
        for folder in &parameters.workspace_folders {
            folders.add(&folder.uri);
        }
        if folders.0.is_empty()
            && let Some(root_uri) = &parameters.root_uri
        {
            folders.add(root_uri);
        }
        if folders.0.is_empty()
            && let Some(root_path) = &parameters.root_path
            && root_path.is_absolute()
        {
            folders.0.push(root_path.clone());
        }
        folders
    }

    pub fn add(&mut self, folder_uri: &Uri) {
        self.0.extend(uri::to_path(folder_uri));
    }

    pub fn remove(&mut self, folder_uri: &Uri) {
        if let Some(removed_folder) = uri::to_path(folder_uri) {
            self.0.retain(|folder| *folder != removed_folder);
        }
    }

    /// The innermost folder that holds the map, or else the first folder, or else the server's own.
    pub fn working_folder_for(&self, map_path: Option<&Path>) -> PathBuf {
        let holds_the_map = |folder: &&PathBuf| map_path.is_some_and(|path| path.starts_with(folder));
        let innermost_folder = self.0.iter().filter(holds_the_map).max_by_key(|folder| folder.iter().count());
        match innermost_folder.or(self.0.first()) {
            Some(folder) => folder.clone(),
            None => files::working_folder(),
        }
    }
}
