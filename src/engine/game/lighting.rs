//! The light of the level that is shown.

use glam::DVec2;

use crate::engine::render::{Fog, Light, LightField};
use crate::format::cub::{Grid, Rgb};
use crate::level::project::Lighting;

const WHITE: Rgb = Rgb([255; 3]);
pub const DEFAULT_FOG_DISTANCE: f64 = 14.0;

#[derive(Default)]
pub struct LevelLight {
    lighting: Lighting,
    /// `None` if the level has no lighting settings and no kind of lamp. It is then drawn as in a basic engine.
    field: Option<LightField>,
    is_finished: bool,
}

impl LevelLight {
    pub fn new(lighting: Lighting, grid: &Grid) -> Self {
        let has_lamps = grid.legend().kinds().iter().any(|kind| kind.light.is_some());
        if lighting == Lighting::default() && !has_lamps {
            return Self { is_finished: true, ..Self::default() };
        }
        Self { lighting, field: Some(LightField::new(lighting.ambient.unwrap_or(WHITE))), is_finished: false }
    }

    pub fn lighting(&self) -> Lighting {
        self.lighting
    }

    pub fn is_plain(&self) -> bool {
        self.field.is_none()
    }

    pub fn light(&self) -> Option<Light<'_>> {
        Light::new(self.field.as_ref(), self.fog())
    }

    fn fog(&self) -> Option<Fog> {
        let Lighting { fog_color, fog_distance, .. } = self.lighting;
        if fog_color.is_none() && fog_distance.is_none() {
            return None;
        }
        Some(Fog {
            color: fog_color.map_or(0, Rgb::packed),
            distance: fog_distance.unwrap_or(DEFAULT_FOG_DISTANCE),
        })
    }

    pub fn mark_as_outdated(&mut self) {
        if let Some(field) = &mut self.field {
            field.mark_as_outdated();
        }
    }

    pub fn update(&mut self, grid: &Grid, centre: DVec2) {
        if let Some(field) = &mut self.field {
            self.is_finished = field.update(grid, centre);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}
