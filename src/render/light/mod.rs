//! How light and fog change a texel. Every renderer gets its shades from here.
//!
//! A light is `0x80RRGGBB`. In each channel, 128 leaves a texel as it is, and 255 nearly doubles it.

mod color;
mod field;
mod lamps;
mod row;
#[cfg(test)]
mod tests;

use glam::DVec2;

pub use field::LightField;
#[cfg(target_arch = "x86_64")]
pub use row::MIN_SPAN_BITS;
pub use row::{MAX_SPAN_BITS, RowLight};

use super::Camera;
use super::ray::{Face, X_AXIS};
use color::WideColor;
use field::{FieldPosition, field_position};

/// A texel is multiplied by its light, and then shifted down by this many bits.
pub const LIGHT_BITS: i32 = 7;
pub const FULL_LIGHT: u32 = 0x8080_8080;

/// Walls that face east or west are darker than the others, so that corners show.
const BRIGHTNESS_FACING_X: f64 = 0.85;
const BRIGHTNESS_FACING_Y: f64 = 1.1;
/// Lamps fade out over this many cells before the edge of the field.
const FADING_DISTANCE: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub color: u32,
    /// From this many cells away, the fog hides everything.
    pub distance: f64,
}

/// With no field, everything is evenly bright.
#[derive(Clone, Copy)]
pub struct Light<'a> {
    pub field: Option<&'a LightField>,
    pub fog: Option<Fog>,
}

/// A texel is multiplied by the light, and then the fog is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade {
    pub light: u32,
    pub fog: u32,
}

impl Shade {
    /// The texel keeps its transparency.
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
    /// There is none if it would change nothing, so that such a scene takes the plain way through the renderer.
    pub fn new(field: Option<&'a LightField>, fog: Option<Fog>) -> Option<Self> {
        if field.is_none() && fog.is_none() { None } else { Some(Self { field, fog }) }
    }

    /// The shade of the column that shows a wall or a door. The light is taken this many cells in front of the face.
    #[inline(always)]
    pub(super) fn on_face(&self, camera: &Camera, x: i32, face: Face, distance: f64, gap: f64) -> Shade {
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

    pub(super) fn on_thing(&self, camera: &Camera, position: DVec2, distance: f64) -> Shade {
        self.at_distance(camera, distance, 1.0).shade_at(position)
    }

    /// A lamp shines by itself, so only the fog dims it.
    pub(super) fn on_lamp(&self, camera: &Camera, distance: f64) -> Shade {
        Self { field: None, ..*self }.on_thing(camera, camera.position, distance)
    }

    #[inline(always)]
    fn at_distance(&self, camera: &Camera, distance: f64, brightness: f64) -> LightAtDistance<'a> {
        let mut visibility = 1.0;
        let mut fog = 0;
        if let Some(Fog { color, distance: fog_distance }) = self.fog {
            let depth = (distance / fog_distance).clamp(0.0, 1.0);
            // The curve starts and ends level, so that the fog has no edge.
            visibility = 1.0 - depth * depth * (3.0 - 2.0 * depth);
            fog = WideColor::of_color(color).scaled(in_256ths(1.0 - visibility)).color();
        }
        let reach = distance * camera.longest_ray;
        let share_of_the_field = ((field::VALID_DISTANCE - reach) / FADING_DISTANCE).clamp(0.0, 1.0);
        let share_of_the_field = if self.field.is_some() { share_of_the_field } else { 0.0 };
        let ambient = WideColor::of_color(self.field.map_or(FULL_LIGHT, LightField::ambient));
        let strength = visibility * brightness;
        let field_weight = in_256ths(strength * share_of_the_field);
        LightAtDistance {
            field: self.field.filter(|_| field_weight > 0),
            field_weight,
            base: ambient.scaled(in_256ths(strength * (1.0 - share_of_the_field))),
            fog,
        }
    }
}

#[inline(always)]
fn in_256ths(share: f64) -> u32 {
    (share * 256.0 + 0.5) as u32
}

/// All that decides a shade but the place itself.
#[derive(Clone, Copy)]
struct LightAtDistance<'a> {
    field: Option<&'a LightField>,
    /// The light is this many 256ths of the field's, and the base.
    field_weight: u32,
    base: WideColor,
    fog: u32,
}

impl LightAtDistance<'_> {
    /// The brightness must be 1, so that no channel can grow past 255.
    #[inline(always)]
    fn colors_at<const COUNT: usize>(&self, position_of: impl Fn(usize) -> FieldPosition) -> [u32; COUNT] {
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
            let [color] =
                field.sample(|_| field_position(point.to_array().map(super::floor::to_fixed_point)));
            light = light.plus(WideColor::of_color(color).scaled(self.field_weight));
        }
        Shade { light: light.capped().light(), fog: self.fog }
    }
}
