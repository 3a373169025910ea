//! The colour of each kind of cell on a plan.
//!
//! A kind that a dialect declares takes the mean colour of its texture. That is made lighter for walls and things, and
//! darker for floors, so that the shape of the map stays plain whatever its textures are.

use super::theme;
use crate::engine::render::Look;
use crate::format::cub::{Cell, Kind, Legend, Role};

/// Values of the brightest channel.
const DARKEST_WALL_OR_THING: u32 = 175;
const BRIGHTEST_FLOOR: u32 = 95;

pub struct PlanColors {
    by_cell: [u32; 256],
}

impl PlanColors {
    pub fn new(legend: &Legend, look: &Look) -> Self {
        let mut by_cell = [0; 256];
        for (color, kind) in by_cell.iter_mut().zip(legend.kinds()) {
            *color = color_of(kind, legend, look);
        }
        Self { by_cell }
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> u32 {
        self.by_cell[cell.index()]
    }

    /// The colours of what the cells stand on: plain floor for a door, an item, a prop or the spawn.
    pub fn of_the_ground(&self, legend: &Legend) -> Self {
        let mut by_cell = self.by_cell;
        for (color, kind) in by_cell.iter_mut().zip(legend.kinds()) {
            if kind.role.has_floor() && kind.role != Role::Floor {
                *color = theme::of_role(Role::Floor);
            }
        }
        Self { by_cell }
    }
}

fn color_of(kind: &Kind, legend: &Legend, look: &Look) -> u32 {
    if !kind.is_declared {
        return theme::of_role(kind.role);
    }
    let Some(mean) = look.color_of(legend.cell_of(kind.symbol)) else {
        return theme::of_role(kind.role);
    };
    if kind.role == Role::Floor {
        return with_brightness(mean, brightness_of(mean).min(BRIGHTEST_FLOOR));
    }
    with_brightness(mean, brightness_of(mean).max(DARKEST_WALL_OR_THING))
}

fn brightness_of(color: u32) -> u32 {
    let [_, red, green, blue] = color.to_be_bytes();
    u32::from(red.max(green).max(blue))
}

/// Keeps the hue. Black has none, so it becomes grey.
pub(super) fn with_brightness(color: u32, brightness: u32) -> u32 {
    let old_brightness = brightness_of(color);
    if old_brightness == 0 {
        return brightness * 0x010101;
    }
    let scaled = |channel: u8| (u32::from(channel) * brightness / old_brightness) as u8;
    let [_, red, green, blue] = color.to_be_bytes();
    u32::from_be_bytes([0, scaled(red), scaled(green), scaled(blue)])
}
