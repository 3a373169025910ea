//! Bytes to texels, and texels to the layouts that the renderer reads. Knows nothing of files or maps.

mod decode;
mod flat;
mod indexed;
mod mipmaps;
mod picture;
mod xpm;
mod xpm42;

pub use decode::{Fault, MAX_FILE_BYTES, decode};
pub use flat::{Flat, FlatLevel};
pub use mipmaps::{MARGIN, Mipmaps};
pub use picture::{Image, Picture, is_visible};
