//! The plain renderer: every ray, column by column, a pixel at a time. It defines the picture.

use super::column::{Column, shows};
use super::floor::Backdrop;
use super::{Camera, Frame, Scene, ray, sprite};

pub fn draw(scene: &Scene, camera: &Camera, frame: &mut Frame) {
    let backdrops: Vec<Backdrop> =
        (0..camera.size.y).map(|y| Backdrop::of_row(camera, scene.look, y)).collect();
    let mut depths = Vec::new();
    for x in 0..camera.size.x {
        let hit = ray::cast(scene.grid, camera.position, camera.ray(x));
        let mipmaps = scene.look.walls[hit.texture()].wall();
        let (column, depth) = Column::of_wall(camera, x, hit, mipmaps);
        depths.push(depth);
        for (y, backdrop) in (0..).zip(&backdrops) {
            frame.pixels[y as usize * frame.pitch + x as usize] = match backdrop {
                _ if (column.top..column.bottom).contains(&y) => column.texel(&mipmaps.texels, y),
                Backdrop::Color(color) => *color,
                Backdrop::Texture(row) => row.texel(x as usize),
            };
        }
    }

    let mut sprites = Vec::new();
    sprite::collect(scene, camera, sprite::RANGE, &mut sprites);
    for sprite in sprites {
        let mipmaps = sprite.mipmaps(scene);
        for x in sprite.columns.clone() {
            let Some(column) = sprite.column(camera, mipmaps, x, depths[x as usize]) else { continue };
            for y in column.top..column.bottom {
                let texel = column.texel(&mipmaps.texels, y);
                if shows(texel) {
                    frame.pixels[y as usize * frame.pitch + x as usize] = texel;
                }
            }
        }
    }
}
