//! MLX42's own format.

use super::indexed::{Header, hex_color};
use super::{Fault, Image};

/// Takes what follows `!XPM42`.
pub fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    // A code may be a space, so lines are never trimmed.
    let mut lines = bytes.split(|&b| b == b'\n' || b == b'\r').filter(|line| !line.is_empty());
    let sizes = lines.find(|line| !line.trim_ascii().is_empty()).unwrap_or_default();
    let no_sizes = || Fault::Damaged("its second line is not `width height colours characters mode`".into());
    let header = Header::parse(sizes).ok_or_else(no_sizes)?;
    let is_grey = sizes.trim_ascii_end().ends_with(b"m");
    header.read(lines, |entry| hex_color(entry.trim()).map(|texel| if is_grey { grey(texel) } else { texel }))
}

/// By Rec. 601 luma.
fn grey(texel: u32) -> u32 {
    let [alpha, r, g, b] = texel.to_be_bytes().map(u32::from);
    alpha << 24 | ((299 * r + 587 * g + 114 * b + 500) / 1000 * 0x01_0101)
}
