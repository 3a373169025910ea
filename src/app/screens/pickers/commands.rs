//! The list of every command with its key, of the inspector's fields, and of the brushes.

use super::choices::{Choices, Item};
use super::picker;
use crate::app::Listing;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, InspectorTab, ListedCommand, Scope};
use crate::editor::fields::Owner;
use crate::editor::kinds;

pub fn choose_a_command(context: &mut Context) {
    picker::open(Commands, context);
}

struct Commands;

#[derive(Clone)]
enum Choice {
    /// A command of the other view takes the user there first.
    Command(Command, View),
    Brush(char),
    Field(InspectorTab, Vec<&'static str>),
}

impl Choices for Commands {
    type Value = Choice;

    fn title(&self, _: &Context) -> String {
        "Commands and settings".into()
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
            Item::new(&listed.title, &listed.key, Choice::Command(listed.command, *view))
        };
        let declared = context.workspace.map().grid.legend().kinds().iter().filter(|kind| kind.is_declared);
        let brushes = declared
            .map(|kind| Item::new(&format!("brush: {}", kinds::label(kind)), "", Choice::Brush(kind.symbol)));
        listed.iter().map(item).chain(items_of_fields()).chain(brushes).collect()
    }

    fn choose(&self, value: Self::Value, context: &mut Context) {
        match value {
            Choice::Command(command, view) => {
                context.switch_to(view);
                context.run(command);
            }
            Choice::Brush(symbol) => {
                context.switch_to(View::Editing);
                context.run(Command::ChooseKind(symbol));
            }
            Choice::Field(tab, path) => {
                context.switch_to(View::Editing);
                context.announce(Event::FieldWanted(tab, path));
            }
        }
    }
}

/// Each has its label and its name in the project file, so that either finds it.
fn items_of_fields() -> Vec<Item<Choice>> {
    let tabs = [
        ("level", InspectorTab::Level, Owner::Level),
        ("kind", InspectorTab::Kind, Owner::Kind(' ')),
        ("campaign", InspectorTab::Campaign, Owner::Project),
    ];
    let mut items = Vec::new();
    for (title, tab, owner) in tabs {
        for field in owner.fields().into_iter().filter(|field| !field.is_for_all_levels()) {
            let mut label = format!("{title}: {}", field.info.label.to_lowercase());
            if !label.ends_with(&field.path.join(".")) {
                label += &format!(" ({})", field.path.join("."));
            }
            items.push(Item::new(&label, "", Choice::Field(tab, field.path)));
        }
    }
    items
}

fn is_a_single_step(command: Command) -> bool {
    use Command::*;
    let walks = matches!(command, WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight);
    walks || matches!(command, MoveCursor(_) | ExtendSelection(_) | MoveSelection(_) | Pan(_))
}
