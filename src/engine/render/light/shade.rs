//! The shade of a wall, door or sprite, from the light field, the fog and its distance.

use glam::DVec2;

use super::color::{self, FULL_LIGHT};
use super::field::{self, FieldPosition, LightField, field_position_of};
use super::lamps;
use crate::engine::render::Camera;
use crate::engine::render::column::{clamp, round_down};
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
            [color] = field.sample(|_| field_position_of(point));
        }
        Shade { light: color | FULL_LIGHT & 0xFF00_0000, fog: 0 }
    }

    /// The distance in cells beyond which a lamp of this colour makes no visible difference.
    pub fn reach_of_lamp(color: Rgb) -> f64 {
        lamps::visible_reach(color)
    }

    /// Returns the light and the fog of several columns of a wall or door, from `first_column` on.
    ///
    /// `face_in` gives each one's face and distance. The light is sampled `gap` cells in front of the face.
    #[inline(always)]
    pub(in crate::engine::render) fn on_faces<const COUNT: usize>(
        &self,
        camera: &Camera,
        first_column: i32,
        gap: f64,
        face_in: impl Fn(usize) -> (Face, f64),
    ) -> [[u32; COUNT]; 2] {
        let [facing_x, facing_y] =
            if self.field.is_some() { [BRIGHTNESS_FACING_X, BRIGHTNESS_FACING_Y] } else { [1.0; 2] };
        self.shades(
            camera,
            #[inline(always)]
            |lane| {
                let (face, distance) = face_in(lane);
                let ray = camera.ray(first_column + lane as i32);
                let on_face = camera.position + ray * distance;
                let faces_x = face.axis == X_AXIS as u8;
                let x = if faces_x { face.plane - gap.copysign(ray.x) } else { on_face.x };
                let y = if faces_x { on_face.y } else { face.plane - gap.copysign(ray.y) };
                Spot {
                    point: DVec2::new(x, y),
                    distance,
                    brightness: if faces_x { facing_x } else { facing_y },
                }
            },
        )
    }

    #[inline(always)]
    pub(in crate::engine::render) fn on_face(
        &self,
        camera: &Camera,
        x: i32,
        face: Face,
        distance: f64,
    ) -> Shade {
        let [[light], [fog]] = self.on_faces(camera, x, 0.0, |_| (face, distance));
        Shade { light, fog }
    }

    pub(in crate::engine::render) fn on_sprite(&self, camera: &Camera, point: DVec2, distance: f64) -> Shade {
        let [[light], [fog]] = self.shades(camera, |_| Spot { point, distance, brightness: 1.0 });
        Shade { light, fog }
    }

    /// Returns a lamp's own shade. Only fog dims it.
    pub(in crate::engine::render) fn on_lamp(&self, camera: &Camera, distance: f64) -> Shade {
        Self { field: None, ..*self }.on_sprite(camera, camera.position, distance)
    }

    /// Returns the light and the fog of each spot. The loops are separate and have no branches, so they are vectorized.
    #[inline(always)]
    fn shades<const COUNT: usize>(
        &self,
        camera: &Camera,
        spot_in: impl Fn(usize) -> Spot,
    ) -> [[u32; COUNT]; 2] {
        let (light, camera) = (*self, *camera);
        let mut positions = [[0; COUNT]; 2];
        let mut weights = [[0; COUNT]; 3];
        for lane in 0..COUNT {
            let Spot { point, distance, brightness } = spot_in(lane);
            [positions[0][lane], positions[1][lane]] = field_position_of(point);
            Weights { field: weights[0][lane], ambient: weights[1][lane], fog: weights[2][lane] } =
                light.weights(&camera, distance, brightness);
        }
        let mut lights = match light.field {
            Some(field) => field.sample(
                #[inline(always)]
                |lane| [positions[0][lane], positions[1][lane]],
            ),
            None => [0; COUNT],
        };
        let mut fogs = [0; COUNT];
        let (ambient, fog_color) = (light.ambient(), light.fog_color());
        for lane in 0..COUNT {
            lights[lane] = color::weighted_sum(lights[lane], ambient, [weights[0][lane], weights[1][lane]]);
            fogs[lane] = color::scaled(fog_color, weights[2][lane]);
        }
        [lights, fogs]
    }

    #[inline(always)]
    pub(super) fn at_distance(&self, camera: &Camera, distance: f64) -> LightAtDistance<'a> {
        let weights = self.weights(camera, distance, 1.0);
        LightAtDistance {
            field: self.field.filter(|_| weights.field > 0),
            field_weight: weights.field,
            base: color::scaled(self.ambient(), weights.ambient),
            fog: color::scaled(self.fog_color(), weights.fog),
        }
    }

    #[inline(always)]
    fn weights(&self, camera: &Camera, distance: f64, brightness: f64) -> Weights {
        let depth = clamp(distance / self.fog.map_or(f64::INFINITY, |fog| fog.distance), 0.0, 1.0);
        // Smoothstep, so that the fog has no visible edge.
        let visibility = 1.0 - depth * depth * (3.0 - 2.0 * depth);
        let reach = distance * camera.longest_ray;
        let most_field = if self.field.is_some() { 1.0 } else { 0.0 };
        let field_fraction = clamp((field::VALID_DISTANCE - reach) / FADING_DISTANCE, 0.0, most_field);
        let strength = visibility * brightness;
        Weights {
            field: in_256ths(strength * field_fraction),
            ambient: in_256ths(strength * (1.0 - field_fraction)),
            fog: in_256ths(1.0 - visibility),
        }
    }

    #[inline(always)]
    fn ambient(&self) -> u32 {
        self.field.map_or(FULL_LIGHT, LightField::ambient)
    }

    #[inline(always)]
    fn fog_color(&self) -> u32 {
        self.fog.map_or(0, |fog| fog.color)
    }
}

/// A point of the map to be lit.
struct Spot {
    point: DVec2,
    distance: f64,
    brightness: f64,
}

/// How much of each colour goes into a shade, in 256ths.
struct Weights {
    field: u32,
    ambient: u32,
    fog: u32,
}

#[inline(always)]
fn in_256ths(share: f64) -> u32 {
    round_down(share * 256.0 + 0.5) as u32
}

/// Everything that determines the shade of a floor, except the position.
#[derive(Clone, Copy)]
pub(super) struct LightAtDistance<'a> {
    field: Option<&'a LightField>,
    /// The light is `base + field * field_weight / 256`.
    field_weight: u32,
    base: u32,
    pub fog: u32,
}

impl LightAtDistance<'_> {
    /// Returns the light at each position.
    #[inline(always)]
    pub fn colors_at<const COUNT: usize>(
        &self,
        position_of: impl Fn(usize) -> FieldPosition,
    ) -> [u32; COUNT] {
        let Some(field) = self.field else { return [self.base; COUNT] };
        let mut colors = field.sample(position_of);
        for color in &mut colors {
            *color = color::scaled(*color, self.field_weight) + self.base;
        }
        colors
    }
}
