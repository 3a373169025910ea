//! A plain rectangle of texels.

use std::ops::Range;

pub(super) const OPAQUE_BLACK: u32 = 0xFF00_0000;
/// Engines with no alpha leave these out of a sprite: black, magenta, and the purple of many free sprite sheets.
const KEY_COLORS: [u32; 3] = [OPAQUE_BLACK, 0xFFFF_00FF, 0xFF98_0088];
pub(super) const TRANSPARENT: u32 = 0;
pub(super) const COLOR_BITS: u32 = 0x00FF_FFFF;

/// On doors, items and props, a texel shows if it is at least half opaque. That is its top bit.
#[inline(always)]
pub fn is_visible(texel: u32) -> bool {
    texel >= 0x8000_0000
}

pub(super) fn texel_from_rgba([red, green, blue, alpha]: [u8; 4]) -> u32 {
    u32::from_be_bytes([alpha, red, green, blue])
}

/// Rows of `0xAARRGGBB`. An image is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<u32>,
}

impl Image {
    pub fn from_fn(width: usize, height: usize, texel_at: impl Fn(usize, usize) -> u32) -> Self {
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                texels.push(texel_at(x, y));
            }
        }
        Self { width, height, texels }
    }

    /// Takes rows of `0xRRGGBB`, as a frame has them.
    pub fn of_opaque_pixels(width: usize, pixels: Vec<u32>) -> Self {
        let height = pixels.len() / width.max(1);
        Self { width, height, texels: pixels.into_iter().map(|pixel| pixel | OPAQUE_BLACK).collect() }
    }

    pub(super) fn from_rgba(image: &image::RgbaImage) -> Self {
        let texels = image.pixels().map(|pixel| texel_from_rgba(pixel.0)).collect();
        Self { width: image.width() as usize, height: image.height() as usize, texels }
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.texels[y * self.width..][..self.width]
    }

    pub(super) fn map_texels(&self, change: impl Fn(u32) -> u32) -> Self {
        Self { texels: self.texels.iter().map(|&texel| change(texel)).collect(), ..*self }
    }

    /// The key colour, if the image has no transparency and shows something on a ground of one.
    pub(super) fn background(&self) -> Option<u32> {
        let top = self.row(0);
        let bottom = self.row(self.height - 1);
        let corners = [top[0], top[self.width - 1], bottom[0], bottom[self.width - 1]];
        let color = KEY_COLORS.into_iter().find(|&color| corners == [color; 4])?;
        let is_opaque = self.texels.iter().all(|&texel| texel >= OPAQUE_BLACK);
        (is_opaque && self.texels.iter().any(|&texel| texel != color)).then_some(color)
    }

    /// The colour is `0xRRGGBB`. If no texel is visible, it is the mean of all, as a wall would show them.
    pub(super) fn mean_visible_color(&self) -> u32 {
        let has_visible_texels = self.texels.iter().any(|&texel| is_visible(texel));
        let mut sums = [0u64; 3];
        let mut count = 0;
        // The sums of one row fit in 32 bits, so they run in vector lanes.
        for row in self.texels.chunks(self.width) {
            let mut row_sums = [0u32; 3];
            let mut row_count = 0u32;
            for &texel in row {
                let is_counted = is_visible(texel) | !has_visible_texels;
                let counted_texel = if is_counted { texel } else { 0 };
                row_sums[0] += counted_texel >> 16 & 0xFF;
                row_sums[1] += counted_texel >> 8 & 0xFF;
                row_sums[2] += counted_texel & 0xFF;
                row_count += u32::from(is_counted);
            }
            for (sum, row_sum) in sums.iter_mut().zip(row_sums) {
                *sum += u64::from(row_sum);
            }
            count += u64::from(row_count);
        }
        let [red, green, blue] = sums.map(|sum| ((sum + count / 2) / count) as u8);
        u32::from_be_bytes([0, red, green, blue])
    }

    /// The image as a wall shows it, at this size.
    pub fn opaque_square(&self, side: usize) -> Self {
        // The sums over a much larger box would overflow, so a great reduction takes two steps.
        const MAX_BOX_SIDE: usize = 128;
        let longest_side = side * MAX_BOX_SIDE;
        let opaque = self.map_texels(|texel| texel | OPAQUE_BLACK);
        opaque.resampled(self.width.min(longest_side), self.height.min(longest_side)).resampled(side, side)
    }

    /// Each new texel is the mean of the box of old ones that it covers, or the nearest one when enlarging.
    pub(super) fn resampled(&self, width: usize, height: usize) -> Self {
        if [self.width, self.height] == [2 * width, 2 * height] && self.has_one_alpha() {
            return self.halved_without_weights();
        }
        self.resampled_with_weights(width, height)
    }

    pub(super) fn has_one_alpha(&self) -> bool {
        let differing_bits = self.texels.iter().fold(0, |bits, texel| bits | (texel ^ self.texels[0]));
        differing_bits & !COLOR_BITS == 0
    }

    /// Most mipmaps are made this way, which gives the same texels with no division. Both sides must be even.
    fn halved_without_weights(&self) -> Self {
        let mut texels = Vec::with_capacity(self.texels.len() / 4);
        for y in (0..self.height).step_by(2) {
            let upper_pairs = self.row(y).as_chunks::<2>().0;
            let lower_pairs = self.row(y + 1).as_chunks::<2>().0;
            let boxes = upper_pairs.iter().zip(lower_pairs);
            texels.extend(boxes.map(|(upper, lower)| mean_of_four([upper[0], upper[1], lower[0], lower[1]])));
        }
        Self { width: self.width / 2, height: self.height / 2, texels }
    }

    fn resampled_with_weights(&self, width: usize, height: usize) -> Self {
        let column_ranges: Vec<_> = (0..width).map(|x| covered_range(x, width, self.width)).collect();
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows = covered_range(y, height, self.height);
            for columns in &column_ranges {
                texels.push(self.mean_of_box(columns.clone(), rows.clone()));
            }
        }
        Self { width, height, texels }
    }

    /// Colours are weighted by their alpha, so that what cannot be seen leaves no fringe.
    fn mean_of_box(&self, columns: Range<usize>, rows: Range<usize>) -> u32 {
        let count = (columns.len() * rows.len()) as u32;
        let mut sums = [0u32; 3];
        let mut total_weight = 0;
        for y in rows {
            for texel in &self.row(y)[columns.clone()] {
                let [alpha, channels @ ..] = texel.to_be_bytes().map(u32::from);
                // No weight is 0, so an image whose alpha has been dropped keeps its colours.
                let weight = alpha + 1;
                for (sum, channel) in sums.iter_mut().zip(channels) {
                    *sum += channel * weight;
                }
                total_weight += weight;
            }
        }
        let [red, green, blue] = sums.map(|sum| ((sum + total_weight / 2) / total_weight) as u8);
        let alpha = (total_weight + count / 2) / count - 1;
        texel_from_rgba([red, green, blue, alpha as u8])
    }
}

/// Two channels are summed at a time, with a spare byte above each for its carry.
fn mean_of_four(texels: [u32; 4]) -> u32 {
    const EVERY_OTHER_CHANNEL: u32 = 0x00FF_00FF;
    const ROUNDING: u32 = 0x0002_0002;
    let mean_of_two_channels = |shift: u32| {
        let sums: u32 = texels.iter().map(|texel| (texel >> shift) & EVERY_OTHER_CHANNEL).sum();
        (((sums + ROUNDING) / 4) & EVERY_OTHER_CHANNEL) << shift
    };
    mean_of_two_channels(0) | mean_of_two_channels(8)
}

/// The old indices that a new index covers, when `old_length` is divided into `new_length` parts. It is never empty.
pub(super) fn covered_range(index: usize, new_length: usize, old_length: usize) -> Range<usize> {
    let start = index * old_length / new_length;
    let end = (index + 1) * old_length / new_length;
    start..end.max(start + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: u32 = 0xFFFF_0000;

    fn row_of(texels: &[u32]) -> Image {
        Image { width: texels.len(), height: 1, texels: texels.into() }
    }

    #[test]
    fn a_transparent_texel_does_not_darken_its_neighbours() {
        assert_eq!(row_of(&[RED, RED, RED, TRANSPARENT]).resampled(1, 1).texels, [0xBFFF_0000]);
    }

    #[test]
    fn halving_gives_the_same_texels_with_and_without_weights() {
        for alpha in [0, 0x7F00_0000, OPAQUE_BLACK] {
            let scattered_colors = (0..64 * 48u32).map(|index| index.wrapping_mul(0x9E37_79B9) >> 8);
            let texels = scattered_colors.map(|color| color | alpha).collect();
            let image = Image { width: 64, height: 48, texels };
            assert_eq!(image.halved_without_weights().texels, image.resampled_with_weights(32, 24).texels);
        }
    }

    #[test]
    fn a_transparent_texel_does_not_darken_a_box_of_four() {
        let image = Image { width: 2, height: 2, texels: vec![RED, RED, RED, TRANSPARENT] };
        assert_eq!(image.resampled(1, 1).texels, [0xBFFF_0000]);
    }

    #[test]
    fn the_mean_color_leaves_out_what_cannot_be_seen() {
        assert_eq!(row_of(&[RED, 0x8001_0064, 0x7F00_FF00]).mean_visible_color(), 0x80_0032);
        assert_eq!(row_of(&[0x10, 0x30]).mean_visible_color(), 0x20);
    }
}
