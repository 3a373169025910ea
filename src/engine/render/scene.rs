//! Everything that a frame shows.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use glam::IVec2;

use super::{Light, Look};
use crate::format::cub::Grid;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub grid: &'a Grid,
    pub look: &'a Look,
    /// How far each door is open, from 0 to 1. A door that is not listed is shut.
    pub doors: &'a HashMap<IVec2, f64>,
    /// The cells whose items have been collected.
    pub taken: &'a HashSet<IVec2>,
    /// The lighting. With `None`, texels are drawn unchanged.
    pub light: Option<Light<'a>>,
    /// Selects the frame of each animation.
    pub time: Duration,
}
