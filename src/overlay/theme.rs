//! The colours.

use crate::cub::Role;

pub const PANEL: u32 = 0x1B1F27;
pub const RAISED: u32 = 0x303744;
pub const TEXT: u32 = 0xE9ECF1;
pub const DIM: u32 = 0xA3ACBB;
pub const ACCENT: u32 = 0xFFD25A;
pub const ERROR: u32 = 0xFF6B66;
pub const ERROR_PANEL: u32 = 0x4A1618;
pub const WARNING: u32 = 0xFFAD42;
pub const GOOD: u32 = 0x74DB8A;
pub const PLAYER: u32 = 0x58C8FF;
pub const CLASH: u32 = 0xE87BFF;

/// The colour that a cell is known by.
pub fn cell(cell: Role) -> u32 {
    match cell {
        Role::Void => 0x0E1015,
        Role::Unknown => 0xD040D0,
        Role::Wall => 0xB9C0CC,
        Role::Floor => 0x384150,
        Role::Item | Role::Prop | Role::SolidProp => ACCENT,
        Role::Door => 0xDD8B4A,
        Role::Spawn => GOOD,
    }
}

pub fn severity(is_error: bool) -> u32 {
    if is_error { ERROR } else { WARNING }
}
