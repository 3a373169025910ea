//! From a file's bytes to texels, and from texels to the layouts that the renderer reads.
//!
//! A texel is one pixel of a texture, as `0xAARRGGBB`. This module knows nothing of the disk or of maps.

mod animation;
mod decode;
mod fault;
mod flat;
mod format;
mod image;
mod limits;
mod mipmaps;
mod picture;
mod stand_in;
mod thumbnail;

pub use self::image::{Image, is_visible};
pub use decode::{decode, decode_file};
pub use fault::Fault;
pub use flat::{Flat, FlatLevel};
#[cfg(target_arch = "x86_64")]
pub use flat::{MAX_WINDOW_LENGTH, MAX_WINDOW_LINES};
pub use format::{Format, XpmQuirk};
pub use limits::MAX_FILE_BYTES;
#[cfg(any(test, target_arch = "x86_64"))]
pub use mipmaps::MARGIN;
pub use mipmaps::Mipmaps;
pub use picture::Picture;
pub use stand_in::{StandInStyle, stand_in};

/// The program's one font. It is a static, so that the binary holds it once.
pub static FONT: &[u8] = include_bytes!("../../vendor/DejaVuSansMono.ttf");
