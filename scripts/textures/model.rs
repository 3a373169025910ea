//! Takes a picture of a solid model, which is a function from a place to the nearest surface.
//!
//! The unit is a wall's height. The origin is on the floor, y is up, and z points at the eye.

use glam::{Vec2, Vec3, vec2, vec3};
use image::RgbaImage;

use crate::paint::{distance_to_line, pixel, rgb, rough};

const HEIGHT: u32 = 128;
const EYE: Vec3 = vec3(0.0, 0.5, 4.0);
/// What stands on the floor nearer than this is cut off by the picture's lower edge.
const PICTURE_PLANE: f32 = 0.3;
const TOWARDS_THE_LIGHT: Vec3 = vec3(-0.5, 0.62, 0.6);

#[derive(Clone, Copy)]
pub struct Part {
    distance: f32,
    color: Vec3,
    glows: bool,
}

impl Part {
    pub fn matte(distance: f32, color: Vec3) -> Self {
        Self { distance, color, glows: false }
    }

    pub fn glowing(distance: f32, color: Vec3) -> Self {
        Self { distance, color, glows: true }
    }

    /// The two parts together.
    pub fn and(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }
}

pub fn picture(width: u32, model: impl Fn(Vec3) -> Part) -> RgbaImage {
    RgbaImage::from_fn(width, HEIGHT, |x, y| {
        let on_the_plane =
            vec2(x as f32 + 0.5 - width as f32 / 2.0, (HEIGHT - y) as f32 - 0.5) / HEIGHT as f32;
        let direction = (on_the_plane.extend(PICTURE_PLANE) - EYE).normalize();
        pixel(first_hit(&model, direction).map(|at| shade(&model, at)))
    })
}

fn first_hit(model: &impl Fn(Vec3) -> Part, direction: Vec3) -> Option<Vec3> {
    let mut at = EYE + direction * (EYE.z - 0.6);
    while at.z > -0.6 && at.y > 0.0 {
        let distance = model(at).distance;
        if distance < 0.002 {
            return Some(at);
        }
        // A rough surface may be nearer than its model says.
        at += direction * distance * 0.6;
    }
    None
}

fn shade(model: &impl Fn(Vec3) -> Part, at: Vec3) -> Vec3 {
    let part = model(at);
    if part.glows {
        return part.color;
    }
    let slope = |axis: Vec3| model(at + axis * 0.003).distance - model(at - axis * 0.003).distance;
    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Z);
    let facing = normal.dot(TOWARDS_THE_LIGHT).max(0.0);
    let openness = (model(at + normal * 0.04).distance / 0.04).clamp(0.0, 1.0);
    let brightness =
        (0.45 + 0.7 * facing) * (0.5 + 0.5 * openness) * (0.75 + 0.25 * normal.z.max(0.0).sqrt());
    part.color * brightness + 0.1 * facing.powi(16)
}

/// A colour with the blotches of a real material.
pub fn mottled(at: Vec3, color: u32) -> Vec3 {
    rgb(color) * (1.0 + 0.25 * rough(at.truncate(), 14.0, 200))
}

pub fn ball(at: Vec3, centre: [f32; 3], radius: f32) -> f32 {
    at.distance(centre.into()) - radius
}

pub fn egg(at: Vec3, centre: [f32; 3], radii: [f32; 3]) -> f32 {
    let radii = Vec3::from(radii);
    (((at - Vec3::from(centre)) / radii).length() - 1.0) * radii.min_element()
}

pub fn block(at: Vec3, centre: [f32; 3], half_size: [f32; 3]) -> f32 {
    const BEVEL: f32 = 0.008;
    let beyond = (at - Vec3::from(centre)).abs() - Vec3::from(half_size) + BEVEL;
    beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - BEVEL
}

/// Each end has its own radius.
pub fn rod(at: Vec3, from: [f32; 3], to: [f32; 3], radii: [f32; 2]) -> f32 {
    let from = Vec3::from(from);
    let to = Vec3::from(to);
    let share = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    at.distance(from.lerp(to, share)) - radii[0] - (radii[1] - radii[0]) * share
}

/// What a lathe would turn. The outline is pairs of a radius and a height, from the bottom up.
pub fn turned(at: Vec3, outline: &[[f32; 2]]) -> f32 {
    let place = vec2(at.x.hypot(at.z), at.y);
    let on_the_axis = |[_, height]: [f32; 2]| vec2(0.0, height);
    let mut from = on_the_axis(outline[0]);
    let mut distance = f32::MAX;
    let mut is_inside = false;
    for to in outline.iter().copied().map(Vec2::from).chain([on_the_axis(outline[outline.len() - 1])]) {
        if from != to {
            distance = distance.min(distance_to_line(place, from, to));
        }
        if (from.y..to.y).contains(&place.y) {
            is_inside = place.x < from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y);
        }
        from = to;
    }
    if is_inside { -distance } else { distance }
}

/// Joins two shapes as clay would.
pub fn blend(one: f32, other: f32) -> f32 {
    const REACH: f32 = 0.04;
    let overlap = (REACH - (one - other).abs()).max(0.0);
    one.min(other) - overlap * overlap / (4.0 * REACH)
}

/// A model at this place serves for both sides.
pub fn mirrored(at: Vec3) -> Vec3 {
    at.with_x(at.x.abs())
}

/// The angle round the upright axis.
pub fn bearing(at: Vec3) -> f32 {
    at.x.atan2(at.z)
}

/// A model at this place, along z, is repeated `count` times round the upright axis.
pub fn repeated_round(at: Vec3, count: f32) -> Vec3 {
    let sector = std::f32::consts::TAU / count;
    let angle = (bearing(at) + sector / 2.0).rem_euclid(sector) - sector / 2.0;
    let radius = at.x.hypot(at.z);
    vec3(radius * angle.sin(), at.y, radius * angle.cos())
}
