//! Keeps the recovery file up to date with the unsaved edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::Versions;
use crate::format::cub::printable;
use crate::level::Texts;
use crate::level::project::ProjectFile;
use crate::platform::files::recovery::{RecoveredProject, RecoveryFile};
use crate::platform::files::{self, Source};

/// Writes are at least this far apart. On a huge map, the pause grows with the time that a write takes.
const PAUSE: Duration = Duration::from_millis(200);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct RecoveryWriter {
    /// `None` if the user has no home folder.
    file: Option<RecoveryFile>,
    map_path: PathBuf,
    unsaved: Option<Versions>,
    /// The time of the next write. `None` while the file is up to date.
    due_at: Option<Instant>,
    earliest_write: Instant,
    is_failing: bool,
}

impl RecoveryWriter {
    pub fn without_a_map() -> Self {
        Self::new(None, &Source::Unnamed, PathBuf::new())
    }

    pub fn new(state_folder: Option<&Path>, source: &Source, map_path: PathBuf) -> Self {
        Self {
            file: state_folder.map(|folder| RecoveryFile::new(folder, source)),
            map_path,
            unsaved: None,
            due_at: None,
            earliest_write: Instant::now(),
            is_failing: false,
        }
    }

    /// Returns the edits that an earlier run left, unless the map has them already. An error is a sentence for the user.
    pub fn take_over_recovered(&mut self, disk: &Texts) -> Result<Option<Versions>, String> {
        let Some(file) = &mut self.file else {
            return Ok(None);
        };
        let Some(recovery) = file.take_over()? else {
            return Ok(None);
        };
        let [base_project, my_project] = match &recovery.project {
            Some(recovered) => recovered_projects(recovered, &disk.project)?,
            None => [disk.project.clone(), disk.project.clone()],
        };
        let texts = |map: &str, project| {
            disk.with_map(Arc::new(disk.map.with_text(map.into()))).with_project(project)
        };
        let versions =
            Versions { base: texts(&recovery.base, base_project), mine: texts(&recovery.text, my_project) };
        if !versions.mine.differ_from(disk) {
            file.remove();
            return Ok(None);
        }
        Ok(Some(versions))
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved.is_some()
    }

    pub fn keep(&mut self, unsaved: Versions) {
        self.unsaved = Some(unsaved);
        self.due_at = Some(self.earliest_write);
    }

    pub fn remove(&mut self) {
        if let Some(file) = &mut self.file {
            file.remove();
        }
        self.unsaved = None;
        self.due_at = None;
    }

    pub fn due_at(&self) -> Option<Instant> {
        self.due_at
    }

    /// Writes the file, and tries again later if that fails. Returns a warning only for the first failure in a row.
    pub fn write(&mut self) -> Option<String> {
        self.due_at?;
        let start = Instant::now();
        let outcome = self.try_to_write();
        let pause = if outcome.is_ok() { PAUSE } else { PAUSE_AFTER_FAILURE };
        self.earliest_write = Instant::now() + pause.max(start.elapsed() * 4);
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        let Err(why) = outcome else {
            self.due_at = None;
            return None;
        };
        self.due_at = Some(self.earliest_write);
        if was_failing { None } else { Some(format!("Unsaved edits would not survive a crash: {why}")) }
    }

    fn try_to_write(&mut self) -> Result<(), String> {
        let Some(Versions { base, mine }) = &self.unsaved else {
            return Ok(());
        };
        let file = self.file.as_mut().ok_or("there is no home folder")?;
        file.write(base, mine)
            .map_err(|error| format!("{}: {}", file.first_name().display(), files::reason(&error)))
    }
}

/// Returns the base and the edited project file, with the location that they had when they were stored.
fn recovered_projects(recovered: &RecoveredProject, disk: &ProjectFile) -> Result<[ProjectFile; 2], String> {
    let mut file = disk.clone();
    file.location.path = PathBuf::from(&*recovered.path);
    file.map_path.clone_from(&recovered.map);
    Ok([file.with_text(&recovered.base)?, file.with_text(&recovered.text)?])
}

/// Makes a last attempt, after a signal or a panic. If that fails too, the edits are saved beside the map.
impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        if self.due_at.is_none() {
            return;
        }
        let (Err(why), Some(Versions { base, mine })) = (self.try_to_write(), &self.unsaved) else {
            return;
        };
        let mut text = mine.map.text.clone();
        // The project file's lines are added to the map as comments.
        if mine.project.text() != base.project.text() {
            text += "\n# The unsaved cub3d.toml:\n";
            text.extend(mine.project.text().lines().map(|line| format!("# {line}\n")));
        }
        let outcome =
            match files::keep_beside(&self.map_path, "unsaved", text.as_bytes(), Some(&std::env::temp_dir()))
            {
                Ok(path) => format!("Your unsaved edits are in {}", path.display()),
                Err(error) => {
                    format!("Your unsaved edits cannot be kept elsewhere either: {}", files::reason(&error))
                }
            };
        log::warn!("{}", printable(format!("The recovery file cannot be written ({why}). {outcome}")));
    }
}
