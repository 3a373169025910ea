//! The renderer that the game and `render` use: few rays, then 16x16 tiles in bands of rows.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cast;
mod clearings;
mod kernel;
mod scalar;
mod strip;

use rayon::prelude::*;

pub use clearings::Clearings;
pub use kernel::Kernel;

use super::floor::Backdrop;
use super::sprite::{self, Sprite};
use super::{Camera, Frame, Scene};
use cast::Walls;
use kernel::{Band, Draw};
use strip::{Strip, TILE, Textures};

/// Below this, waking another thread costs as much as it saves.
const PIXELS_FOR_THREADS: usize = 3_000_000;

/// Keeps its working memory, so that a steady frame allocates nothing.
pub struct Renderer {
    kernel: Kernel,
    threads: bool,
    walls: Walls,
    sprites: Vec<Sprite>,
    items_drawn: bool,
    doors_drawn: bool,
}

impl Renderer {
    /// With the best kernel that this processor has.
    pub fn new() -> Self {
        Self { threads: true, ..Self::on_one_thread(Kernel::supported()[0]) }
    }

    pub fn on_one_thread(kernel: Kernel) -> Self {
        Self {
            kernel,
            threads: false,
            walls: Walls::default(),
            sprites: Vec::new(),
            items_drawn: false,
            doors_drawn: false,
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// How long until an animation in the last frame moves on, if any was in view.
    pub fn next_change(&self, scene: &Scene) -> Option<std::time::Duration> {
        let pictures = [(self.items_drawn, &scene.look.item), (self.doors_drawn, &scene.look.door)];
        pictures
            .into_iter()
            .filter(|(drawn, _)| *drawn)
            .filter_map(|(_, picture)| picture.next_frame_in(scene.time))
            .min()
    }

    /// `clearings` are those of the scene's grid, and the camera is of the frame's size.
    pub fn draw(&mut self, scene: &Scene, clearings: &Clearings, camera: &Camera, frame: &mut Frame) {
        match self.kernel {
            _ if frame.pixels.is_empty() => {}
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(kernel) if frame.width >= TILE => {
                self.draw_with(kernel, scene, clearings, camera, frame)
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(kernel) if frame.width >= TILE => {
                self.draw_with(kernel, scene, clearings, camera, frame)
            }
            _ => self.draw_with(scalar::Scalar, scene, clearings, camera, frame),
        }
    }

    fn draw_with(
        &mut self,
        kernel: impl Draw,
        scene: &Scene,
        clearings: &Clearings,
        camera: &Camera,
        frame: &mut Frame,
    ) {
        let mipmaps = scene.look.walls.each_ref().map(|picture| picture.wall());
        self.walls.cast(kernel, scene.grid, clearings, camera, mipmaps);

        let (strips, textures) = (&self.walls.strips[..], mipmaps.map(|mipmaps| &mipmaps.texels[..]));
        let (width, pitch) = (frame.width, frame.pitch);
        let draw = |(index, pixels)| {
            draw_band(
                kernel,
                scene,
                camera,
                strips,
                &textures,
                &mut Band::new(pixels, index * TILE, width, pitch),
            );
        };
        if self.threads && width * frame.height >= PIXELS_FOR_THREADS {
            frame.pixels.par_chunks_mut(TILE * pitch).enumerate().with_min_len(4).for_each(draw);
        } else {
            frame.pixels.chunks_mut(TILE * pitch).enumerate().for_each(draw);
        }
        self.draw_sprites(kernel, scene, camera, frame);
    }

    fn draw_sprites(&mut self, kernel: impl Draw, scene: &Scene, camera: &Camera, frame: &mut Frame) {
        let farthest = self.walls.farthest * camera.edges()[0].length();
        sprite::collect(
            scene,
            camera,
            (farthest as i32).saturating_add(2).min(sprite::RANGE),
            &mut self.sprites,
        );
        (self.items_drawn, self.doors_drawn) = (false, false);
        let mut strip = Strip::default();
        for sprite in &self.sprites {
            let mipmaps = sprite.mipmaps(scene);
            for first in sprite.columns.clone().step_by(TILE) {
                strip.clear(first as usize, frame.width);
                for x in first..sprite.columns.end.min(first + TILE as i32) {
                    if let Some(column) = sprite.column(camera, mipmaps, x, self.walls.depths[x as usize]) {
                        strip.set(x as usize - strip.x, column, 0);
                    }
                }
                strip.finish();
                for y in strip.touched.clone().step_by(TILE) {
                    let rows = (strip.touched.end - y).min(TILE);
                    let pixels =
                        &mut frame.pixels[y * frame.pitch..][..(rows - 1) * frame.pitch + frame.width];
                    kernel.tile::<true>(
                        &strip,
                        &[&mipmaps.texels; 5],
                        &mut Band::new(pixels, y, frame.width, frame.pitch),
                    );
                }
                let drawn = if sprite.is_item() { &mut self.items_drawn } else { &mut self.doors_drawn };
                *drawn |= !strip.touched.is_empty();
            }
        }
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// Floor and ceiling first, in runs as long as the walls leave, and then the walls over them.
fn draw_band(
    kernel: impl Draw,
    scene: &Scene,
    camera: &Camera,
    strips: &[Strip],
    textures: &Textures,
    band: &mut Band,
) {
    let rows = band.y..band.y + band.rows;
    let mut backdrops = None;
    for run in strips.chunk_by(|a, b| a.covers(&rows) == b.covers(&rows)).filter(|run| !run[0].covers(&rows))
    {
        let columns = run[0].x..(run[run.len() - 1].x + TILE).min(band.width);
        let backdrops: &[Backdrop; TILE] = backdrops.get_or_insert_with(|| {
            std::array::from_fn(|row| Backdrop::of_row(camera, scene.look, (rows.start + row) as i32))
        });
        for (pixels, backdrop) in band.pixels.chunks_mut(band.pitch).zip(backdrops) {
            match backdrop {
                Backdrop::Color(color) => kernel.fill(&mut pixels[columns.clone()], *color),
                Backdrop::Texture(row) => kernel.floor(&mut pixels[columns.clone()], row, columns.start),
            }
        }
    }
    kernel.walls(strips, textures, band);
}
