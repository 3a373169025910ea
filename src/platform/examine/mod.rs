//! What `cub3d test` runs a student's engine in: a process group, a private display and a temporary folder.

mod display;
mod process;
mod scratch;
#[cfg(target_os = "linux")]
mod strays;
mod xvfb;

pub use display::{Display, Keysym};
pub use process::{Process, forbid_core_files};
pub use scratch::scratch_folder;
#[cfg(target_os = "linux")]
pub use strays::Strays;
