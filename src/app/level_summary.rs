//! What the menus show of a level: its title, goal, best time and picture.

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::profile::{BestTime, fingerprint_of};
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer};
use crate::format::cub::printable;
use crate::format::texture::Image;
use crate::level::Level;

/// The picture is drawn this many times too large and then shrunk, which smooths its edges.
const OVERSAMPLING: i32 = 2;

/// Its texts are safe to print.
#[derive(Clone, Debug, Default)]
pub struct LevelSummary {
    pub title: String,
    pub goal: String,
    /// A map with no item and no exit cannot be finished.
    pub has_an_end: bool,
    pub best_time: Option<Duration>,
    /// `None` if the map cannot be played.
    pub picture: Option<Image>,
}

pub struct LevelTile {
    pub index: usize,
    pub summary: LevelSummary,
}

impl LevelSummary {
    /// This is slow, so it is for the host. The size is that of the picture.
    pub fn new(level: Arc<Level>, file_name: &str, best_time: Option<&BestTime>, size: IVec2) -> Self {
        if level.report.is_broken() {
            return Self::broken(file_name, &format!("it has {}", level.report.summary()));
        }
        Self {
            title: level.setup.title.clone().unwrap_or_else(|| printable(file_name)),
            goal: level.goal(),
            has_an_end: level.has_an_end(),
            best_time: best_time.and_then(|best| best.time_for(&fingerprint_of(&level))),
            picture: first_view(World::new(level), size),
        }
    }

    pub fn broken(file_name: &str, why: &str) -> Self {
        let goal = printable(format!("This map cannot be played: {why}."));
        Self { title: printable(file_name), goal, ..Self::default() }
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
