//! Small pictures of kinds, for the keys that the player holds or lacks.

use std::sync::Arc;

use glam::IVec2;

use super::Canvas;
use crate::engine::game::World;
use crate::format::geometry::Rect;
use crate::format::texture::{Image, Picture, is_visible};

/// Each icon is made when it is first drawn at a size.
#[derive(Default)]
pub struct Icons {
    made: Vec<(Arc<Picture>, IVec2, Image)>,
}

impl Icons {
    /// Draws the kind with this symbol as large as fits in the square.
    pub fn draw(&mut self, canvas: &mut Canvas, square: Rect, world: &World, symbol: char) {
        let Some(picture) = world.look().picture_of(world.grid().legend().cell_of(symbol)) else { return };
        let size = square.size();
        let known = self.made.iter().position(|made| Arc::ptr_eq(&made.0, picture) && made.1 == size);
        let index = known.unwrap_or_else(|| {
            let icon = visible_part_of(picture.image()).shrunk_to_fit(size.x as usize, size.y as usize);
            self.made.push((picture.clone(), size, icon));
            self.made.len() - 1
        });
        let icon = &self.made[index].2;
        let icon_size = IVec2::new(icon.width as i32, icon.height as i32);
        canvas.image(square.centred(icon_size * size.x / icon_size.max_element()), icon);
    }
}

/// An item is often a small part of its picture.
fn visible_part_of(image: &Image) -> Image {
    let texel_at = |x: usize, y: usize| image.texels[y * image.width + x];
    let columns = || (0..image.width).filter(|&x| (0..image.height).any(|y| is_visible(texel_at(x, y))));
    let rows = || (0..image.height).filter(|&y| (0..image.width).any(|x| is_visible(texel_at(x, y))));
    let (left, right) = (columns().next().unwrap_or(0), columns().next_back().unwrap_or(0));
    let (top, bottom) = (rows().next().unwrap_or(0), rows().next_back().unwrap_or(0));
    Image::from_fn(right + 1 - left, bottom + 1 - top, |x, y| texel_at(left + x, top + y))
}
