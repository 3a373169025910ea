//! The `cub3d` program. This crate offers no library interface: it exports what `main.rs` needs and, hidden, what
//! its own benchmarks and fuzz targets need. Any of that may change in any release.
//!
//! docs/architecture.md says how the modules fit together.

#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]
// As WebAssembly, the crate is only the player of a packed page.
#![cfg_attr(target_family = "wasm", deny(unsafe_code), allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod lsp;
mod platform;

// These do no input or output. `.clippy.toml` lists what they must not use.
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod app;
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod check;
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod editor;
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod engine;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod exam;
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod format;
#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod level;

#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
#[cfg(test)]
mod scenarios;
#[cfg(test)]
mod testing;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod internal {
    pub use crate::app::{App, Button, Input, Mouse, Purpose, Settings};
    pub use crate::check::{Options, Textures};
    pub use crate::engine::game::{Controls, World};
    pub use crate::engine::render::reference::draw as draw_reference;
    pub use crate::engine::render::{
        Appearance, Camera, Clearings, Frame, Kernel, Look, Renderer, Scene, Surface,
    };
    pub use crate::format::cub::{Behavior, Dialect, Kind, KindTexture, Legend, Map, Role};
    pub use crate::format::geometry::Pose;
    pub use crate::format::texture::{Image, Picture};
    #[cfg(feature = "fuzzing")]
    pub use crate::fuzzing::{fuzz_guessing, fuzz_link, fuzz_maps, fuzz_merging, fuzz_xpm};
    pub use crate::level::Level;
    pub use crate::platform::files::{Source, built_in_maps};
    pub use crate::platform::host::{Folders, Host, Worker};
}
