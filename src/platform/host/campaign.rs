//! Plays the levels of a campaign in turn, and adds, duplicates and renames them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Worker;
use super::listing::project_maps;
use super::paths::index_in;
use super::profile::campaign_key;
use crate::app::profile::RecordUpdate;
use crate::app::{LevelAction, PlaylistPlace, Purpose, Reply};
use crate::format::cub::{Kind, printable};
use crate::level::project::ProjectFile;
use crate::platform::files::recovery::RecoveryFile;
use crate::platform::files::{self, ProjectFolder, Source, campaign};

impl Worker {
    /// Call this at the start, when editing. A single map is then opened as a part of its campaign.
    pub fn start_in_the_editor(&mut self) {
        self.follows_the_campaign |= self.sources.len() == 1;
    }

    pub(super) fn place(&self) -> PlaylistPlace {
        PlaylistPlace { index: self.index, count: self.sources.len(), is_campaign: self.is_campaign }
    }

    /// Sets the maps being played to the campaign's levels. A map that is not listed is played alone.
    pub(super) fn sync_with_campaign(&mut self, project: &ProjectFile) {
        let mut levels = campaign::levels(project);
        if !self.follows_the_campaign || (levels.is_empty() && !self.is_campaign) {
            return;
        }
        let source = self.source().clone();
        let index = index_in(&levels, &source);
        self.is_campaign = index.is_some();
        self.index = index.unwrap_or(0);
        if index.is_none() {
            levels = vec![source.clone()];
        }
        levels[self.index] = source;
        self.sources = levels;
    }

    /// The level that the player has reached or, for editing, one that has edits to recover.
    pub fn index_to_start_at(&self, purpose: Purpose) -> usize {
        let folder = self.folders.state.as_ref().filter(|_| purpose == Purpose::Editing);
        let has_edits = |source| folder.is_some_and(|folder| RecoveryFile::new(folder, source).exists());
        self.sources.iter().position(has_edits).unwrap_or_else(|| self.index_of_the_level_reached())
    }

    pub(super) fn change_levels(&mut self, action: &LevelAction, name: &str) -> Reply {
        let (verb, outcome) = match action {
            LevelAction::Add => ("create", self.add_level(None, name)),
            LevelAction::Duplicate(original) => ("create", self.add_level(Some(original), name)),
            LevelAction::Rename(old_name) => ("rename the level to", self.rename_level(old_name, name)),
        };
        match outcome {
            Ok(path) => {
                self.follows_the_campaign = true;
                self.open_source(Source::File(files::short_path(&path).into()))
            }
            Err(error) => Reply::NotOpened(format!("Cannot {verb} {name}: {}", files::reason(&error))),
        }
    }

    fn path_of_level(&self, name: &str) -> PathBuf {
        self.document_level().setup.project.location.folder().join(name)
    }

    /// A copy goes after its original, and a new level at the end.
    fn add_level(&mut self, original: Option<&str>, name: &str) -> io::Result<PathBuf> {
        let project = self.read_project();
        project.require_writable().map_err(io::Error::other)?;
        if files::would_be_new_in_home(&project.location.path, &self.loader.options) {
            return Err(io::Error::other(
                "a campaign needs a folder of its own; `cub3d new FOLDER/` starts one",
            ));
        }
        // The document's own list does not count: the user may have just discarded it.
        let maps = project_maps(&self.map_path(), &self.document_level(), &project, &self.loader);
        let default_names =
            Vec::from_iter(maps.into_iter().filter(|map| map.is_played_by_default).map(|map| map.name));
        let path = match original {
            None => {
                let path = self.path_beside_the_map(name);
                files::new_map(&path, self.strict_folder())?;
                path
            }
            Some(original) => {
                let from = self.path_of_level(original);
                let source = Source::File(from.clone());
                let level = self.loader.level(&source, Arc::new(source.read()?));
                if let Some(limit) = level.map.oversize {
                    return Err(io::Error::other(limit));
                }
                files::carry(&level, &source, &from.with_file_name(name), &self.loader)?.0
            }
        };
        let new_project = self.loader.project_for(&Source::File(path.clone()), &mut Vec::new());
        let Some(new_name) =
            new_project.map_path.filter(|_| new_project.location.path == project.location.path)
        else {
            return Ok(path);
        };
        let outcome = campaign::edit_project_file(self.source(), &self.loader, |project| {
            let mut names = project.level_names();
            if names.is_empty() {
                names.clone_from(&default_names);
            }
            if !names.contains(&new_name) {
                let after_the_original =
                    names.iter().position(|name| Some(name.as_str()) == original).map(|index| index + 1);
                names.insert(after_the_original.unwrap_or(names.len()), new_name.clone());
            }
            project.with_levels(&names)
        });
        if let Err(error) = outcome {
            self.warn(vec![format!("{name} is not in the campaign: {}", files::reason(&error))]);
        }
        Ok(path)
    }

    fn rename_level(&mut self, old_name: &str, name: &str) -> io::Result<PathBuf> {
        let old_path = self.path_of_level(old_name);
        let new_path = old_path.with_file_name(name);
        let [old, new] = [&old_path, &new_path].map(|path| Source::File(path.clone()));
        let project = self.read_project();
        project.require_writable().map_err(io::Error::other)?;
        // Otherwise the campaign's list would keep the old name.
        if !self.loader.project_for(&old, &mut Vec::new()).is_in_the_place_of(&project.for_level(old_name)) {
            return Err(io::Error::other(format!(
                "{old_name} belongs to another project, or is not listed by its direct path"
            )));
        }
        // A recovery file is found by the map's name, so its edits would be lost.
        if self.folders.state.as_ref().is_some_and(|folder| RecoveryFile::new(folder, &old).exists()) {
            return Err(io::Error::other(format!(
                "{old_name} has unsaved edits from another window or run; open it first"
            )));
        }
        let old_map = files::lasting_name_of(&old);
        let new_name = campaign::rename(&old_path, &new_path, &self.loader)?;
        if let Some(index) = index_in(&self.sources, &old) {
            self.sources[index] = Source::File(files::short_path(&new_path).into());
        }
        let mut updates = vec![RecordUpdate::Renamed { old_map, new_map: files::lasting_name_of(&new) }];
        let campaign = campaign_key(&project);
        if self.profile.records().level_reached(campaign.as_deref()) == Some(old_name) {
            updates.push(RecordUpdate::Reached { campaign, level: new_name });
        }
        self.store_updates(updates);
        Ok(new_path)
    }

    pub(super) fn find_map_affected_by(&self, old: &ProjectFile, new: &ProjectFile) -> Option<String> {
        let (map_path, level) = (self.source().path()?, self.document_level());
        let is_affected = |path: &Path, name: &str| {
            let [before, after] = [old, new].map(|project| project.for_level(name).declarations().dialect());
            if before == after {
                return false;
            }
            let Ok(map) = Source::File(path.into()).read() else { return false };
            let grid = map.in_dialect(&before).grid;
            let is_used = |kind: &Kind| grid.find_symbol(kind.symbol).next().is_some();
            before
                .legend
                .kinds()
                .iter()
                .any(|kind| kind.is_declared && after.legend.kind_of(kind.symbol) != kind && is_used(kind))
        };
        let paths = ProjectFolder::of(map_path, &level).maps().paths;
        let mut others = paths
            .iter()
            .map(|path| (path, old.path_to(path)))
            .filter(|(_, name)| old.map_path.as_ref() != Some(name));
        others.find(|(path, name)| is_affected(path, name)).map(|(_, name)| printable(name))
    }
}
