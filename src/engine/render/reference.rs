//! The plain renderer: every ray, column by column, a pixel at a time. It defines the picture.

use super::column::{Column, Crossing};
use super::floor::{Backdrop, FloorLine};
use super::light::{RowLight, Shade};
use super::sprite::{self, Sprite};
use super::{Camera, Frame, Scene, ray};
use crate::format::texture::is_visible;

pub fn draw(scene: &Scene, camera: &Camera, frame: &mut Frame) {
    let backdrop_rows: Vec<_> = (0..camera.size.y).map(|y| BackdropRow::new(scene, camera, y)).collect();
    let mut wall_distances = Vec::new();
    for x in 0..camera.size.x {
        let hit = ray::cast(scene, camera.position, camera.ray(x));
        let texture_index = scene.wall_texture_index(hit);
        let mipmaps = scene.look.wall_textures()[usize::from(texture_index)].wall(scene.time);
        let crossing = Crossing::of_wall(camera, x, hit.face());
        let column = Column::new(camera, mipmaps, crossing);
        wall_distances.push(crossing.distance);
        let shade = scene.light.map(|light| light.on_face(camera, x, hit.face(), crossing.distance));
        for (y, backdrop_row) in (0..).zip(&backdrop_rows) {
            let is_wall = (column.top..column.bottom).contains(&y);
            let color = if is_wall {
                shaded(column.texel(mipmaps, y), shade)
            } else {
                backdrop_row.color_at(scene, x as usize)
            };
            frame.set_pixel(x, y, color);
        }
    }

    let mut sprites = Vec::new();
    sprite::collect(scene, camera, sprite::MAX_RANGE, &mut sprites);
    for sprite in &sprites {
        draw_sprite(sprite, scene, camera, &wall_distances, frame);
    }
}

fn shaded(texel: u32, shade: Option<Shade>) -> u32 {
    match shade {
        Some(shade) => shade.apply(texel),
        None => texel,
    }
}

struct BackdropRow<'a> {
    level_backdrop: Backdrop<'a>,
    line_for_floor_kinds: Option<FloorLine>,
    light: Option<RowLight<'a>>,
}

impl<'a> BackdropRow<'a> {
    fn new(scene: &Scene<'a>, camera: &Camera, y: i32) -> Self {
        let surface = if y < camera.first_floor_row() { scene.look.ceiling() } else { scene.look.floor() };
        Self {
            level_backdrop: Backdrop::new(surface, &FloorLine::of_row(camera, y), scene.time),
            line_for_floor_kinds: FloorLine::for_floor_kinds(camera, scene.look, y),
            light: scene.light.map(|light| RowLight::new(&light, camera, &FloorLine::of_row(camera, y))),
        }
    }

    #[inline]
    fn color_at(&self, scene: &Scene, x: usize) -> u32 {
        let texel = self.texel_at(scene, x);
        match &self.light {
            Some(light) => light.shade(texel, x),
            None => texel,
        }
    }

    #[inline]
    fn texel_at(&self, scene: &Scene, x: usize) -> u32 {
        if let Some(line) = &self.line_for_floor_kinds
            && let Some(picture) = scene.own_floor_at(line.cell_at(x))
        {
            return line.textured(picture.flat(scene.time)).texel(x);
        }
        self.level_backdrop.color_at(x)
    }
}

fn draw_sprite(sprite: &Sprite, scene: &Scene, camera: &Camera, wall_distances: &[f64], frame: &mut Frame) {
    let mipmaps = sprite.mipmaps(scene);
    for x in sprite.columns.clone() {
        let (crossing, is_seen) = sprite.crossing(camera, x, wall_distances[x as usize]);
        if !is_seen {
            continue;
        }
        let column = Column::new(camera, mipmaps, crossing);
        let shade = scene.light.map(|light| sprite.shade(&light, scene, camera, x));
        for y in column.top..column.bottom {
            let texel = column.texel(mipmaps, y);
            if mipmaps.is_opaque() || is_visible(texel) {
                frame.set_pixel(x, y, shaded(texel, shade));
            }
        }
    }
}
