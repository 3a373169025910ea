//! The list of every command, with its key.

use super::choices::{Choices, Item};
use super::picker;
use crate::app::Listing;
use crate::app::context::{Context, View};
use crate::app::keymap::{Command, ListedCommand, Scope};

pub fn choose_a_command(context: &mut Context) {
    picker::open(Commands, context);
}

struct Commands;

#[derive(Clone)]
struct CommandInAView {
    command: Command,
    /// A command of the other view takes the user there first.
    view: View,
}

impl Choices for Commands {
    type Value = CommandInAView;

    fn title(&self, _: &Context) -> String {
        "Commands".into()
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<Self::Value>> {
        let playing = (Scope::Playing, View::Playing);
        let editing = (Scope::Editing, View::Editing);
        let everywhere = (Scope::Everywhere, context.view);
        let scopes = match context.view {
            View::Playing => [everywhere, playing, editing],
            View::Editing => [everywhere, editing, playing],
        };
        let mut listed: Vec<(ListedCommand, View)> = Vec::new();
        for (scope, view) in scopes {
            for candidate in context.keymap.commands(scope) {
                if listed.iter().all(|(earlier, _)| earlier.command != candidate.command) {
                    listed.push((candidate, view));
                }
            }
        }
        // People reach for the key, and not for this list, to take one step.
        listed.sort_by_key(|(listed, _)| is_a_single_step(listed.command));
        let item = |(listed, view): &(ListedCommand, View)| {
            Item::new(&listed.title, &listed.key, CommandInAView { command: listed.command, view: *view })
        };
        listed.iter().map(item).collect()
    }

    fn choose(&self, value: Self::Value, context: &mut Context) {
        context.switch_to(value.view);
        context.run(value.command);
    }
}

fn is_a_single_step(command: Command) -> bool {
    use Command::*;
    let walks = matches!(command, WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight);
    walks || matches!(command, MoveCursor(_) | ExtendSelection(_) | MoveSelection(_) | Pan(_))
}
