//! Copies pictures into a project. It overwrites nothing, and changes what no other map finds.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::paths::{real_file, real_folder};
use super::pictures::read_texture;
use super::save::{create, is_free, numbered};
use super::walk::list_files;
use super::{Source, built_in};
use crate::format::cub::{self, KindTexture};
use crate::format::texture::Fault;
use crate::level::project::ProjectFile;

const USUAL_FOLDER: &str = "textures";

/// The bytes of a picture that a level has found. A built-in one has a relative path.
pub fn picture_bytes(file: &Path) -> Result<Vec<u8>, Fault> {
    match built_in::file(&file.to_string_lossy()) {
        Some(bytes) => Ok(bytes.into()),
        None => read_texture(file),
    }
}

pub struct Importer {
    top: PathBuf,
    /// Another project that lies inside this one. Its files may go, so they do not count as being here.
    inner_project: Option<PathBuf>,
    /// How the paths that maps and kinds name end. A new file with such an end could be found in place of another.
    named_paths: Vec<PathBuf>,
    created_files: Vec<PathBuf>,
}

impl Importer {
    /// Reads every map of the project.
    pub fn new(top: &Path, project: &ProjectFile, source_top: Option<&Path>) -> Self {
        let inner_project =
            source_top.filter(|&other| other != top && other.starts_with(top)).map(PathBuf::from);
        let mut importer =
            Self { top: top.into(), inner_project, named_paths: Vec::new(), created_files: Vec::new() };
        for kind in project.project().kinds() {
            if let KindTexture::File(file) = &kind.texture {
                importer.reserve(&real_file(file));
            }
            if let Some(file) = &kind.behavior.used_texture {
                importer.reserve(&real_file(file));
            }
        }
        for path in list_files(top, cub::has_map_extension).paths {
            let Ok(map) = Source::File(path).read() else { continue };
            // The map's keys may be its own, so any word outside its rows may be a path, or the end of one.
            let rows = map.rows_span();
            let words = [&map.text[..rows.start], &map.text[rows.end..]].join("\n").replace('\\', "/");
            let setting_paths = map.settings.iter().flat_map(|setting| setting.paths(&map.text));
            let words = words.split(|letter: char| letter.is_whitespace() || ",;\"'".contains(letter));
            for path in setting_paths.chain(words.filter(|word| word.contains('.')).map(String::from)) {
                importer.reserve(Path::new(&path));
            }
        }
        importer
    }

    /// No later copy will be found by this path.
    pub fn reserve(&mut self, path: &Path) {
        let end = comparable_end(path);
        if end.file_name().is_some() && !self.named_paths.contains(&end) {
            self.named_paths.push(end);
        }
    }

    pub fn is_inside(&self, file: &Path) -> bool {
        let file = real_file(file);
        file.starts_with(&self.top)
            && !self.inner_project.as_ref().is_some_and(|inner| file.starts_with(inner))
    }

    /// Whether the project has these bytes at the path, or can get them there.
    pub fn can_hold(&self, target: &Path, bytes: &[u8]) -> bool {
        let target = real_file(target);
        if !self.is_inside(&target) {
            return false;
        }
        if !is_free(&target) {
            return holds(&target, bytes);
        }
        let end = comparable_end(&target);
        let is_under_a_file =
            target.ancestors().find(|folder| !is_free(folder)).is_some_and(|it| !it.is_dir());
        !is_under_a_file && !self.named_paths.iter().any(|named| end.ends_with(named))
    }

    /// Writes a file that `can_hold` has allowed.
    pub fn write(&mut self, target: &Path, bytes: &[u8]) -> io::Result<()> {
        let target = real_file(target);
        if is_free(&target) {
            create(&target, bytes)?;
            self.created_files.push(target);
        }
        Ok(())
    }

    /// Copies a picture into the project, and returns the copy. Without a usable `folder`, it goes into `textures`.
    pub fn import(&mut self, file: &Path, folder: Option<&Path>) -> io::Result<PathBuf> {
        let bytes =
            picture_bytes(file).map_err(|fault| io::Error::other(format!("{}: {fault}", file.display())))?;
        let wanted = folder.map(|folder| folder.join(file.file_name().unwrap_or_default()));
        let usual = usual_paths(file).map(|path| real_folder(&self.top).join(path));
        let mut targets = wanted.iter().flat_map(|path| numbered(path).take(100)).chain(usual);
        let target = targets.find(|target| self.can_hold(target, &bytes)).ok_or(ErrorKind::AlreadyExists)?;
        self.write(&target, &bytes)?;
        Ok(target)
    }

    /// Removes the copies again, after a failure.
    pub fn roll_back(self) {
        for file in self.created_files {
            _ = fs::remove_file(file);
        }
    }
}

/// The paths from a project's top that a new picture may get, best first.
pub(super) fn usual_paths(file: &Path) -> impl Iterator<Item = PathBuf> {
    let name = Path::new(file.file_name().unwrap_or_default());
    let in_the_usual_folder = numbered(name).map(|name| Path::new(USUAL_FOLDER).join(name));
    // `textures` may be a file, or a link that leads out of the project.
    in_the_usual_folder.take(100).chain(numbered(name))
}

pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    read_texture(path).is_ok_and(|content| content == bytes)
}

/// The names after the last `..`, in lower case, since a texture is also looked for in other folders and cases.
fn comparable_end(path: &Path) -> PathBuf {
    let steps = path.components().rev().take_while(|step| matches!(step, Component::Normal(_)));
    let names: Vec<String> = steps.map(|step| step.as_os_str().to_string_lossy().to_lowercase()).collect();
    names.iter().rev().collect()
}
