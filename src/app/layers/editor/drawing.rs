//! Hands the overlay what the editor shows.

use std::time::Duration;

use glam::IVec2;

use super::EditorLayer;
use crate::app::context::Context;
use crate::app::layers::Painter;
use crate::app::progress_through;
use crate::keymap::HintLine;
use crate::overlay::{ButtonRow, EditorView, LargeView, Palette, SettingsList};

/// The minimap takes this long to grow into the plan.
pub(super) const GROWING_TIME: Duration = Duration::from_millis(140);

impl EditorLayer {
    /// How far the minimap has grown, from 0 to 1, while it does.
    pub(super) fn growth(&self, context: &Context) -> Option<f64> {
        progress_through(context.now, self.opened_at?, GROWING_TIME)
    }

    pub fn palette<'a>(&self, context: &'a Context) -> Palette<'a> {
        let layout = context.editor_layout();
        Palette { layout, world: &context.shown.world, chosen: self.toolbox.brush(), keymap: &context.keymap }
    }

    pub fn settings_list<'a>(&self, context: &'a Context) -> SettingsList<'a> {
        SettingsList {
            level: context.workspace.level(),
            layout: context.editor_layout(),
            keymap: &context.keymap,
        }
    }

    /// The toolbar, and then the line of hints.
    pub fn button_rows<'a>(&self, context: &'a Context) -> [ButtonRow<'a>; 2] {
        let has_a_large_selection = self.selection().is_some_and(|selection| selection.size() != IVec2::ONE);
        let hints = match context.large_view {
            LargeView::ThreeD if !has_a_large_selection => HintLine::EditingIn3d,
            _ if self.selection().is_some() => HintLine::Selecting,
            _ => HintLine::Editing,
        };
        [HintLine::Toolbar, hints].map(|line| ButtonRow {
            line,
            layout: context.editor_layout(),
            keymap: &context.keymap,
        })
    }

    pub(super) fn draw_growing_minimap(&self, progress: f64, painter: &mut Painter, context: &Context) {
        let camera = painter.draw_world(painter.canvas.rect(), context);
        let eased = 1.0 - (1.0 - progress).powi(2);
        let minimap =
            context.minimap().grown_towards(context.editor_layout().plan, &self.viewport(context), eased);
        minimap.draw(&mut painter.canvas, &context.shown.world, &camera, context.shown.flash(context.now));
    }

    pub(super) fn draw_editor(&self, painter: &mut Painter, context: &Context) {
        let layout = context.editor_layout();
        let camera = painter.draw_world(layout.view, context);
        let [toolbar, hints] = self.button_rows(context);
        let view = EditorView {
            layout: &layout,
            viewport: self.viewport(context),
            cursor: self.cursor,
            selection: self.selection(),
            stroke: context.workspace.stroke().map_or(&[], |stroke| stroke.runs()),
            world: &context.shown.world,
            camera: &camera,
            level: context.workspace.level(),
            palette: self.palette(context),
            settings: self.settings_list(context),
            toolbar,
            hints,
            tool: self.toolbox.tool,
            pointer: if painter.is_covered { IVec2::NEG_ONE } else { context.pointer },
            problems: self.problem_list(context),
            clashes: painter.marked_clashes,
            proposal: context.workspace.proposal(),
            file_name: context.workspace.file_name(),
            is_unsaved: context.workspace.is_unsaved(),
            is_covered: painter.is_covered,
            flash: context.shown.flash(context.now),
            link: crate::app::link::marks(context),
            banner: context.shown.banner_about_files(),
            notices: context.notices.all(),
        };
        view.draw(&mut painter.canvas);
    }
}
