//! The project file, `cub3d.toml`: reading, editing and merging its text. Nothing here touches the disk.

mod afresh;
mod campaign;
mod declarations;
mod editing;
mod field;
mod fields;
mod file;
mod kind_fields;
mod level_list;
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

pub use campaign::Campaign;
pub use declarations::{Declarations, Lighting, Minimap, Project, Walking};
pub use editing::Place;
pub use field::{FieldInfo, Shape};
pub use fields::{key_meaning_name, level_fields, project_fields};
pub use file::{ProjectFile, relative_path};
pub use kind_fields::kind_fields;
pub use merge::{ValueClash, merge};
pub use mistake::{BrokenFile, FileLocation};
pub use parse::MAX_FILE_BYTES;
pub use pattern::heading_for;
pub use schema::json_schema;
pub use setup::Setup;
pub use tables::{
    CAMPAIGN, CELLS, INHERIT, KEY, KEYS, LEADS_TO, ROLE, TEXTURE, USED_TEXTURE, kinds_in, role_fields,
    set_entry, value_at,
};

pub const FILE_NAME: &str = "cub3d.toml";
