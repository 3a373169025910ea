//! Walls, doors and items are drawn down columns, so their texels are stored that way.

use super::Image;

/// Spare texels before and after the levels, so that a whole vector can be loaded from any texel.
pub const MARGIN: usize = 64;

/// Box-filtered levels with sides of `max(1, side >> level)`, down to one texel high.
#[derive(Debug)]
pub struct Mipmaps {
    texels: Vec<u32>,
    width: i32,
    height: i32,
    offsets: [i32; 16],
}

impl Mipmaps {
    /// Without `transparent`, alpha is dropped.
    pub(super) fn new(image: &Image, transparent: bool) -> Self {
        let mut level = transposed(image, if transparent { u32::MAX } else { 0xFF_FFFF });
        let (mut texels, mut offsets) = (vec![0; MARGIN], [0; 16]);
        for offset in &mut offsets {
            *offset = texels.len() as i32;
            for column in level.texels.chunks(level.width) {
                texels.extend(column);
                texels.resize(texels.len() + pitch(level.width as i32) as usize - level.width, 0);
            }
            if level.width == 1 {
                break;
            }
            level = resampled(&level, level.width / 2, (level.height / 2).max(1));
        }
        texels.extend([0; MARGIN]);
        Self { texels, width: image.width as i32, height: image.height as i32, offsets }
    }

    #[inline(always)]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    #[inline(always)]
    pub fn width(&self) -> i32 {
        self.width
    }

    #[inline(always)]
    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline(always)]
    pub fn level_start(&self, level: i32) -> i32 {
        self.offsets[level as usize % 16]
    }

    /// From one column of a level to the next.
    #[inline(always)]
    pub fn pitch(&self, level: i32) -> i32 {
        pitch(self.height >> level)
    }
}

/// A large power of two would put a whole row of texels in a few cache sets.
#[inline(always)]
fn pitch(height: i32) -> i32 {
    height + if height & 127 == 0 { 16 } else { 0 }
}

fn transposed(image: &Image, mask: u32) -> Image {
    let mut texels = vec![0; image.texels.len()];
    // Sixteen rows at a time fill whole cache lines.
    for top in (0..image.height).step_by(16) {
        for x in 0..image.width {
            for y in top..image.height.min(top + 16) {
                texels[x * image.height + y] = image.texels[y * image.width + x] & mask;
            }
        }
    }
    Image { width: image.height, height: image.width, texels }
}

/// Each new texel is the mean of the box that it covers, or the nearest texel when enlarging.
pub(super) fn resampled(image: &Image, width: usize, height: usize) -> Image {
    let covered =
        |at: usize, new: usize, old: usize| at * old / new..((at + 1) * old / new).max(at * old / new + 1);
    let columns: Vec<_> = (0..width).map(|x| covered(x, width, image.width)).collect();
    let mut texels = Vec::with_capacity(width * height);
    for rows in (0..height).map(|y| covered(y, height, image.height)) {
        texels.extend(columns.iter().map(|columns| {
            mean(rows.clone().flat_map(|y| &image.texels[y * image.width..][columns.clone()]).copied())
        }));
    }
    Image { width, height, texels }
}

/// Colours count by their alpha, so that what cannot be seen leaves no fringe.
fn mean(texels: impl Iterator<Item = u32>) -> u32 {
    let (mut sums, mut weights, mut count) = ([0u32; 3], 0, 0);
    for texel in texels {
        let [alpha, channels @ ..] = texel.to_be_bytes().map(u32::from);
        let weight = alpha + 1;
        sums = std::array::from_fn(|index| sums[index] + channels[index] * weight);
        weights += weight;
        count += 1;
    }
    let [r, g, b] = sums.map(|sum| ((sum + weights / 2) / weights) as u8);
    u32::from_be_bytes([((weights + count / 2) / count - 1) as u8, r, g, b])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_columns_of_box_means() {
        let image = Image { width: 3, height: 2, texels: vec![0, 6, 12, 18, 24, 30] };
        let mipmaps = Mipmaps::new(&image, false);
        assert_eq!(mipmaps.texels[MARGIN..][..7], [0, 18, 6, 24, 12, 30, 15]);
        assert_eq!((mipmaps.pitch(0), mipmaps.level_start(1)), (2, MARGIN as i32 + 6));
    }

    #[test]
    fn a_transparent_texel_does_not_darken_its_neighbours() {
        assert_eq!(mean([0xFFFF_0000, 0xFFFF_0000, 0xFFFF_0000, 0].into_iter()), 0xBFFF_0000);
    }
}
