//! Tells whether a level is still the one that a time was set on. The result is stored, so it must never change.

use serde::{Deserialize, Serialize};

use crate::format::cub::{Behavior, Kind, Role};
use crate::level::Level;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub String);

/// A hash of the map's lines, without their endings, of the role of each cell, and of the rules of its puzzle.
pub fn fingerprint_of(level: &Level) -> Fingerprint {
    let lines = level.map.text.lines().flat_map(|line| line.bytes().chain(*b"\n"));
    let grid = &level.map.grid;
    let roles = grid.rect().points().map(|cell| lasting_number_of(grid.role(cell)));
    let mut rules = Vec::from_iter(grid.legend().kinds().iter().filter_map(puzzle_rules_of));
    rules.sort();
    Fingerprint(format!("{:016x}", fnv1a(lines.chain(roles).chain(rules.concat().into_bytes()))))
}

/// `None` for a kind that is no part of a puzzle.
fn puzzle_rules_of(kind: &Kind) -> Option<String> {
    let Behavior { gives, needs, exit, leads_to, optional, .. } = &kind.behavior;
    let optional = optional.map_or(0, |optional| 1 + u8::from(optional));
    let rules = format!(
        "{};{};{};{};{optional}",
        gives.join(","),
        needs.join(","),
        u8::from(*exit),
        String::from_iter(*leads_to)
    );
    (rules != ";;0;;0").then(|| format!("{}{rules}\n", kind.symbol))
}

/// A role's fixed number. Give a new role the next free one, wherever it is in the enum.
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

/// The 64-bit FNV-1a hash. The standard hasher may change between Rust releases.
pub fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}
