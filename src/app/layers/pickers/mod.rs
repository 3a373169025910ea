//! Everything that is chosen from a list, and the picker of colours. A new list is one `List`.

mod color;
mod commands;
mod export;
mod field;
mod kinds;
mod list;
mod maps;
mod new_picture;
mod picker;
mod settings;
mod textures;
mod thumbnails;

use crate::app::context::{Context, View};
use crate::overlay::LargeView;
pub use commands::choose_a_command;
pub use export::choose_an_export;
pub use kinds::{change_texture_of_kind, make_a_kind};
pub use maps::{choose_a_map, choose_a_name_for_a_new_map, choose_a_name_to_save_as};
#[cfg(test)]
pub use picker::ShownList;
pub use settings::{change_setting, choose_a_setting};
pub use textures::choose_a_use_for_a_picture;

/// The picker then lies over the plan, and the 3D view beside it can show the choice.
fn make_room_for_a_trial(context: &mut Context) {
    context.switch_to(View::Editing);
    context.show_large(LargeView::Plan);
}
