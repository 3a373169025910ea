//! The 3D view. Takes a plain scene, and knows nothing of games, files or windows.
//!
//! `reference` defines the picture, and `fast` must match it pixel for pixel. They share the code that decides a
//! pixel's colour (`column`, `floor`, `sprite`, `light`), but not the code that fills the frame.

mod camera;
mod column;
mod door;
mod fast;
mod floor;
mod frame;
mod light;
mod look;
mod pointing;
mod ray;
pub mod reference;
mod scene;
mod sight;
mod sprite;
mod surroundings;

#[cfg(test)]
mod tests;

pub use camera::{Camera, DEFAULT_SIZE, zoom_for};
pub use fast::{Clearings, Kernel, Renderer};
pub use frame::Frame;
pub use light::{Fog, Light, LightField};
pub use look::{Appearance, Look, Surface};
pub use pointing::Picking;
pub use scene::Scene;
pub use sight::SightHit;
pub use surroundings::wall_beside;
