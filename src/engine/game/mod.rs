//! The player, and all that they can open, take and use. There is no clock here: the caller says how much time has passed.

mod aim;
mod autopilot;
mod body;
mod controls;
mod doors;
mod exploration;
mod happening;
mod holdings;
mod lighting;
mod look;
mod momentum;
mod nearest_floor;
mod score;
mod viewpoint;
mod world;

#[cfg(test)]
mod look_tests;
#[cfg(test)]
mod tests;

pub use autopilot::Autopilot;
pub use controls::Controls;
pub use doors::DoorState;
pub use happening::{Happening, Lack, What};
pub use lighting::DEFAULT_FOG_DISTANCE;
pub use look::look_of;
pub use score::{Fairness, Progress, Tally};
pub use viewpoint::viewpoint;
pub use world::{EffectOnPlayer, World};
