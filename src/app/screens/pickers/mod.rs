//! Everything that is chosen from a list, and the picker of colours. A new list is one `Choices`.

mod choices;
mod color;
mod commands;
mod export;
mod kinds;
mod maps;
mod new_picture;
mod panel;
mod picker;
mod settings;
mod textures;
mod thumbnails;

pub use commands::choose_a_command;
pub use export::choose_an_export;
pub use kinds::{change_texture_of_kind, make_a_kind};
pub use maps::{choose_a_map, choose_a_name_for_a_new_map, choose_a_name_to_save_as};
pub use settings::{change_setting, choose_a_setting};
pub use textures::choose_a_use_for_a_picture;
