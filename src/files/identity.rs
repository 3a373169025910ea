//! How a map is known from one run of the game to the next. None of this may change between releases.

use std::path::{Path, PathBuf};

use super::Source;
use crate::cub::Role;
use crate::level::Level;
use crate::profile::Fingerprint;

/// The name is the same for every way of naming the file, even once it is deleted.
pub fn lasting_name_of(source: &Source) -> String {
    match source.path() {
        Some(path) => resolved(path).display().to_string(),
        None => format!("built-in:{}", source.label()),
    }
}

fn resolved(path: &Path) -> PathBuf {
    let path = super::absolute(path).components().collect::<PathBuf>();
    let through_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(through_its_folder).unwrap_or(path)
}

/// It covers the map's lines, whatever they end in, and what its dialect makes of each cell.
pub fn fingerprint_of(level: &Level) -> Fingerprint {
    let lines = level.map.text.lines().flat_map(|line| line.bytes().chain(*b"\n"));
    let grid = &level.map.grid;
    let roles = grid.rect().points().map(|cell| lasting_number_of(grid.role(cell)));
    Fingerprint(format!("{:016x}", fnv1a(lines.chain(roles))))
}

/// A new role takes the next free number, wherever it stands in the enum.
fn lasting_number_of(role: Role) -> u8 {
    match role {
        Role::Void => 0,
        Role::Unknown => 1,
        Role::Wall => 2,
        Role::SolidProp => 3,
        Role::Prop => 4,
        Role::Item => 5,
        Role::Door => 6,
        Role::Floor => 7,
        Role::Spawn => 8,
    }
}

/// The standard hasher may change between releases.
pub(super) fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}
