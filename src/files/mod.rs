//! Finding, reading, watching and saving. Below `host` and the two faces, only this module touches the disk.

mod built_in;
mod declaring;
mod export;
mod find;
mod guessing;
mod identity;
mod image_file;
mod loader;
#[cfg(feature = "window")]
pub mod own_process;
mod pictures;
mod profile;
mod project_files;
mod project_folder;
mod read;
pub mod recovery;
mod replace;
mod save;
mod signals;
mod source;
mod starter;
mod texture_search;
mod watch;
mod working_folder;
mod writers;

pub use built_in::{built_in_maps, built_in_pictures, file as built_in_file};
pub use declaring::{KindWithFile, declare_copy, declare_copy_of_built_in, declare_kind, project_file_for};
pub use export::{ExportFailure, ExportOptions, ExportReport, export, is_among};
pub use find::textures_in;
pub use identity::{fingerprint_of, lasting_name_of};
pub use image_file::{image_format, save_image, save_screenshot};
pub use loader::Loader;
pub use pictures::read_picture;
pub use pictures::read_texture;
pub use profile::{ProfileFiles, StoredFile};
pub use project_files::path_in_project;
pub use project_folder::{ProjectFolder, real_file};
pub use read::{Stamp, reason};
#[cfg(test)]
pub use replace::{Moment, seam};
pub use replace::{Replacement, replace_if_unchanged};
pub use save::{create, keep_beside};
pub use signals::Signals;
pub use source::Source;
pub use starter::{copy_built_in, new_map, save_as, starter_settings};
pub use watch::{Change, Watch, Woken};
pub use working_folder::{absolute, working_folder};
pub use writers::{is_open_for_writing, writer_of};
