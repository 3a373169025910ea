//! The shade of a wall, door or sprite, from the light field, the fog and its distance.

use glam::DVec2;

use super::color::{self, FULL_LIGHT, WideColor};
use super::field::{self, FieldPosition, LightField, field_position};
use super::lamps;
use crate::engine::render::Camera;
use crate::engine::render::floor::to_fixed_point;
use crate::engine::render::ray::{Face, X_AXIS};
use crate::format::cub::Rgb;

/// The right shift applied after a texel is multiplied by its light.
pub const LIGHT_BITS: i32 = 7;

/// Walls that face east or west are darker than the others, so that corners show.
const BRIGHTNESS_FACING_X: f64 = 0.85;
const BRIGHTNESS_FACING_Y: f64 = 1.1;
/// The distance in cells over which lamps fade out before the edge of the field.
const FADING_DISTANCE: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub color: u32,
    /// The distance in cells at which the fog hides everything.
    pub distance: f64,
}

/// A scene's lighting. Without a field, everything is evenly lit.
#[derive(Clone, Copy)]
pub struct Light<'a> {
    pub field: Option<&'a LightField>,
    pub fog: Option<Fog>,
}

/// The light that a texel is multiplied by, and the fog that is then added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade {
    pub light: u32,
    pub fog: u32,
}

impl Shade {
    /// Shades a texel, and keeps its transparency.
    #[inline(always)]
    pub fn apply(self, texel: u32) -> u32 {
        let texel = texel.to_le_bytes();
        let light = self.light.to_le_bytes();
        let fog = self.fog.to_le_bytes();
        u32::from_le_bytes(std::array::from_fn(|channel| {
            let lit = (u16::from(texel[channel]) * u16::from(light[channel])) >> LIGHT_BITS;
            (lit.min(255) as u8).saturating_add(fog[channel])
        }))
    }
}

impl<'a> Light<'a> {
    /// Returns `None` if there is no field and no fog, so that the renderer can use its unlit path.
    pub fn new(field: Option<&'a LightField>, fog: Option<Fog>) -> Option<Self> {
        if field.is_none() && fog.is_none() { None } else { Some(Self { field, fog }) }
    }

    /// The shade of the floor at a point, without fog. Beyond the field, which lies round `centre`, it is the ambient.
    pub fn on_plan(&self, point: DVec2, centre: DVec2) -> Shade {
        let Some(field) = self.field else { return Shade { light: FULL_LIGHT, fog: 0 } };
        let mut color = field.ambient();
        if (point - centre).abs().max_element() <= field::VALID_DISTANCE {
            [color] = field.sample(|_| field_position(point.to_array().map(to_fixed_point)));
        }
        Shade { light: WideColor::of_color(color).light(), fog: 0 }
    }

    /// The distance in cells beyond which a lamp of this colour makes no visible difference.
    pub fn reach_of_lamp(color: Rgb) -> f64 {
        lamps::visible_reach(color)
    }

    /// Returns the shade of a column of a wall or door. The light is sampled `gap` cells in front of the face.
    #[inline(always)]
    pub(in crate::engine::render) fn on_face(
        &self,
        camera: &Camera,
        x: i32,
        face: Face,
        distance: f64,
        gap: f64,
    ) -> Shade {
        let ray = camera.ray(x);
        let axis = usize::from(face.axis);
        let mut point = camera.position + ray * distance;
        point[axis] = face.plane - gap.copysign(ray[axis]);
        let mut brightness = 1.0;
        if self.field.is_some() {
            brightness = if axis == X_AXIS { BRIGHTNESS_FACING_X } else { BRIGHTNESS_FACING_Y };
        }
        self.at_distance(camera, distance, brightness).shade_at(point)
    }

    pub(in crate::engine::render) fn on_sprite(
        &self,
        camera: &Camera,
        position: DVec2,
        distance: f64,
    ) -> Shade {
        self.at_distance(camera, distance, 1.0).shade_at(position)
    }

    /// Returns a lamp's own shade. Only fog dims it.
    pub(in crate::engine::render) fn on_lamp(&self, camera: &Camera, distance: f64) -> Shade {
        Self { field: None, ..*self }.on_sprite(camera, camera.position, distance)
    }

    #[inline(always)]
    pub(super) fn at_distance(&self, camera: &Camera, distance: f64, brightness: f64) -> LightAtDistance<'a> {
        let mut visibility = 1.0;
        let mut fog = 0;
        if let Some(Fog { color, distance: fog_distance }) = self.fog {
            let depth = (distance / fog_distance).clamp(0.0, 1.0);
            // Smoothstep, so that the fog has no visible edge.
            visibility = 1.0 - depth * depth * (3.0 - 2.0 * depth);
            fog = WideColor::of_color(color).scaled(in_256ths(1.0 - visibility)).color();
        }
        let reach = distance * camera.longest_ray;
        let field_fraction = ((field::VALID_DISTANCE - reach) / FADING_DISTANCE).clamp(0.0, 1.0);
        let field_fraction = if self.field.is_some() { field_fraction } else { 0.0 };
        let ambient = WideColor::of_color(self.field.map_or(FULL_LIGHT, LightField::ambient));
        let strength = visibility * brightness;
        let field_weight = in_256ths(strength * field_fraction);
        LightAtDistance {
            field: self.field.filter(|_| field_weight > 0),
            field_weight,
            base: ambient.scaled(in_256ths(strength * (1.0 - field_fraction))),
            fog,
        }
    }
}

#[inline(always)]
fn in_256ths(share: f64) -> u32 {
    (share * 256.0 + 0.5) as u32
}

/// Everything that determines a shade, except the position.
#[derive(Clone, Copy)]
pub(super) struct LightAtDistance<'a> {
    field: Option<&'a LightField>,
    /// The light is `base + field * field_weight / 256`.
    field_weight: u32,
    base: WideColor,
    pub fog: u32,
}

impl LightAtDistance<'_> {
    /// Returns the light at each position. The brightness must be 1, so that no channel exceeds 255.
    #[inline(always)]
    pub fn colors_at<const COUNT: usize>(
        &self,
        position_of: impl Fn(usize) -> FieldPosition,
    ) -> [u32; COUNT] {
        let base = self.base.color();
        let Some(field) = self.field else { return [base; COUNT] };
        let mut colors = field.sample(position_of);
        for color in &mut colors {
            *color = color::scaled(*color, self.field_weight) + base;
        }
        colors
    }

    #[inline(always)]
    fn shade_at(&self, point: DVec2) -> Shade {
        let mut light = self.base;
        if let Some(field) = self.field {
            let [color] = field.sample(|_| field_position(point.to_array().map(to_fixed_point)));
            light = light.plus(WideColor::of_color(color).scaled(self.field_weight));
        }
        Shade { light: light.capped().light(), fog: self.fog }
    }
}
