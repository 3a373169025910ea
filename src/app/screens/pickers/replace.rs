//! Turns every cell of one kind into another kind.

use super::choose_a_kind;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::check::counted;
use crate::editor::{self, kinds};
use crate::format::cub::{Kind, Role};
use crate::format::geometry::Rect;

/// With no selection, it works on the whole map. The first of `likely_symbols` that is there is offered first.
pub fn replace_all(selection: Option<Rect>, likely_symbols: [char; 2], context: &mut Context) {
    let grid = &context.workspace.map().grid;
    let area = selection.unwrap_or(grid.rect()).intersect(grid.rect());
    let mut counts = [0; 256];
    area.points().for_each(|at| counts[grid.get(at).index()] += 1);
    let present =
        grid.legend().kinds().iter().zip(counts).filter(|&(kind, count)| count > 0 && can_be_replaced(kind));
    let present = Vec::from_iter(present.map(|(kind, count)| (kind.symbol, counted(count, "cell"))));
    let title = format!(
        "Replace which kind, in the {}?",
        if selection.is_some() { "selection" } else { "whole map" }
    );
    let first =
        likely_symbols.into_iter().find(|&likely| present.iter().any(|(symbol, _)| *symbol == likely));
    choose_a_kind(
        title,
        present,
        first,
        move |old, context| choose_the_new_kind(area, old, context),
        context,
    );
}

/// There is only one spawn, and void lies all around the map.
fn can_be_replaced(kind: &Kind) -> bool {
    !matches!(kind.role, Role::Spawn | Role::Void | Role::Unknown)
}

fn choose_the_new_kind(area: Rect, old: char, context: &mut Context) {
    let legend = context.workspace.map().grid.legend();
    let mut others = Vec::from_iter(
        editor::paintable_kinds(legend).filter(|kind| kind.symbol != old && can_be_replaced(kind)),
    );
    others.sort_by_key(|kind| kind.role.name() != legend.kind_of(old).role.name());
    let others = Vec::from_iter(others.into_iter().map(|kind| (kind.symbol, kind.role.name().into())));
    let replace = move |new, context: &mut Context| {
        let runs = kinds::replacing(&context.workspace.map().grid, area, old, new);
        let count = runs.iter().map(|run| run.length as usize).sum();
        let old_map = context.workspace.map().clone();
        context.workspace.paint(&runs);
        if context.workspace.map().text != old_map.text {
            context.notices.show(Tone::Good, format!("Replaced {}", counted(count, "cell")));
        }
    };
    choose_a_kind(
        format!("Replace the {} with what?", kinds::label(legend.kind_of(old))),
        others,
        None,
        replace,
        context,
    );
}
