//! Finding, reading, watching and saving files. No module below this one touches the disk.

mod built_in;
pub mod campaign;
mod carry;
mod clipboard;
mod export;
mod find;
mod guessing;
mod identity;
mod image_file;
mod importer;
mod loader;
mod pack;
mod page_file;
mod paths;
mod pictures;
mod profile;
mod project_files;
mod project_folder;
mod project_search;
mod read;
pub mod recovery;
mod replace;
mod save;
pub mod seam;
#[cfg(any(unix, feature = "window"))]
mod signals;
mod source;
mod starter;
mod texture_search;
pub mod walk;
mod watch;
mod writers;

pub use built_in::{built_in_maps, built_in_picture_with, built_in_pictures, library_entry_for};
pub use carry::{carry, carry_to_a_copy, carry_to_a_new_folder};
pub use clipboard::{CopiedKinds, PortableKind};
pub use export::{ExportFailure, ExportOptions, ExportReport, export, is_among, written_file};
pub use find::textures_in;
pub use identity::lasting_name_of;
pub use image_file::{image_format, save_image, save_screenshot};
pub use importer::{Importer, picture_bytes};
pub use loader::Loader;
pub use pack::{PackFailure, PackOutput, PackReport, pack};
pub use paths::{absolute, path_in_project, real_file, real_folder, resolved, short_path, working_folder};
pub use pictures::read_picture;
pub use profile::{ProfileFiles, StoredFile};
pub use project_files::replace_project_file;
pub use project_folder::ProjectFolder;
pub use project_search::{ProjectSearch, would_be_new_in_home};
pub use read::{Stamp, reason};
pub use replace::{Replacement, replace_if_unchanged};
pub use save::{create, keep_beside};
#[cfg(test)]
pub use seam::Moment;
#[cfg(any(unix, feature = "window"))]
pub use signals::Signals;
pub use source::Source;
pub use starter::{new_campaign, new_map, starter_settings};
pub use watch::{Change, Watch, Woken};
pub use writers::{is_open_for_writing, writer_of};
