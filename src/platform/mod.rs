//! All input and output: the disk, the clock, threads, sockets, SDL and the browser.

#[cfg(unix)]
pub mod examine;
#[cfg(not(target_family = "wasm"))]
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod host;
#[cfg(not(target_family = "wasm"))]
pub mod link;
pub mod page;
#[cfg(feature = "window")]
pub mod window;
