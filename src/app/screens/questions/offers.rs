//! What the game offers when a map cannot be painted or saved as it is.

use super::Question;
use crate::app::CopyName;
use crate::app::context::Context;
use crate::app::keymap::Command::{Cancel, Confirm};
use crate::check;

/// `why` is a clause, such as "a.cub has bytes that are not UTF-8".
pub fn offer_a_copy(why: &str, context: &mut Context) {
    Question::new("Save a copy?", format!("{why}. Save a copy, and keep editing there?"))
        .answer(&[Confirm], "save a copy", |context| _ = context.workspace.save_copy(CopyName::AnyFreeOne))
        .answer(&[Cancel], "go back", |context| context.workspace.give_up_save())
        .ask(context);
}

pub fn offer_to_fix_the_grid(context: &mut Context) {
    let (title, text, label) = if context.workspace.map().tabbed {
        (
            "Turn the tabs into spaces?",
            "This map has tabs in its rows. Their width is unknown, so it cannot be painted yet.",
            "use spaces, with a tab width of 4",
        )
    } else {
        (
            "Remove the spaces between cells?",
            "This map has spaces between its cells, as in the 2019 subject. It cannot be painted until they are removed.",
            "remove them",
        )
    };
    Question::new(title, text)
        .answer(&[Confirm], label, |context| {
            if let Some(fix) = check::grid_fix(context.workspace.map()) {
                context.workspace.apply_fix(&fix);
            }
        })
        .answer(&[Cancel], "not now", |_| {})
        .on_event(|_, context| {
            if context.workspace.map().can_be_painted() {
                context.close_screen();
            }
        })
        .ask(context);
}
