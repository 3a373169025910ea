//! The offer of a copy, when the file itself must not be overwritten.

use super::{Question, Standing, Wording};
use crate::app::CopyName;
use crate::app::context::Context;
use crate::app::keymap::Command;

pub struct SaveCopy {
    /// This reads as in "a.cub has bytes that are not UTF-8".
    pub why: String,
}

impl Question for SaveCopy {
    fn wording(&self, _: &Context) -> Wording {
        Wording {
            title: "Save a copy?".into(),
            text: format!("{}. Save a copy, and keep editing there?", self.why),
            answers: &[(Command::Confirm, "save a copy"), (Command::Cancel, "go back")],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm => _ = context.workspace.save_copy(CopyName::AnyFreeOne),
            Command::Cancel => context.workspace.give_up_save(),
            _ => return Standing::Open,
        }
        Standing::Closed
    }
}
