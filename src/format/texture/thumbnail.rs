//! Small copies of images.

use image::{ImageBuffer, Rgba, imageops};

use super::Image;
use super::image::is_visible;

impl Image {
    /// A copy with only some of a large image's rows and columns. Reading all of them would hold up a frame.
    pub fn thinned(&self) -> Self {
        const MAX_SIDE: usize = 512;
        let step = self.width.max(self.height).div_ceil(MAX_SIDE);
        Self::from_fn(self.width.div_ceil(step), self.height.div_ceil(step), |x, y| {
            self.row(y * step)[x * step]
        })
    }

    /// A copy without its transparent margins.
    pub fn trimmed(&self) -> Self {
        let visible_range = |count: usize, is_visible: &dyn Fn(usize) -> bool| {
            Some(
                (0..count).find(|&index| is_visible(index))?
                    ..(0..count).rfind(|&index| is_visible(index))? + 1,
            )
        };
        let rows = visible_range(self.height, &|y| self.row(y).iter().any(|&texel| is_visible(texel)));
        let columns = visible_range(self.width, &|x| (0..self.height).any(|y| is_visible(self.row(y)[x])));
        let Some((rows, columns)) = rows.zip(columns) else { return self.clone() };
        Self::from_fn(columns.len(), rows.len(), |x, y| self.row(rows.start + y)[columns.start + x])
    }

    /// A copy that fits within the size and has the same proportions. A small image is not enlarged.
    pub fn shrunk_to_fit(&self, width: usize, height: usize) -> Self {
        let scale = (width as f64 / self.width as f64).min(height as f64 / self.height as f64);
        if scale >= 1.0 {
            return self.clone();
        }
        let scaled = |side: usize| ((side as f64 * scale).round() as u32).max(1);
        // Each channel is averaged by itself, so their order does not matter.
        let bytes: &[u8] = bytemuck::cast_slice(&self.texels);
        let large = ImageBuffer::<Rgba<u8>, _>::from_raw(self.width as u32, self.height as u32, bytes);
        let small = imageops::thumbnail(
            &large.expect("a texel is four bytes"),
            scaled(self.width),
            scaled(self.height),
        );
        let texels = small.pixels().map(|pixel| u32::from_ne_bytes(pixel.0)).collect();
        Self { width: small.width() as usize, height: small.height() as usize, texels }
    }
}
