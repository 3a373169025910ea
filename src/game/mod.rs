//! The player, the doors and the items. There is no clock here: the caller says how much time has passed.

mod body;
mod controls;
mod doors;
mod items;
mod nearest_floor;
mod viewpoint;
mod world;

#[cfg(test)]
mod tests;

pub use controls::Controls;
pub use items::Progress;
pub use viewpoint::viewpoint;
pub use world::{EffectOnPlayer, World};
