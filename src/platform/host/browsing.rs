//! Lists a project's files, and makes thumbnails and previews. This only reads, so it runs beside the worker.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;

use super::level_tiles::ListedLevel;
use super::pictures::PictureFile;
use crate::app::overlay;
use crate::app::profile::Records;
use crate::app::{
    Browser, Errand, FileChoice, FileKind, LevelTile, ListedFile, Listing, Reply, Target, Thumbnail, Trial,
};
use crate::check::Lookup;
use crate::engine::game::{World, look_of};
use crate::engine::render::{Frame, Look};
use crate::format::cub::{self, printable};
use crate::format::texture::Image;
use crate::level::Level;
use crate::platform::files::{self, Loader, ProjectFolder, Source};

pub struct ReadyErrand {
    pub(super) errand: Errand,
    pub(super) surroundings: Surroundings,
}

impl ReadyErrand {
    pub fn run(self) -> Reply {
        Reply::Finished((self.errand)(&self.surroundings))
    }
}

/// All that an errand needs to know of the open map.
pub(super) struct Surroundings {
    pub map_path: PathBuf,
    pub level: Arc<Level>,
    pub loader: Loader,
    pub sources: Vec<Source>,
    pub records: Records,
}

/// Any file in the folder may be read here, so a decoder's panic must cost no more than that one picture.
fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Browser for Surroundings {
    fn thumbnail(&self, kind: FileKind, file: &FileChoice, size: IVec2) -> Thumbnail {
        let make = || match kind {
            FileKind::Map => self.thumbnail_of_map(file, size),
            FileKind::Picture => self.thumbnail_of_picture(file, size),
        };
        without_panic(make).unwrap_or_else(|| broken_thumbnail("it cannot be read"))
    }

    fn look_with(&self, trial: &Trial) -> Option<Look> {
        without_panic(|| self.look_of_trial(trial))?
    }

    fn level_tile(&self, index: usize, size: IVec2) -> Option<LevelTile> {
        let source = self.sources.get(index)?;
        let level =
            ListedLevel { index, source, best_time: self.records.best_time(&files::lasting_name_of(source)) };
        Some(
            without_panic(|| level.tile(size, &self.loader))
                .unwrap_or_else(|| level.broken_tile("it cannot be read")),
        )
    }

    fn list(&self, kind: FileKind) -> Listing {
        let folder = ProjectFolder::of(&self.map_path, &self.level);
        let (on_disk, built_in): (_, Vec<&str>) = match kind {
            FileKind::Map => (folder.maps(), files::built_in_maps().collect()),
            FileKind::Picture => (folder.pictures(), files::built_in_pictures().collect()),
        };
        let uses = self.uses_of_pictures();
        let listed = |file: FileChoice, label: String| {
            let used_for = uses.iter().filter(|(used, _)| *used == file).map(|&(_, target)| target).collect();
            ListedFile { file, label: printable(label), used_for }
        };
        let mut files = Vec::new();
        for path in on_disk.paths {
            let label = path.strip_prefix(folder.top()).unwrap_or(&path).display().to_string();
            files.push(listed(FileChoice::OnDisk(path), label));
        }
        for name in built_in {
            let label = format!("built-in/{}", name.trim_start_matches("textures/"));
            files.push(listed(FileChoice::BuiltIn(name), label));
        }
        Listing { kind, files, is_cut_short: on_disk.is_cut_short, map_folder: folder.map_folder().into() }
    }
}

impl Surroundings {
    fn uses_of_pictures(&self) -> Vec<(FileChoice, Target)> {
        let textures = &self.level.textures;
        let mut lookups: Vec<_> =
            textures.iter().map(|(key, lookup)| (lookup, Target::Setting(*key))).collect();
        for kind in self.level.map.grid.legend().kinds() {
            lookups.extend(textures.of_kind(kind.symbol).map(|lookup| (lookup, Target::Kind(kind.symbol))));
        }
        let choice_of = |file: &Path| match files::built_in_pictures()
            .find(|path| file.is_relative() && file.ends_with(path))
        {
            Some(path) => FileChoice::BuiltIn(path),
            None => FileChoice::OnDisk(files::real_file(file)),
        };
        lookups.into_iter().filter_map(|(lookup, target)| Some((choice_of(lookup.file()?), target))).collect()
    }

    fn thumbnail_of_picture(&self, file: &FileChoice, size: IVec2) -> Thumbnail {
        match PictureFile::read(file, &self.map_path) {
            Ok(PictureFile { picture, .. }) => Thumbnail {
                image: Some(picture.image().shrunk_to_fit(size.x as usize, size.y as usize)),
                caption: format!("{} x {}", picture.size[0], picture.size[1]),
                is_broken: false,
            },
            Err(fault) => broken_thumbnail(&fault.to_string()),
        }
    }

    fn thumbnail_of_map(&self, file: &FileChoice, size: IVec2) -> Thumbnail {
        let source = source_of(file, &self.map_path);
        let map = match source.read() {
            Ok(map) => Arc::new(map),
            Err(error) => return broken_thumbnail(&files::reason(&error)),
        };
        let level = Arc::new(self.loader.level(&source, map));
        let mut world = World::new(level.clone());
        world.update_light();
        let pixels = Frame::capture(size, |frame| overlay::draw_map_thumbnail(frame, &world));
        let cells = level.map.grid.size();
        Thumbnail {
            image: Some(Image::of_opaque_pixels(size.x as usize, pixels)),
            caption: format!("{} x {} cells, {}", cells.x, cells.y, level.report.summary()),
            is_broken: level.report.is_broken(),
        }
    }

    /// A look depends on no cell, so the level that gives it has only the settings, and costs nothing to check.
    fn look_of_trial(&self, trial: &Trial) -> Option<Look> {
        let map = &self.level.map;
        let lines: Vec<&str> = map.settings.iter().map(|setting| &map.text[setting.span()]).collect();
        let mut settings = map.with_text(lines.join("\n"));
        let mut textures = self.level.textures.clone();
        match trial {
            Trial::Color(key, color) => {
                let edits = settings.set(*key, &color.to_string()).ok()?;
                settings = settings.with_text(cub::apply(&settings.text, &edits));
                textures.remove(*key);
            }
            Trial::Picture(target, file) => {
                let file = PictureFile::read(file, &self.map_path).ok()?;
                let (frames, columns) = file.frames_for(*target, &self.level);
                let mut declarations = self.level.setup.project.declarations();
                for kind in map.grid.legend().kinds().iter().filter(|kind| target.is_shown_by(kind)) {
                    if let Some(declared) = declarations.cells.iter_mut().find(|it| it.symbol == kind.symbol)
                    {
                        (declared.frames, declared.columns) = (frames, columns);
                    }
                }
                settings = settings.in_dialect(&declarations.dialect());
                let picture = Arc::new(file.picture);
                let lookup = Lookup::Found { file: PathBuf::new(), respelled: None, picture: Ok(picture) };
                match *target {
                    Target::Kind(symbol) => textures.set_for_kind(symbol, lookup),
                    Target::Setting(key) => {
                        textures.remove(key);
                        textures.add_frame(key, lookup);
                    }
                }
            }
        }
        Some(look_of(&Level::with_setup(None, Arc::new(settings), textures, self.level.setup.clone())))
    }
}

fn broken_thumbnail(why: &str) -> Thumbnail {
    Thumbnail { image: None, caption: printable(why), is_broken: true }
}

/// Where a path that the user has typed or chosen leads.
pub(super) fn beside_the_map(path: &Path, map_path: &Path) -> PathBuf {
    if let (Ok(within_home), Some(home)) = (path.strip_prefix("~"), std::env::home_dir()) {
        return home.join(within_home);
    }
    map_path.parent().unwrap_or(map_path).join(path.strip_prefix(".").unwrap_or(path))
}

/// A path within the working directory is made relative, as the user would have typed it.
pub(super) fn source_of(map: &FileChoice, open_map_path: &Path) -> Source {
    match map {
        FileChoice::BuiltIn(name) => Source::BuiltIn(name),
        FileChoice::OnDisk(path) => {
            let path = beside_the_map(path, open_map_path);
            Source::File(files::short_path(&path).into())
        }
    }
}
