//! What each character of a map's rows means.

use std::sync::{Arc, LazyLock};

use super::kind::{DOOR_SYMBOL, FLOOR_SYMBOL, ITEM_SYMBOL, VOID_SYMBOL, WALL_SYMBOL};
use super::{Key, Kind, KindTexture, Role};
use crate::format::geometry::Compass;

/// With the built-in kinds, this many still fit in a byte.
pub const MAX_DECLARED_KINDS: usize = 200;

/// An index into a legend. It means nothing without that legend, except for the constants here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Cell(u8);

impl Cell {
    pub const VOID: Self = Self(0);
    /// Every character that the legend lacks is this one cell. The map's text still has the character.
    pub const UNKNOWN: Self = Self(1);

    /// The cell's row in its legend, for a table that has an entry for each kind.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The cells of one legend that share a property.
///
/// The test is one subtraction and one comparison, so a loop over a row of cells runs in vector lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet {
    first: u8,
    count: u8,
}

impl CellSet {
    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        cell.0.wrapping_sub(self.first) < self.count
    }

    /// Has no early exit on purpose: vector lanes pass a whole row faster than a branch for each cell.
    #[inline(always)]
    pub fn contains_any(self, cells: &[Cell]) -> bool {
        cells.iter().fold(false, |any, &cell| any | self.contains(cell))
    }

    /// Has no early exit, for the same reason as `contains_any`.
    #[inline(always)]
    pub fn contains_all(self, cells: &[Cell]) -> bool {
        cells.iter().fold(true, |all, &cell| all & self.contains(cell))
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self { first: cell.0, count: 1 }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Legend {
    /// The kinds are sorted by role. Secret doors come after the other doors.
    kinds: Vec<Kind>,
    /// The index of each role's first kind, and then the number of kinds.
    role_starts: [u8; Role::COUNT + 1],
    secret_doors: CellSet,
    /// The cell of each byte. Those past ASCII are unknown.
    cells_by_byte: [Cell; 256],
}

static BUILT_IN: LazyLock<Arc<Legend>> = LazyLock::new(|| Arc::new(Legend::with_declared(Vec::new())));

impl Legend {
    /// The characters that a new kind is offered. `C`, `F` and `R` are left out, since a row that starts with one
    /// could be read as a setting. So are `3`, `4` and `5`, which are the keys of other brushes.
    pub const SPARE_SYMBOLS: &str = "6789ABGHIJKLMOPQTUVXYZabghijklmopqtuvxyz";

    /// The cells of the subject, with items and doors.
    pub fn built_in() -> &'static Arc<Self> {
        &BUILT_IN
    }

    /// The built-in kinds and these. A declared kind replaces a built-in one with the same symbol.
    pub fn with_declared(declared: Vec<Kind>) -> Self {
        assert!(declared.len() <= MAX_DECLARED_KINDS, "the caller holds the limit on kinds");
        let mut kinds = Vec::new();
        let mut lower_case_spellings = Vec::new();
        for built_in in built_in_kinds() {
            let replacement = declared.iter().find(|kind| kind.symbol == built_in.symbol);
            let keeps_its_role = replacement.is_none_or(|kind| kind.role == built_in.role);
            if built_in.symbol.is_ascii_uppercase() && keeps_its_role {
                lower_case_spellings.push(built_in.symbol.to_ascii_lowercase());
            }
            if replacement.is_none() || built_in.role == Role::Unknown {
                kinds.push(built_in);
            }
        }
        kinds.extend(declared);
        let is_secret_door = |kind: &Kind| kind.role == Role::Door && kind.behavior.secret;
        kinds.sort_by_key(|kind| (kind.role, is_secret_door(kind)));
        let secret_doors = CellSet {
            first: kinds.iter().position(is_secret_door).unwrap_or(0) as u8,
            count: kinds.iter().filter(|kind| is_secret_door(kind)).count() as u8,
        };

        let mut cells_by_byte = [Cell::UNKNOWN; 256];
        for (index, kind) in kinds.iter().enumerate() {
            if kind.symbol.is_ascii() && kind.role != Role::Unknown {
                cells_by_byte[kind.symbol as usize] = Cell(index as u8);
            }
        }
        for spelling in lower_case_spellings {
            if cells_by_byte[spelling as usize] == Cell::UNKNOWN {
                cells_by_byte[spelling as usize] = cells_by_byte[spelling.to_ascii_uppercase() as usize];
            }
        }
        cells_by_byte[usize::from(b'\t')] = Cell::VOID;

        let kinds_before = |role: usize| kinds.partition_point(|kind| (kind.role as usize) < role) as u8;
        Self { role_starts: std::array::from_fn(kinds_before), secret_doors, cells_by_byte, kinds }
    }

    /// A dialect may give a meaning to any visible character but those of the subject.
    pub fn may_declare(symbol: char) -> bool {
        let is_of_the_subject = matches!(symbol, '0' | '1' | 'N' | 'S' | 'E' | 'W');
        // Rust escapes exactly the characters that cannot be seen alone, and these three.
        let is_printable = matches!(symbol, '\'' | '"' | '\\') || symbol.escape_debug().len() == 1;
        is_printable && !symbol.is_whitespace() && symbol != char::REPLACEMENT_CHARACTER && !is_of_the_subject
    }

    pub fn cell_of(&self, symbol: char) -> Cell {
        if symbol.is_ascii() {
            return self.cell_of_byte(symbol as u8);
        }
        match self.kinds.iter().position(|kind| kind.symbol == symbol) {
            Some(index) => Cell(index as u8),
            None => Cell::UNKNOWN,
        }
    }

    #[inline]
    pub(super) fn cell_of_byte(&self, byte: u8) -> Cell {
        self.cells_by_byte[usize::from(byte)]
    }

    pub fn knows(&self, symbol: char) -> bool {
        self.cell_of(symbol) != Cell::UNKNOWN
    }

    pub fn knows_all(&self, symbols: &str) -> bool {
        symbols.chars().all(|symbol| self.knows(symbol))
    }

    /// Whether a dialect declares this very character, and not just its capital.
    pub fn declares(&self, symbol: char) -> bool {
        let kind = self.kind_of(symbol);
        kind.is_declared && kind.symbol == symbol
    }

    /// Whether two characters are the same cell, as `n` and `N` are. Unknown ones are alike only if they are equal.
    pub fn are_alike(&self, one: char, other: char) -> bool {
        one == other || self.knows(one) && self.cell_of(one) == self.cell_of(other)
    }

    #[inline]
    pub fn kind(&self, cell: Cell) -> &Kind {
        &self.kinds[cell.index()]
    }

    pub fn kind_of(&self, symbol: char) -> &Kind {
        self.kind(self.cell_of(symbol))
    }

    /// Every kind, in the order of `Cell::index`.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    #[inline]
    pub fn cells_with_role(&self, role: Role) -> CellSet {
        self.cells_with_roles(role, role)
    }

    /// The cells for which `Role::has_floor` holds.
    #[inline]
    pub fn cells_with_floor(&self) -> CellSet {
        self.cells_with_roles(Role::SolidProp, Role::Spawn)
    }

    /// The cells for which `Role::is_walkable` holds.
    #[inline]
    pub fn walkable_cells(&self) -> CellSet {
        self.cells_with_roles(Role::Prop, Role::Spawn)
    }

    /// The cells in which a prop, an item or a door stands.
    #[inline]
    pub fn cells_with_a_thing(&self) -> CellSet {
        self.cells_with_roles(Role::SolidProp, Role::Door)
    }

    #[inline]
    pub fn secret_doors(&self) -> CellSet {
        self.secret_doors
    }

    /// Whether the cell has floor, and is not a secret door, which passes for a wall.
    #[inline]
    pub fn looks_open(&self, cell: Cell) -> bool {
        self.cells_with_floor().contains(cell) & !self.secret_doors.contains(cell)
    }

    #[inline]
    fn cells_with_roles(&self, first_role: Role, last_role: Role) -> CellSet {
        let first = self.role_starts[first_role as usize];
        let end = self.role_starts[last_role as usize + 1];
        CellSet { first, count: end - first }
    }
}

fn built_in_kinds() -> Vec<Kind> {
    let mut kinds = vec![
        Kind::new(VOID_SYMBOL, Role::Void, KindTexture::None),
        Kind::new('?', Role::Unknown, KindTexture::None),
        Kind::new(WALL_SYMBOL, Role::Wall, KindTexture::ByDirection),
        Kind::new(FLOOR_SYMBOL, Role::Floor, KindTexture::None),
        Kind::new(ITEM_SYMBOL, Role::Item, KindTexture::Setting(Key::Item)),
        Kind::new(DOOR_SYMBOL, Role::Door, KindTexture::Setting(Key::Door)),
    ];
    kinds.extend(Compass::ALL.map(Kind::spawn));
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn legend_with(declared: &[(char, Role)]) -> Legend {
        let kinds = declared.iter().map(|&(symbol, role)| Kind::declared(symbol, role));
        Legend::with_declared(kinds.collect())
    }

    #[test]
    fn each_set_of_cells_agrees_with_the_roles() {
        let legend =
            legend_with(&[('L', Role::Prop), ('5', Role::Wall), ('é', Role::SolidProp), ('a', Role::Door)]);
        for symbol in " \t10NnESW2Dd?L5éaX語".chars() {
            let cell = legend.cell_of(symbol);
            let role = legend.kind(cell).role;
            assert_eq!(legend.cells_with_floor().contains(cell), role.has_floor(), "{symbol}");
            assert_eq!(legend.walkable_cells().contains(cell), role.is_walkable(), "{symbol}");
            assert_eq!(legend.cells_with_a_thing().contains(cell), "2DdLéa".contains(symbol), "{symbol}");
            assert_eq!(legend.cells_with_role(Role::Wall).contains(cell), "15".contains(symbol), "{symbol}");
            assert_eq!(legend.knows(symbol), !"?X語".contains(symbol), "{symbol}");
        }
    }

    #[test]
    fn a_declared_kind_takes_over_a_symbol_or_a_lower_case_spelling() {
        let legend = legend_with(&[('2', Role::Wall), ('s', Role::Prop), ('?', Role::Item)]);
        let roles = ['2', 's', 'S', 'n', '?', 'X'].map(|symbol| legend.kind_of(symbol).role);
        assert_eq!(roles, [Role::Wall, Role::Prop, Role::Spawn, Role::Spawn, Role::Item, Role::Unknown]);
    }
}
