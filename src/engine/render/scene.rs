//! Everything that a frame shows.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use glam::IVec2;

use super::look::WallTextureIndex;
use super::ray::Hit;
use super::{Light, Look, wall_beside};
use crate::format::cub::Grid;
use crate::format::texture::Picture;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub look: &'a Look,
    /// How far each door is open, from 0 to 1. A door that is not listed is shut.
    pub doors: &'a HashMap<IVec2, f64>,
    /// The cells whose items have been collected, or whose switches have been used.
    pub taken: &'a HashSet<IVec2>,
    /// The lighting. With `None`, texels are drawn unchanged.
    pub light: Option<Light<'a>>,
    /// Selects the frame of each animation.
    pub time: Duration,
}

impl<'a> Scene<'a> {
    #[inline]
    pub(super) fn is_secret_door(&self, at: IVec2) -> bool {
        self.grid.legend().secret_doors().contains(self.grid.get(at))
    }

    pub(super) fn openness_of(&self, door: IVec2) -> f64 {
        self.doors.get(&door).copied().unwrap_or(0.0)
    }

    /// The texture on the face of a wall or a secret door.
    #[inline]
    pub(super) fn wall_texture_index(&self, hit: Hit) -> WallTextureIndex {
        let mut cell = self.grid.get(hit.cell);
        if self.grid.legend().secret_doors().contains(cell) && self.look.picture_of(cell).is_none() {
            cell = wall_beside(self.grid, hit.cell, hit.direction);
        }
        match self.look.used_wall_texture_index(cell) {
            Some(index) if self.taken.contains(&hit.cell) => index,
            _ => self.look.wall_texture_index(cell, hit.direction),
        }
    }

    /// The picture that a cell shows in place of the level's floor.
    #[inline]
    pub(super) fn own_floor_at(&self, at: IVec2) -> Option<&'a Picture> {
        self.look.own_floor_of(self.look.floor_under(self.grid, at))
    }
}
