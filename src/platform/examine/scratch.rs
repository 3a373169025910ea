//! A temporary folder whose path no student's parser stumbles on.

use std::fs::Permissions;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

/// Parsers split a line at spaces, take the first dot for the extension, search it for `NO` or `F`, and refuse `-`.
pub fn scratch_folder() -> io::Result<TempDir> {
    let usual = std::env::temp_dir();
    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || b"/_0123456789".contains(byte);
    let is_usable = usual.is_absolute() && usual.as_os_str().as_encoded_bytes().iter().all(is_plain);
    let letters = RandomState::new().hash_one(()).to_le_bytes().map(|byte| char::from(b'a' + byte % 26));
    let name = format!("engine_test_{}", String::from_iter(letters));
    let mut builder = tempfile::Builder::new();
    builder.prefix(&name).rand_bytes(0).permissions(Permissions::from_mode(0o700));
    builder.tempdir_in(if is_usable { usual } else { "/tmp".into() })
}
