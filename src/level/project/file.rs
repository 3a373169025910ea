//! A project file's text, as it applies to one map.

use std::path::{Component, Path};
use std::sync::Arc;

use super::{BrokenFile, Declarations, FileLocation, MAX_FILE_BYTES, Project};
use crate::format::cub::{self, Encoding};

/// A valid project file. One that does not exist yet has an empty text.
///
/// The default has no location, and stands for `--no-config`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProjectFile {
    pub location: FileLocation,
    /// The path from the file's folder to the map, for matching patterns. `None` for a map with no file.
    pub map_path: Option<String>,
    /// The file on disk, while it has a mistake. The text is then its last good version.
    pub broken_file: Option<Arc<BrokenFile>>,
    /// What a guess assumed about the map. The file wins over it.
    pub guessed: Arc<Declarations>,
    /// Other projects read the file too, so a new kind goes into the map's own section.
    pub is_shared: bool,
    pub encoding: Encoding,
    text: Arc<str>,
    project: Arc<Project>,
}

impl ProjectFile {
    pub fn empty(location: FileLocation) -> Self {
        Self { location, ..Self::default() }
    }

    pub fn parse(bytes: &[u8], location: FileLocation) -> Result<Self, BrokenFile> {
        let project = Arc::new(Project::parse(bytes, &location)?);
        let (text, encoding) = cub::decode(bytes);
        Ok(Self { text: text.into(), encoding, project, ..Self::empty(location) })
    }

    /// The same file with another text. An error says what is wrong with that text.
    pub fn with_text(&self, text: &str) -> Result<Self, String> {
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("{} would be larger than the limit of 1 MiB", self.location.label));
        }
        match Project::parse_text(text, Encoding::Utf8, &self.location) {
            Ok(project) => Ok(Self { text: text.into(), project: Arc::new(project), ..self.clone() }),
            Err(broken) => Err(broken.problem().message.clone()),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The settings that apply to the map.
    pub fn declarations(&self) -> Declarations {
        let mut declarations = Declarations::clone(&self.guessed);
        declarations.overlay(&self.project.declarations_for(self.map_path.as_deref()));
        declarations
    }

    pub fn is_turned_off(&self) -> bool {
        self.location == FileLocation::default()
    }

    /// Whether the file is part of the program, and so has no folder.
    pub fn is_built_in(&self) -> bool {
        !self.is_turned_off() && self.location.path.is_relative()
    }

    /// Whether the other's paths and patterns mean what they would mean in this one.
    pub fn is_in_the_place_of(&self, other: &Self) -> bool {
        self.location.path == other.location.path && self.map_path == other.map_path
    }

    /// Fails, with the reason, if a change to the text could not be saved.
    pub fn require_writable(&self) -> Result<(), String> {
        let label = &self.location.label;
        if self.is_turned_off() {
            return Err("--no-config turns cub3d.toml off".into());
        }
        if let Some(broken_file) = &self.broken_file {
            return Err(format!("fix line {} of {label} first", broken_file.problem().start.line));
        }
        if self.encoding == Encoding::Undecodable {
            return Err(format!("{label} has bytes that are not UTF-8"));
        }
        Ok(())
    }

    /// Returns the path of a file, as the project file would write it.
    pub fn path_to(&self, file: &Path) -> String {
        relative_path(self.location.folder(), file)
    }
}

/// The relative path from a folder to a file, with forward slashes. It is absolute if the two have no root in common.
pub fn relative_path(folder: &Path, file: &Path) -> String {
    let shared_count =
        folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    if shared_count == 0 && file.is_absolute() {
        return file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    }
    let steps_up = folder.components().skip(shared_count).map(|_| Component::ParentDir);
    let steps = steps_up.chain(file.components().skip(shared_count));
    let names: Vec<_> = steps.map(|step| step.as_os_str().to_string_lossy()).collect();
    if names.is_empty() { ".".into() } else { names.join("/") }
}
