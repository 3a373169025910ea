//! All input and output: the disk, the clock, threads, sockets and SDL.

pub mod files;
pub mod host;
pub mod link;
#[cfg(feature = "window")]
pub mod window;
