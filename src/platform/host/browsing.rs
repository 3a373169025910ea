//! Runs errands: listings, thumbnails and previews. They only read, so they have a thread of their own.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use super::listing;
use super::paths::source_of;
use super::pictures::PictureFile;
use crate::app::overlay;
use crate::app::profile::Records;
use crate::app::{
    Browser, FileChoice, FileKind, LevelSummary, LevelTile, Listing, ProjectMap, Reply, Target, Thumbnail,
    Trial,
};
use crate::check::Lookup;
use crate::engine::game::{World, look_of};
use crate::engine::render::{Frame, Look};
use crate::format::cub::printable;
use crate::format::texture::Image;
use crate::level::Level;
use crate::platform::files::{self, Loader, Source};

pub struct ReadyErrand {
    pub(super) work: Box<dyn FnOnce(&ErrandContext) -> Reply + Send>,
    pub(super) context: ErrandContext,
}

impl ReadyErrand {
    pub fn run(self) -> Reply {
        (self.work)(&self.context)
    }
}

/// What an errand needs to know about the open map.
pub(super) struct ErrandContext {
    pub map_path: PathBuf,
    pub level: Arc<Level>,
    pub loader: Loader,
    pub sources: Vec<Source>,
    pub records: Records,
}

/// Catches a decoder's panic, so that one bad file in the folder breaks only its own picture.
fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Browser for ErrandContext {
    fn thumbnail(&self, kind: FileKind, file: &FileChoice, size: IVec2) -> Thumbnail {
        let make = || match kind {
            FileKind::Map => self.thumbnail_of_map(file, size),
            FileKind::Picture => self.thumbnail_of_picture(file, size),
        };
        catch_panic(make).unwrap_or_else(|| broken_thumbnail("it cannot be read"))
    }

    fn look_with(&self, trial: &Trial) -> Option<Look> {
        catch_panic(|| self.look_of_trial(trial))?
    }

    fn list(&self, kind: FileKind) -> Listing {
        listing::list(kind, &self.map_path, &self.level)
    }

    fn project_maps(&self) -> Vec<ProjectMap> {
        listing::project_maps(&self.map_path, &self.level, &self.level.setup.project, &self.loader)
    }
}

impl ErrandContext {
    pub fn level_tile(&self, index: usize, size: IVec2) -> Option<LevelTile> {
        let source = self.sources.get(index)?;
        let file_name = source.file_name().unwrap_or_default();
        let best_time = self.records.best_time(&files::lasting_name_of(source));
        let summarize = || match source.read() {
            Ok(map) => LevelSummary::new(
                Arc::new(self.loader.level(source, Arc::new(map))),
                &file_name,
                best_time,
                size,
            ),
            Err(error) => LevelSummary::broken(&file_name, &files::reason(&error)),
        };
        let summary =
            catch_panic(summarize).unwrap_or_else(|| LevelSummary::broken(&file_name, "it cannot be read"));
        Some(LevelTile { index, summary })
    }

    fn thumbnail_of_picture(&self, file: &FileChoice, size: IVec2) -> Thumbnail {
        match PictureFile::read(file, &self.map_path) {
            Ok(file) => {
                let (image, [width, height]) = (file.picture.image(), file.picture.size);
                let frames = file.library_entry().map_or(1, |entry| entry.frames());
                let first_frame =
                    Image::from_fn(image.width / frames as usize, image.height, |x, y| image.row(y)[x]);
                Thumbnail {
                    image: Some(first_frame.trimmed().shrunk_to_fit(size.x as usize, size.y as usize)),
                    caption: format!("{width} x {height}"),
                    is_broken: false,
                }
            }
            Err(fault) => broken_thumbnail(&fault.to_string()),
        }
    }

    fn thumbnail_of_map(&self, file: &FileChoice, size: IVec2) -> Thumbnail {
        let source = source_of(file, &self.map_path);
        let is_open =
            source.path().is_some_and(|path| files::real_file(path) == files::real_file(&self.map_path));
        let level = match source.read() {
            Ok(_) if is_open => self.level.clone(),
            Ok(map) => Arc::new(self.loader.level(&source, Arc::new(map))),
            Err(error) => return broken_thumbnail(&files::reason(&error)),
        };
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

    /// A look does not depend on the cells, so it is made from the settings alone, which are quick to check.
    fn look_of_trial(&self, trial: &Trial) -> Option<Look> {
        let map = &self.level.map;
        let lines: Vec<&str> = map.settings.iter().map(|setting| &map.text[setting.span()]).collect();
        let file = PictureFile::read(&trial.picture, &self.map_path).ok()?;
        let (frames, columns) = file.frames_for(trial.target, &self.level);
        let mut declarations = self.level.setup.project.declarations();
        for kind in map.grid.legend().kinds().iter().filter(|kind| trial.target.is_shown_by(kind)) {
            if let Some(declared) = declarations.cells.iter_mut().find(|it| it.symbol == kind.symbol) {
                (declared.frames, declared.columns) = (frames, columns);
            }
        }
        let settings = map.with_text(lines.join("\n")).in_dialect(&declarations.dialect());
        let lookup =
            Lookup::Found { file: PathBuf::new(), respelled: None, picture: Ok(Arc::new(file.picture)) };
        let mut textures = self.level.textures.clone();
        for key in trial.target.keys() {
            textures.remove(key);
            textures.add_frame(key, lookup.clone());
        }
        if let Target::Kind(symbol) = trial.target {
            textures.set_for_kind(symbol, lookup);
        }
        Some(look_of(&Level::with_setup(None, Arc::new(settings), textures, self.level.setup.clone())))
    }
}

fn broken_thumbnail(why: &str) -> Thumbnail {
    Thumbnail { image: None, caption: printable(why), is_broken: true }
}
