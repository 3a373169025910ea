//! The `cub3d` program. This crate offers no library interface: it exports what `main.rs` needs and, hidden, what
//! its own benchmarks and fuzz targets need. Any of that may change in any release.
//!
//! docs/architecture.md says how the modules fit together.

#![forbid(unsafe_code)]

mod app;
mod check;
mod cli;
mod cub;
mod editor;
mod export;
mod files;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod game;
mod geometry;
mod guess;
mod host;
mod keymap;
mod level;
mod link;
mod lsp;
mod overlay;
mod profile;
mod project;
mod render;
#[cfg(test)]
mod scenarios;
#[cfg(test)]
mod testing;
mod texture;
#[cfg(feature = "window")]
mod window;

#[doc(hidden)]
pub use cli::main;

#[doc(hidden)]
pub mod internal {
    pub use crate::app::{App, Button, Input, Mouse, Purpose, Settings};
    pub use crate::check::Options;
    pub use crate::cub::{Dialect, Kind, KindTexture, Legend, Map, Role};
    pub use crate::files::Source;
    #[cfg(feature = "fuzzing")]
    pub use crate::fuzzing::{fuzz_guessing, fuzz_link, fuzz_maps, fuzz_merging, fuzz_xpm};
    pub use crate::game::World;
    pub use crate::geometry::Pose;
    pub use crate::host::{Folders, Host, Worker};
    pub use crate::render::reference::draw as draw_reference;
    pub use crate::render::{Appearance, Camera, Clearings, Frame, Kernel, Look, Renderer, Scene, Surface};
    pub use crate::texture::{Image, Picture};
}
