//! Tests of the built program. They are one binary, so that it is linked once.

mod check;
mod commands;
mod dialects;
mod engines;
#[cfg(target_os = "linux")]
mod examination;
mod export;
mod fixes;
#[cfg(unix)]
mod hooks;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(all(feature = "window", target_os = "linux"))]
mod live_link;
mod lsp;
#[cfg(target_os = "linux")]
mod man;
mod pack;
mod pictures;
mod playing;
#[cfg(target_os = "linux")]
mod sdl_choice;
mod searching;
mod solve;
mod support;
mod text_editors;
#[cfg(all(feature = "window", target_os = "linux"))]
mod wayland;
#[cfg(all(feature = "window", target_os = "linux"))]
mod weston;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod xvfb;
