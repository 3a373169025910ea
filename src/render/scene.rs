//! What there is to draw.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use crate::cub::Grid;
use crate::texture::Picture;

#[derive(Clone, Debug)]
pub enum Surface {
    Color(u32),
    Texture(Arc<Picture>),
}

#[derive(Clone, Debug)]
pub struct Look {
    /// What a ray going north, east, south and west shows; then void and unknown cells.
    pub walls: [Arc<Picture>; 5],
    pub floor: Surface,
    pub ceiling: Surface,
    pub door: Arc<Picture>,
    pub item: Arc<Picture>,
}

impl Look {
    /// Lays each texture out now, so that no frame has to.
    pub fn new(
        walls: [Arc<Picture>; 5],
        floor: Surface,
        ceiling: Surface,
        door: Arc<Picture>,
        item: Arc<Picture>,
    ) -> Self {
        walls.iter().for_each(|wall| _ = wall.wall());
        door.cutout(Duration::ZERO);
        item.cutout(Duration::ZERO);
        for surface in [&floor, &ceiling] {
            if let Surface::Texture(picture) = surface {
                picture.flat();
            }
        }
        Self { walls, floor, ceiling, door, item }
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub look: &'a Look,
    /// How far each door is open, from 0 to 1. Any other is shut.
    pub doors: &'a HashMap<IVec2, f64>,
    /// Items that are gone.
    pub taken: &'a HashSet<IVec2>,
    /// Picks the frames of animations.
    pub time: Duration,
}
