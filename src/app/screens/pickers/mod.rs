//! Everything that is chosen from a list, and the picker of colours. A new list is one `Choices`.

mod choices;
mod color;
mod commands;
mod export;
mod kinds;
mod library;
mod maps;
mod new_picture;
mod pack;
mod panel;
mod picker;
mod replace;
mod settings;
mod textures;
mod thumbnails;
mod words;

pub use color::choose_a_color;
pub use commands::choose_a_command;
pub use export::choose_an_export;
pub use kinds::{change_texture_of_kind, choose_a_kind, choose_a_symbol, make_a_kind};
pub use library::open_the_library;
pub use maps::{
    choose_a_map, choose_a_name_for_a_level, choose_a_name_for_a_new_map, choose_a_name_to_save_as,
};
pub use new_picture::PictureUse;
pub use pack::choose_a_name_for_a_pack;
pub use replace::replace_all;
pub use settings::{change_setting, choose_a_setting};
pub use textures::{choose_a_picture, choose_a_use_for_a_picture};
pub use thumbnails::Thumbnails;
pub use words::choose_a_word;
