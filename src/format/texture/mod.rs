//! From a file's bytes to texels, and from texels to the layouts that the renderer reads.
//!
//! A texel is one pixel of a texture, as `0xAARRGGBB`. This module knows nothing of the disk or of maps.

mod decode;
mod dye;
mod encode;
mod fault;
mod flat;
mod format;
mod image;
mod limits;
mod memory;
mod mipmaps;
mod picture;
mod quirk;
mod sheet;
mod thumbnail;
mod usage;

pub use self::image::{Image, is_visible};
#[cfg(any(test, feature = "fuzzing"))]
pub use decode::decode;
pub use decode::{decode_file, decode_plain_gif, decode_plain_png, measure_file};
pub use fault::Fault;
pub use flat::{Flat, FlatLevel};
#[cfg(has_vectors)]
pub use flat::{MAX_WINDOW_LENGTH, MAX_WINDOW_LINES};
pub use format::Format;
pub use limits::{Extent, MAX_FILE_BYTES, MAX_PIXELS_IN_ALL_FRAMES, check_animation};
#[cfg(any(test, has_vectors))]
pub use mipmaps::MARGIN;
pub use mipmaps::Mipmaps;
pub use picture::Picture;
pub use quirk::Quirk;
pub use sheet::Sheet;
pub use usage::{Placement, Usage};

/// The program's one font. It is a static, so that the binary holds it once.
pub static FONT: &[u8] = include_bytes!("../../../vendor/DejaVuSansMono.ttf");
