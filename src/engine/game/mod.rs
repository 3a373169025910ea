//! The player, the doors and the items. There is no clock here: the caller says how much time has passed.

mod body;
mod controls;
mod doors;
mod exploration;
mod happening;
mod items;
mod lighting;
mod look;
mod momentum;
mod nearest_floor;
mod viewpoint;
mod world;

#[cfg(test)]
mod look_tests;
#[cfg(test)]
mod tests;

pub use controls::Controls;
pub use doors::DoorAhead;
pub use happening::{Happening, What};
pub use items::Progress;
pub use lighting::DEFAULT_FOG_DISTANCE;
pub use look::look_of;
pub use viewpoint::viewpoint;
pub use world::{EffectOnPlayer, World};
