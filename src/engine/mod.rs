//! Plays a level, draws its 3D view and makes its sounds.

pub mod game;
pub mod render;
#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
pub mod sound;
