//! A picture that the user points at or chooses.

use std::path::{Path, PathBuf};

use super::paths::beside_the_map;
use crate::app::{FileChoice, Target};
use crate::format::cub::{Kind, KindTexture};
use crate::format::texture::{self, Fault, Picture};
use crate::level::{Level, library};
use crate::platform::files;

pub(super) struct PictureFile {
    /// A built-in picture's path is relative, and is not on disk.
    pub path: PathBuf,
    bytes: Vec<u8>,
    pub picture: Picture,
}

impl PictureFile {
    pub fn read(file: &FileChoice, map_path: &Path) -> Result<Self, Fault> {
        let path = match file {
            FileChoice::BuiltIn(path) => PathBuf::from(path),
            FileChoice::OnDisk(path) => files::real_file(&beside_the_map(path, map_path)),
        };
        let bytes = files::picture_bytes(&path)?;
        Ok(Self { picture: texture::decode_file(&path, &bytes)?, path, bytes })
    }

    pub fn library_entry(&self) -> Option<&'static library::Entry> {
        files::library_entry_for(files::built_in_picture_with(&self.bytes)?)
    }

    /// Returns the `frames` and `columns` that the picture needs for this target.
    ///
    /// They come from a kind that already shows it, or else from the animation that it replaces, if the shapes match.
    pub fn frames_for(&self, target: Target, level: &Level) -> (u32, Option<u32>) {
        if let Some(entry) = self.library_entry() {
            return (entry.frames(), None);
        }
        let shows_it = |kind: &&Kind| matches!(&kind.texture, KindTexture::File(file) if files::real_file(file) == self.path);
        let mut in_use = level.map.grid.legend().kinds().iter().filter(|kind| target.is_shown_by(kind));
        let replaced = in_use.find(|kind| {
            let old = level.pictures_of(kind).first();
            let [width, height] = self.picture.size;
            let has_its_shape = old.and_then(|old| old.picture()).is_some_and(|old| {
                width > height && old.size[0] as u64 * height as u64 == old.size[1] as u64 * width as u64
            });
            has_its_shape
                || old.and_then(|old| old.file()).is_some_and(|old| files::real_file(old) == self.path)
        });
        let in_the_project = level.setup.project.project().kinds().find(shows_it);
        in_the_project.or(replaced).map_or((1, None), |kind| (kind.frames, kind.columns))
    }
}
