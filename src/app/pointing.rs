//! From a text position to its cell, and back.

use glam::IVec2;

use super::Visit;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::overlay::Tone;
use crate::app::{App, Effect, View};
use crate::engine::game::viewpoint;
use crate::format::geometry::Pose;

impl App {
    pub(super) fn point_at_cells(&mut self) {
        if self.context.link.mark_the_cursor() {
            self.redraw();
        }
        let Some((visit, position)) = self.context.link.wanted_visit else { return };
        self.announce(&Event::ViewNeedsAttention);
        let view = match visit {
            Visit::Play => View::Playing,
            Visit::Edit => View::Editing,
            Visit::Look | Visit::Follow => self.context.view,
        };
        // The other view may show other cells, so the visit waits for its preview.
        if view != self.context.view && !self.screens.has_overlay() {
            self.context.switch_to(view);
            self.settle();
            return;
        }
        self.context.link.wanted_visit = None;
        match self.context.link.cell_at(position) {
            Some(cell) => self.visit(visit, cell),
            None if visit == Visit::Look => {
                self.context.notices.show(Tone::Plain, format!("There is no cell at {position}"));
            }
            None => {}
        }
        if matches!(visit, Visit::Play | Visit::Edit) {
            self.context.ask_window(Effect::Raise);
        }
        self.redraw();
        self.settle();
    }

    fn visit(&mut self, visit: Visit, cell: IVec2) {
        let world = &mut self.context.shown.world;
        if let Some(player) = world.player() {
            if visit == Visit::Play && world.grid().role(cell).is_walkable() {
                world.play_from(Pose { position: cell.as_dvec2() + 0.5, ..player });
            } else {
                world.move_player_to(viewpoint(world.grid(), cell, player).unwrap_or(player));
            }
            self.context.autopilot = None;
        }
        if self.context.view == View::Editing && !self.screens.has_overlay() {
            self.context.announce(Event::CellNeedsAttention(cell));
        }
    }
}

pub(super) fn show_aimed_cell_in_text_editor(context: &mut Context) {
    let world = &context.shown.world;
    if let Some(player) = world.player() {
        show_in_text_editor(world.first_wall_or_door(player.position, player.direction()).cell, context);
    }
}

/// Moves the text editor's cursor to the cell. If none can, the position goes to the clipboard.
pub(super) fn show_in_text_editor(cell: IVec2, context: &mut Context) {
    let link = &mut context.link;
    let position = match &link.positions {
        Some(positions) => positions.text_position(cell),
        None => context.shown.world.map().text_position(cell),
    };
    let Some(position) = position else {
        context.notices.show(Tone::Plain, "That cell is outside the map");
        return;
    };
    if let Some(text_editor) = link.text_editors.current()
        && text_editor.can_show_positions
    {
        link.positions_to_show.push((text_editor.server, position));
        context.notices.show(Tone::Plain, format!("Showing {position} in the text editor"));
        return;
    }
    let place = format!("{}:{position}", context.workspace.path());
    context.notices.show(Tone::Plain, format!("Copied {place}"));
    context.ask_window(Effect::Copy(place));
}
