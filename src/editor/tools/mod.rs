//! Each tool gives the runs of cells to paint, and changes nothing itself.

mod areas;
mod clipboard;
mod stroke;

pub use areas::{fill, flood_fill, room};
pub use clipboard::{UnknownSymbols, copy, cut, paste};
pub use stroke::Stroke;

use crate::cub::{Kind, Legend, Role};

/// The roles of the built-in brushes, in the order of their keys.
const BUILT_IN_BRUSHES: [Role; 6] =
    [Role::Floor, Role::Wall, Role::Item, Role::Door, Role::Spawn, Role::Void];

/// The kinds that can be painted: the built-in ones, and then those that the dialect declares.
pub fn brushes(legend: &Legend) -> impl Iterator<Item = &Kind> + Clone {
    let built_in = BUILT_IN_BRUSHES
        .into_iter()
        .filter_map(|role| legend.kinds().iter().find(|kind| kind.role == role && !kind.is_declared));
    built_in.chain(legend.kinds().iter().filter(|kind| kind.is_declared))
}
