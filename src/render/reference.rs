//! The plain renderer: every ray, column by column, a pixel at a time. It defines the picture.

use super::column::{Column, Crossing};
use super::floor::Backdrop;
use super::{Camera, Frame, Scene, ray, sprite};
use crate::texture::is_visible;

pub fn draw(scene: &Scene, camera: &Camera, frame: &mut Frame) {
    let backdrops: Vec<Backdrop> =
        (0..camera.size.y).map(|y| Backdrop::of_row(camera, scene.look, y)).collect();
    let mut depths = Vec::new();
    for x in 0..camera.size.x {
        let hit = ray::cast(scene.grid, camera.position, camera.ray(x));
        let mipmaps = &scene.look.wall_textures()
            [usize::from(scene.look.wall_texture_index(scene.grid.get(hit.cell), hit.direction))];
        let crossing = Crossing::of_wall(camera, x, hit.face());
        let column = Column::new(camera, mipmaps, crossing);
        depths.push(crossing.distance);
        for (y, backdrop) in (0..).zip(&backdrops) {
            frame.pixels[y as usize * frame.pitch + x as usize] = match backdrop {
                _ if (column.top..column.bottom).contains(&y) => column.texel(mipmaps, y),
                Backdrop::Color(color) => *color,
                Backdrop::Texture(row) => row.texel(x as usize),
            };
        }
    }

    let mut sprites = Vec::new();
    sprite::collect(scene, camera, sprite::MAX_RANGE, &mut sprites);
    for sprite in sprites {
        let mipmaps = sprite.picture(scene.look).cutout(scene.time);
        for x in sprite.columns.clone() {
            let (crossing, is_seen) = sprite.crossing(camera, x, depths[x as usize]);
            if !is_seen {
                continue;
            }
            let column = Column::new(camera, mipmaps, crossing);
            for y in column.top..column.bottom {
                let texel = column.texel(mipmaps, y);
                if is_visible(texel) {
                    frame.pixels[y as usize * frame.pitch + x as usize] = texel;
                }
            }
        }
    }
}
