//! The project file, `cub3d.toml`: reading, editing and merging its text. Nothing here touches the disk.

mod campaign;
mod declarations;
mod editing;
mod field;
mod fields;
mod file;
mod kind_fields;
mod merge;
mod mistake;
mod parse;
mod pattern;
mod rewrite;
mod schema;
mod setup;
mod tables;
#[cfg(test)]
mod tests;
mod values;

pub use declarations::{Declarations, Lighting, Minimap, Project, Walking};
pub use fields::key_meaning_name;
pub use file::{ProjectFile, relative_path};
pub use merge::{ValueClash, merge};
pub use mistake::{BrokenFile, FileLocation};
pub use parse::MAX_FILE_BYTES;
pub use pattern::heading_for;
pub use schema::json_schema;
pub use setup::Setup;
pub use tables::{CELLS, KEY, KEYS, ROLE, TEXTURE, kinds_in, role_fields, set_entry};

pub const FILE_NAME: &str = "cub3d.toml";
