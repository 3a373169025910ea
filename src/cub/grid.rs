//! The map's cells. x runs east and y south.

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}

/// The solid cells come first, so that one comparison tells them from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Cell {
    Void,
    Unknown,
    Wall,
    Floor,
    Item,
    Door,
    SpawnNorth,
    SpawnEast,
    SpawnSouth,
    SpawnWest,
}

impl Cell {
    pub const fn of(c: char) -> Self {
        match c {
            ' ' | '\t' => Self::Void,
            '1' => Self::Wall,
            '0' => Self::Floor,
            '2' => Self::Item,
            'D' | 'd' => Self::Door,
            'N' | 'n' => Self::SpawnNorth,
            'E' | 'e' => Self::SpawnEast,
            'S' | 's' => Self::SpawnSouth,
            'W' | 'w' => Self::SpawnWest,
            _ => Self::Unknown,
        }
    }

    pub fn spawn(facing: Compass) -> Self {
        [Self::SpawnNorth, Self::SpawnEast, Self::SpawnSouth, Self::SpawnWest][facing as usize]
    }

    pub fn symbol(self) -> char {
        char::from(b" ?102DNESW"[self as usize])
    }

    pub fn name(self) -> &'static str {
        ["void", "unknown cell", "wall", "floor", "item", "door", "spawn"][(self as usize).min(6)]
    }

    /// Items, doors and the spawn stand on floor.
    pub fn is_floor(self) -> bool {
        self as u8 >= Self::Floor as u8
    }

    /// An unknown cell closes the map as a wall does.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Unknown)
    }

    pub fn facing(self) -> Option<Compass> {
        (self as usize).checked_sub(Self::SpawnNorth as usize).map(|index| Compass::ALL[index])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorShape {
    /// A panel from the wall on its west to the wall on its east.
    WestToEast,
    NorthToSouth,
    /// Between no two opposite walls, so it fills its cell.
    Loose,
}

/// A rectangle of cells. Everything beyond it is void.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    size: IVec2,
    cells: Vec<Cell>,
}

impl Grid {
    pub(super) fn new(size: IVec2, cells: Vec<Cell>) -> Self {
        debug_assert_eq!(size.element_product() as usize, cells.len());
        Self { size, cells }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    #[inline]
    pub fn index(&self, at: IVec2) -> Option<usize> {
        let inside = (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32;
        inside.then(|| (at.y * self.size.x + at.x) as usize)
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        self.index(at).map_or(Cell::Void, |index| self.cells[index])
    }

    /// Does nothing beyond the grid.
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        if let Some(index) = self.index(at) {
            self.cells[index] = cell;
        }
    }

    /// Empty beyond the grid.
    pub fn row(&self, y: i32) -> &[Cell] {
        self.index(IVec2::new(0, y)).map_or(&[], |start| &self.cells[start..][..self.size.x as usize])
    }

    /// The cells that pass the test, in file order.
    pub fn find(&self, wanted: impl Fn(Cell) -> bool + Copy) -> impl Iterator<Item = IVec2> {
        // A fold has no early exit, so it skips a row at vector speed.
        let rows =
            (0..self.size.y).filter(move |&y| self.row(y).iter().fold(false, |any, &c| any | wanted(c)));
        rows.flat_map(move |y| {
            (0..).zip(self.row(y)).filter(move |(_, cell)| wanted(**cell)).map(move |(x, _)| IVec2::new(x, y))
        })
    }

    pub fn spawns(&self) -> impl Iterator<Item = IVec2> {
        self.find(|cell| cell as u8 >= Cell::SpawnNorth as u8)
    }

    /// The first spawn, or else the first floor cell.
    pub fn start(&self) -> Option<(IVec2, Compass)> {
        let at = self.spawns().next().or_else(|| self.find(Cell::is_floor).next())?;
        Some((at, self.get(at).facing().unwrap_or(Compass::North)))
    }

    pub fn door_shape(&self, at: IVec2) -> DoorShape {
        let between = |step: IVec2| self.get(at + step).is_wall() && self.get(at - step).is_wall();
        if between(IVec2::X) {
            DoorShape::WestToEast
        } else if between(IVec2::Y) {
            DoorShape::NorthToSouth
        } else {
            DoorShape::Loose
        }
    }
}
