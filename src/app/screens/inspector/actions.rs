//! What a click or Enter on a row opens or does.

use super::rows::{FieldRow, KindAction};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::Command;
use crate::app::overlay::Tone;
use crate::app::screens::pickers::{self, PictureUse};
use crate::check::counted;
use crate::editor::fields::{self, Field, Owner};
use crate::editor::{StepKind, kinds};
use crate::format::cub::{Key, Role};
use crate::level::Texts;
use crate::level::project::{Place, Shape, TEXTURE};

/// Opens the picker that suits the field. Returns false if its value is typed, or changed in the row itself.
pub fn open_picker(row: &FieldRow, context: &mut Context) -> bool {
    let field = row.field.clone();
    match (field.info.shape, field.owner) {
        (Shape::Color, _) => {
            let (title, old_color) = (field.info.label, row.value.as_ref().and_then(fields::color_in));
            pickers::choose_a_color(
                title,
                old_color,
                move |texts, color| field.set(texts, Some(color.0.to_vec().into())),
                context,
            );
        }
        (Shape::Picture, Owner::Kind(symbol)) if field.info.name == TEXTURE => {
            pickers::choose_a_picture(PictureUse::Kind(symbol), context)
        }
        (Shape::Picture, Owner::Kind(symbol)) => {
            pickers::choose_a_picture(PictureUse::UsedKind(symbol), context)
        }
        (Shape::Symbol, _) => choose_a_target(field, row.text.chars().next(), context),
        (Shape::Tokens | Shape::Rules, _) => pickers::choose_a_word(field, context),
        (Shape::Levels, _) => context.run(Command::ListLevels),
        _ => return false,
    }
    true
}

pub fn change_map_setting(key: Option<Key>, context: &mut Context) {
    match key {
        Some(key) => pickers::change_setting(key, context),
        None => pickers::choose_a_picture(PictureUse::Walls, context),
    }
}

fn choose_a_target(field: Field, current: Option<char>, context: &mut Context) {
    let grid = &context.workspace.map().grid;
    let targets = grid.legend().kinds().iter().filter(|kind| {
        kind.is_declared
            && kind.role.is_walkable()
            && kind.role != Role::Door
            && Owner::Kind(kind.symbol) != field.owner
    });
    let count_of = |symbol| grid.find(grid.legend().cell_of(symbol).into()).count();
    let mut targets = Vec::from_iter(targets.map(|kind| (kind.symbol, count_of(kind.symbol))));
    targets.sort_by_key(|&(_, count)| count);
    let targets = Vec::from_iter(targets.into_iter().map(|(symbol, count)| (symbol, counted(count, "cell"))));
    if targets.is_empty() {
        return context
            .notices
            .show(Tone::Warning, "There is nothing to lead to yet. Add a landing place from the library.");
    }
    let set = move |target: char, context: &mut Context| match field
        .set(context.workspace.document().texts(), Some(target.to_string().into()))
    {
        Ok(texts) => context.workspace.change_texts(StepKind::Kind, texts),
        Err(why) => context.notices.show(Tone::Warning, format!("Not changed: {why}")),
    };
    pickers::choose_a_kind("The teleporter leads to".into(), targets, current, set, context);
}

pub fn change_symbol(old: char, context: &mut Context) {
    let title =
        format!("New character for the {}", context.workspace.map().grid.legend().kind_of(old).name());
    let change = move |new, context: &mut Context| {
        change_kind(
            move |texts| Ok((kinds::with_symbol(texts, old, new)?, Some(new))),
            String::new(),
            context,
        );
    };
    pickers::choose_a_symbol(title, change, context);
}

pub fn move_kind(symbol: char, place: Place, context: &mut Context) {
    change_kind(move |texts| Ok((kinds::moved_to(texts, symbol, place)?, None)), String::new(), context);
}

pub fn run(action: KindAction, symbol: char, context: &mut Context) {
    let grid = &context.workspace.map().grid;
    let name = grid.legend().kind_of(symbol).name();
    match action {
        KindAction::Duplicate => {
            let news = format!("This is a copy of the {name}");
            change_kind(
                move |texts| kinds::duplicated(texts, symbol).map(|(texts, copy)| (texts, Some(copy))),
                news,
                context,
            );
        }
        KindAction::Delete => {
            let cells = counted(grid.find(grid.legend().cell_of(symbol).into()).count(), "cell");
            let news = format!(
                "Deleted the {name}, and cleared {cells}. {} brings it back.",
                context.keymap.label(Command::Undo)
            );
            change_kind(move |texts| Ok((kinds::deleted(texts, symbol)?, None)), news, context);
        }
    }
}

/// Makes the change, unless it takes a kind away from another map. `change` may also name a kind to go on with.
fn change_kind(
    change: impl Fn(&Texts) -> Result<(Texts, Option<char>), String> + Send + 'static,
    news: String,
    context: &mut Context,
) {
    context.run_edit(
        move |host, texts| {
            let (changed, symbol) = change(&texts)?;
            match host.map_affected_by(&texts.project, &changed.project) {
                Some(name) => {
                    Err(format!("{name} uses this kind too. Replace it there first, or duplicate it here."))
                }
                None => Ok((changed, symbol)),
            }
        },
        move |outcome, context| match outcome {
            Ok((texts, symbol)) => {
                context.workspace.change_texts(StepKind::Kind, texts);
                if let Some(symbol) = symbol {
                    context.announce(Event::KindChosen(symbol));
                }
                if !news.is_empty() {
                    context.notices.show(Tone::Good, news);
                }
            }
            Err(why) => context.notices.show_and_log(Tone::Warning, format!("Not changed: {why}")),
        },
    );
}
