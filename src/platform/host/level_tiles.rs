//! Makes a level's tile for the menus: its title, goal, best time and picture.

use std::sync::Arc;

use glam::IVec2;

use crate::app::profile::BestTime;
use crate::app::{LevelSummary, LevelTile};
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer};
use crate::format::cub::printable;
use crate::format::texture::Image;
use crate::platform::files::{self, Loader, Source};

/// The picture is drawn this many times too large and then shrunk, which smooths its edges.
const OVERSAMPLING: i32 = 2;

/// One of the maps being played.
pub(super) struct ListedLevel<'a> {
    pub index: usize,
    pub source: &'a Source,
    pub best_time: Option<&'a BestTime>,
}

impl ListedLevel<'_> {
    pub fn tile(&self, size: IVec2, loader: &Loader) -> LevelTile {
        let map = match self.source.read() {
            Ok(map) => Arc::new(map),
            Err(error) => return self.broken_tile(&files::reason(&error)),
        };
        let level = Arc::new(loader.level(self.source, map));
        if level.report.is_broken() {
            return self.broken_tile(&format!("it has {}", level.report.summary()));
        }
        let summary = LevelSummary {
            title: level.setup.title.clone().unwrap_or_else(|| self.file_name()),
            goal: level.goal(),
            has_an_end: level.has_an_end(),
            best_time: self.best_time.and_then(|best| best.time_for(&files::fingerprint_of(&level))),
            picture: first_view(World::new(level), size),
        };
        LevelTile { index: self.index, summary }
    }

    pub fn broken_tile(&self, why: &str) -> LevelTile {
        let goal = printable(format!("This map cannot be played: {why}."));
        LevelTile {
            index: self.index,
            summary: LevelSummary { title: self.file_name(), goal, ..LevelSummary::default() },
        }
    }

    fn file_name(&self) -> String {
        printable(self.source.file_name().unwrap_or_default())
    }
}

/// Draws the view from the spawn. It has no plan, since that would reveal the maze.
fn first_view(mut world: World, size: IVec2) -> Option<Image> {
    let pose = world.player()?;
    world.finish_light_around(pose.position);
    let size = size.max(IVec2::ONE);
    let large_size = size * OVERSAMPLING;
    let camera = Camera::new(pose, large_size, 1.0);
    let pixels = Frame::capture(large_size, |frame| {
        Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame);
    });
    let large = Image::of_opaque_pixels(large_size.x as usize, pixels);
    Some(large.shrunk_to_fit(size.x as usize, size.y as usize))
}
