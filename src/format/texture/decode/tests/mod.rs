mod binary_formats;
mod png_features;
mod text_formats;

use super::decode;

fn texels_of(bytes: impl AsRef<[u8]>) -> Vec<u32> {
    decode(bytes.as_ref()).unwrap().image().texels.clone()
}
