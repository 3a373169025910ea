//! The colours, as `0xRRGGBB`.

use crate::check::Problem;
use crate::format::cub::Role;

pub const BLACK: u32 = 0x000000;
pub const PANEL: u32 = 0x1B1F27;
pub const FIELD: u32 = 0x0E1015;
pub const RAISED: u32 = 0x303744;
pub const HOVERED: u32 = 0x465064;
pub const EDGE: u32 = 0x5A6374;
pub const TEXT: u32 = 0xE9ECF1;
pub const DIM: u32 = 0xA3ACBB;
pub const FAINT: u32 = 0x7C8596;
pub const ACCENT: u32 = 0xFFD25A;
pub const ERROR: u32 = 0xFF6B66;
pub const ERROR_PANEL: u32 = 0x4A1618;
pub const ERROR_HIGHLIGHT: u32 = 0xD0302C;
pub const ERROR_ADVICE: u32 = 0xE0B4B0;
pub const WARNING: u32 = 0xFFAD42;
pub const GOOD: u32 = 0x74DB8A;
pub const PLAYER: u32 = 0x58C8FF;
pub const CLASH: u32 = 0xE87BFF;
pub const TEXT_CURSOR: u32 = 0x4DF0D8;
pub const GRID_LINE: u32 = 0x707888;

/// The colour of the built-in cells of this role, on a plan.
pub fn of_role(role: Role) -> u32 {
    match role {
        Role::Void => 0x0E1015,
        Role::Unknown => 0xD040D0,
        Role::Wall => 0xB9C0CC,
        Role::Floor => 0x384150,
        Role::Item | Role::Prop | Role::SolidProp => ACCENT,
        Role::Door => 0xDD8B4A,
        Role::Spawn => GOOD,
    }
}

pub fn of_problem(problem: &Problem) -> u32 {
    if problem.is_error() { ERROR } else { WARNING }
}

pub fn of_report(report: &crate::check::Report) -> u32 {
    if report.has_errors() {
        return ERROR;
    }
    if report.problems.is_empty() { GOOD } else { WARNING }
}
