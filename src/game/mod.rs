//! The player, the doors and the items. Time is handed in.

mod body;
mod doors;
mod world;

#[cfg(test)]
mod tests;

pub use world::{Controls, World};
