//! Turns the bytes of maps and pictures into values.

pub mod cub;
pub mod geometry;
pub mod texture;
