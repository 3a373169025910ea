//! The project file, `cub3d.toml`: text in, typed settings or a mistake out. Nothing here touches the disk.

mod copying;
mod declarations;
mod fields;
mod mistake;
mod parse;
mod schema;
mod setup;
#[cfg(test)]
mod tests;
mod values;
mod writing;

pub use copying::lines_for_a_copy;
pub use declarations::{CellDeclaration, Declarations, Lighting, Project};
pub use fields::key_meaning_name;
pub use mistake::{BrokenFile, FileLocation};
pub use parse::MAX_FILE_BYTES;
pub use schema::json_schema;
pub use setup::Setup;
pub use writing::{KindToDeclare, with_kind, with_section};

pub const FILE_NAME: &str = "cub3d.toml";
