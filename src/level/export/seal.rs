//! A mark in each exported texture, by which a later export knows that it may replace or delete the file.
//!
//! The mark is a hash of the map's name, the file's name and its other bytes. So it no longer fits once the user has
//! edited or renamed the file.

use xxhash_rust::xxh3::Xxh3;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The length of a PNG's last chunk, before which the mark must stand.
const PNG_END_BYTES: usize = 12;

/// Both paths start from the export's folder.
pub(super) fn sealed(bytes: &[u8], map_path: &str, texture_path: &str) -> Vec<u8> {
    let (body, end) = split_end(bytes);
    [body, &mark(body, map_path, texture_path), end].concat()
}

/// Whether an export of this map wrote exactly these bytes to this path.
pub fn is_sealed(bytes: &[u8], map_path: &str, texture_path: &str) -> bool {
    let (marked_body, _) = split_end(bytes);
    let signature = &bytes[..bytes.len().min(PNG_SIGNATURE.len())];
    let Some(body_length) = marked_body.len().checked_sub(mark(signature, "", "").len()) else {
        return false;
    };
    let (body, found_mark) = marked_body.split_at(body_length);
    found_mark == mark(body, map_path, texture_path)
}

fn split_end(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end_length = if bytes.starts_with(PNG_SIGNATURE) { PNG_END_BYTES } else { 0 };
    bytes.split_at(bytes.len().saturating_sub(end_length))
}

/// A text chunk for a PNG, or a comment for an XPM. Its length depends only on the format.
fn mark(body: &[u8], map_path: &str, texture_path: &str) -> Vec<u8> {
    let mut hasher = Xxh3::new();
    hasher.update(format!("{map_path}\0{texture_path}\0").as_bytes());
    hasher.update(body);
    let text = format!("cub3d export {:016x}", hasher.digest());
    if !body.starts_with(PNG_SIGNATURE) {
        return format!("/* {text} */\n").into();
    }
    let data = format!("Software\0{text}");
    let chunk = format!("tEXt{data}").into_bytes();
    [&(data.len() as u32).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
}
