//! The limits on all the textures of a level together. They are applied to the files' headers, before any decoding.

use std::collections::HashSet;
use std::path::Path;

use crate::format::cub::{Key, Kind, KindTexture, Map, Role};
use crate::format::texture::{self, Extent, Fault, Placement, Sheet, Usage};

/// A running game holds two levels while it loads the next, and must still fit in 2 GB.
pub(super) const MAX_TEXTURE_MIB: u64 = 768;
pub const MAX_TEXTURE_PATHS: usize = 20_000;
const MIB: u64 = 1 << 20;

/// What names some texture files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Setting(Key),
    /// The project file names a picture for the kind with this symbol.
    Kind(char),
    /// The same for the picture of a switch that has been used.
    UsedKind(char),
}

#[derive(Clone, Copy)]
pub struct MeasuredFile<'a> {
    /// The same for every way of naming the file, since it is decoded only once.
    pub real_path: &'a Path,
    pub extent: Extent,
}

/// A limit that a level's textures are past, though each file is within its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Excess {
    Paths(usize),
    /// The paths of this key make one animation, which is past the limits for one texture.
    Animation(Key, Fault),
    Memory {
        total_mib: u64,
        largest: Owner,
        largest_mib: u64,
    },
}

/// How a kind shows its pictures.
pub fn usage_of(kind: &Kind) -> Usage {
    let placement = match kind.role {
        Role::Wall => Placement::Wall,
        Role::Floor => Placement::Flat,
        Role::Door if kind.behavior.secret => Placement::Wall,
        Role::Door => Placement::Door,
        _ => Placement::Upright,
    };
    Usage { placement, sheet: Sheet::new(kind.frames, kind.columns) }
}

/// Returns the owners whose files may be loaded.
///
/// A kind that the map does not use is wanted only for the editor's palette, so it gets what room is left.
pub fn owners_to_load(map: &Map, owners: &[(Owner, Vec<MeasuredFile>)]) -> Result<Vec<Owner>, Excess> {
    let mut budget = Budget::default();
    let mut total = 0;
    for (owner, files) in owners {
        check_animation(map, *owner, files)?;
        total += budget.charge(map, *owner, files);
    }
    if total <= MAX_TEXTURE_MIB * MIB {
        return Ok(owners.iter().map(|(owner, _)| *owner).collect());
    }

    // Finding the kinds in use takes passes over the grid, which most maps do not need.
    let (needed, optional): (Vec<_>, Vec<_>) = owners.iter().partition(|(owner, _)| is_needed(map, *owner));
    let mut budget = Budget::default();
    let costs: Vec<_> =
        needed.iter().map(|(owner, files)| (*owner, budget.charge(map, *owner, files))).collect();
    let mut total: u64 = costs.iter().map(|(_, bytes)| bytes).sum();
    if total > MAX_TEXTURE_MIB * MIB
        && let Some(&(largest, bytes)) = costs.iter().rev().max_by_key(|(_, bytes)| bytes)
    {
        return Err(Excess::Memory {
            total_mib: total.div_ceil(MIB),
            largest,
            largest_mib: bytes.div_ceil(MIB),
        });
    }
    let fitting = optional.into_iter().take_while(|(owner, files)| {
        total += budget.charge(map, *owner, files);
        total <= MAX_TEXTURE_MIB * MIB
    });
    Ok(needed.into_iter().chain(fitting).map(|(owner, _)| *owner).collect())
}

fn is_needed(map: &Map, owner: Owner) -> bool {
    match owner {
        Owner::Setting(_) => true,
        Owner::Kind(symbol) | Owner::UsedKind(symbol) => map.grid.find_symbol(symbol).next().is_some(),
    }
}

fn check_animation(map: &Map, owner: Owner, files: &[MeasuredFile]) -> Result<(), Excess> {
    let (Owner::Setting(key), [_, _, ..]) = (owner, files) else { return Ok(()) };
    let sizes = files.iter().map(|file| [file.extent.width, file.extent.height]);
    let pixels = sizes.clone().fold(0, |sum: usize, [width, height]| sum.saturating_add(width * height));
    let frames_with = |usage: &Usage| sizes.clone().map(|size| usage.sheet.frames_in(size).len()).sum();
    let frame_count = usages_of(map, owner).iter().map(frames_with).max().unwrap_or(files.len());
    texture::check_animation(frame_count, pixels).map_err(|fault| Excess::Animation(key, fault))
}

fn usages_of(map: &Map, owner: Owner) -> Vec<Usage> {
    let legend = map.grid.legend();
    let key = match owner {
        Owner::Kind(symbol) => return vec![usage_of(legend.kind_of(symbol))],
        Owner::UsedKind(symbol) => {
            return vec![Usage { sheet: Sheet::WHOLE, ..usage_of(legend.kind_of(symbol)) }];
        }
        Owner::Setting(key) => key,
    };
    let kinds = legend.kinds().iter().filter(|kind| kind.texture == KindTexture::Setting(key));
    let mut usages: Vec<Usage> = kinds.map(usage_of).collect();
    if key.is_for_a_wall() {
        usages.push(Usage { placement: Placement::Wall, sheet: Sheet::WHOLE });
    } else if matches!(key, Key::Floor | Key::Ceiling | Key::FloorTexture | Key::CeilingTexture) {
        usages.push(Usage { placement: Placement::Flat, sheet: Sheet::WHOLE });
    }
    usages
}

/// What has been counted so far. Owners share a file that they both name, and a layout that they both need.
#[derive(Default)]
struct Budget<'a> {
    decoded: HashSet<&'a Path>,
    laid_out: HashSet<(Vec<&'a Path>, Usage)>,
}

impl<'a> Budget<'a> {
    /// Returns the bytes that this owner adds.
    fn charge(&mut self, map: &Map, owner: Owner, files: &[MeasuredFile<'a>]) -> u64 {
        if files.is_empty() {
            return 0;
        }
        let new_files = files.iter().filter(|file| self.decoded.insert(file.real_path));
        let mut bytes = new_files.map(|file| file.extent.decoded_bytes()).sum();
        let (paths, extents): (Vec<_>, Vec<_>) =
            files.iter().map(|file| (file.real_path, file.extent)).unzip();
        for usage in usages_of(map, owner) {
            if self.laid_out.insert((paths.clone(), usage)) {
                bytes += usage.layout_bytes(&extents);
            }
        }
        bytes
    }
}
