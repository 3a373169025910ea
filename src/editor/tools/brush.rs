//! What a stroke or a rectangle is painted with.

use crate::format::cub::{FLOOR_SYMBOL, Grid, Kind, Legend, Role, Run};

/// The roles of the built-in brushes, in the order of their keys.
const BUILT_IN_BRUSHES: [Role; 6] =
    [Role::Floor, Role::Wall, Role::Item, Role::Door, Role::Spawn, Role::Void];

/// A kind is known by its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Kind(char),
    /// Lays floor, and puts this kind of wall in the void beside it.
    Dig {
        wall: char,
    },
}

impl Brush {
    pub fn symbol(self) -> char {
        match self {
            Self::Kind(symbol) => symbol,
            Self::Dig { .. } => FLOOR_SYMBOL,
        }
    }

    pub fn is_the_spawn(self, legend: &Legend) -> bool {
        legend.kind_of(self.symbol()).role == Role::Spawn
    }

    /// The runs that paint a shape. The shape's own runs have this brush's symbol.
    pub fn paint(self, grid: &Grid, shape: Vec<Run>) -> Vec<Run> {
        match self {
            Self::Kind(_) => shape,
            Self::Dig { wall } => dig(grid, &shape, wall),
        }
    }
}

/// The kinds that can be painted: the built-in ones, and then those that the dialect declares.
pub fn paintable_kinds(legend: &Legend) -> impl Iterator<Item = &Kind> + Clone {
    let built_in = BUILT_IN_BRUSHES
        .into_iter()
        .filter_map(|role| legend.kinds().iter().find(|kind| kind.role == role && !kind.is_declared));
    built_in.chain(legend.kinds().iter().filter(|kind| kind.is_declared))
}

/// The kind that the key for a role chooses. That is `2` or `D` as long as it has its usual role.
pub fn kind_for_role(legend: &Legend, role: Role) -> Option<&Kind> {
    let usual = Legend::built_in()
        .kinds()
        .iter()
        .find(|kind| kind.role == role)
        .map(|kind| legend.kind_of(kind.symbol));
    usual.into_iter().chain(paintable_kinds(legend)).find(|kind| kind.role == role)
}

/// What the keys 0 to 5 choose.
pub fn numbered_kinds(legend: &Legend) -> impl Iterator<Item = &Kind> {
    BUILT_IN_BRUSHES.into_iter().filter_map(|role| kind_for_role(legend, role))
}

/// The floor comes last, so it paints over the walls that fell within the shape. What has floor already stays.
fn dig(grid: &Grid, shape: &[Run], wall: char) -> Vec<Run> {
    let mut runs = Vec::new();
    for run in shape {
        for y in run.start.y - 1..=run.start.y + 1 {
            let beside = Run { start: (run.start - 1).with_y(y), length: run.length + 2, symbol: wall };
            push_parts_where(grid, beside, |role| role == Role::Void, &mut runs);
        }
    }
    for &run in shape {
        push_parts_where(grid, run, |role| !role.has_floor(), &mut runs);
    }
    runs
}

fn push_parts_where(grid: &Grid, run: Run, is_wanted: impl Fn(Role) -> bool, runs: &mut Vec<Run>) {
    let mut part: Option<Run> = None;
    for at in run.cells() {
        if !is_wanted(grid.role(at)) {
            runs.extend(part.take());
            continue;
        }
        part.get_or_insert(Run { start: at, length: 0, ..run }).length += 1;
    }
    runs.extend(part);
}
