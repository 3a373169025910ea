//! Plays a level and draws its 3D view.

pub mod game;
pub mod render;
