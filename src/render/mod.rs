//! The 3D view. Takes a plain scene, and knows nothing of games, files or windows.
//!
//! `reference` is the definition of the picture, and `fast` must equal it pixel for pixel. What decides a pixel
//! (`column`, `floor`, `sprite`, `light`) is shared; how the frame is filled is not.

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

#[cfg(test)]
mod tests;

pub use camera::{Camera, DEFAULT_SIZE, zoom_for};
pub use fast::{Clearings, Kernel, Renderer};
pub use frame::Frame;
pub use light::{Fog, Light, LightField};
pub use look::{Appearance, Look, Surface};
pub use pointing::Pointing;
pub use scene::Scene;
pub use sight::SightEnd;
