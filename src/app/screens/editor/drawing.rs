//! Hands the overlay what the editor shows.

use std::time::Duration;

use super::EditorScreen;
use crate::app::context::Context;
use crate::app::overlay::EditorView;
use crate::app::progress_through;
use crate::app::screens::Painter;

/// The minimap takes this long to grow into the plan.
pub(super) const GROWING_TIME: Duration = Duration::from_millis(140);

impl EditorScreen {
    /// How far the minimap has grown, from 0 to 1, while it does.
    pub(super) fn growth(&self, context: &Context) -> Option<f64> {
        progress_through(context.now, self.opened_at?, GROWING_TIME)
    }

    pub(super) fn draw_growing_minimap(&self, progress: f64, painter: &mut Painter, context: &Context) {
        let camera = painter.draw_world(painter.ui.canvas.rect(), context);
        let eased = 1.0 - (1.0 - progress).powi(2);
        let minimap =
            context.minimap().grown_towards(context.editor_layout().plan, &self.viewport(context), eased);
        minimap.draw(&mut painter.ui.canvas, &context.shown.world, &camera, context.shown.flash(context.now));
    }

    pub(super) fn draw_editor(&self, painter: &mut Painter, context: &Context) {
        let layout = context.editor_layout();
        let is_inspecting = context.viewpoint.is_some();
        let camera = painter.draw_world(if is_inspecting { layout.large_view } else { layout.view }, context);
        let view = EditorView {
            layout: &layout,
            viewport: self.viewport(context),
            cursor: self.cursor,
            selection: self.selection(),
            stroke: context.workspace.stroke().map_or(&[], |stroke| stroke.runs()),
            world: &context.shown.world,
            camera: &camera,
            level: context.workspace.level(),
            chosen_problem: self.chosen_problem.index,
            clashes: painter.marked_clashes,
            proposal: context.workspace.proposal(),
            is_covered: painter.is_covered,
            shows_light: self.shows_light,
            solution: self.solving.solution(context),
            flash: context.shown.flash(context.now),
            link: context.link_marks(),
            banner: context.shown.banner_about_files(),
            notices: context.notices.all(),
        };
        if is_inspecting {
            view.draw_banner_and_notices(&mut painter.ui.canvas);
        } else {
            view.draw(&mut painter.ui.canvas);
        }
    }
}
