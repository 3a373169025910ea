//! The offer to rewrite a map whose tabs or spaced cells keep it from being painted.

use super::{Question, Standing, Wording};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::Command;
use crate::check;

pub struct FixGrid;

impl Question for FixGrid {
    fn wording(&self, context: &Context) -> Wording {
        if context.workspace.map().tabbed {
            return Wording {
                title: "Turn the tabs into spaces?".into(),
                text: "This map has tabs in its rows. Their width is unknown, so it cannot be painted yet."
                    .into(),
                answers: &[
                    (Command::Confirm, "turn them into spaces, 4 columns a tab"),
                    (Command::Cancel, "only look"),
                ],
            };
        }
        Wording {
            title: "Close the cells up?".into(),
            text: "This map has a space between its cells, as in 2019, so it cannot be painted yet.".into(),
            answers: &[(Command::Confirm, "close them up"), (Command::Cancel, "only look")],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm => {
                if let Some(fix) = check::grid_fix(context.workspace.map()) {
                    context.workspace.apply_fix(&fix);
                }
                Standing::Closed
            }
            Command::Cancel => Standing::Closed,
            _ => Standing::Open,
        }
    }

    fn notify(&mut self, _: &Event, context: &mut Context) -> Standing {
        if context.workspace.map().can_be_painted() { Standing::Closed } else { Standing::Open }
    }
}
