//! The editor: the plan, and the palette, settings, problems and hints round it. The caller draws the 3D view.

use glam::IVec2;

use super::canvas::OPAQUE;
use super::help::draw_hints;
use super::notice::draw_notices;
use super::plan::Plan;
use super::plan_colors::PlanColors;
use super::plan_marks::Weight;
use super::settings_list::draw_settings;
use super::text::without_its_top;
use super::{Banner, Canvas, EditorLayout, Flash, Notice, Palette, ProblemList, Viewport, theme};
use crate::cub::Run;
use crate::editor::Clash;
use crate::game::World;
use crate::geometry::Rect;
use crate::keymap::{HintLine, Keymap};
use crate::level::Level;
use crate::render::Camera;

/// More of either would cost more than a frame to draw.
const MAX_ROUTE_STEPS: usize = 100_000;
const MAX_MARKED_CLASHES: usize = 2000;

pub struct EditorView<'a> {
    pub layout: &'a EditorLayout,
    pub viewport: Viewport,
    pub cursor: IVec2,
    pub selection: Option<Rect>,
    /// These are the runs of a stroke that has not ended.
    pub stroke: &'a [Run],
    pub world: &'a World,
    pub camera: &'a Camera,
    /// This is the last check of the document.
    pub level: &'a Level,
    pub palette: Palette<'a>,
    pub problems: ProblemList<'a>,
    /// The first is the one being asked about.
    pub clashes: &'a [Clash],
    pub file_name: &'a str,
    pub is_unsaved: bool,
    /// The help or a question has the keys, so the editor must not offer its own.
    pub is_covered: bool,
    pub flash: Flash<'a>,
    pub link: super::LinkMarks,
    pub banner: Option<&'a Banner>,
    pub notices: &'a [Notice],
    pub keymap: &'a Keymap,
}

impl EditorView<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = self.layout;
        canvas.fill(layout.top_bar, theme::PANEL);
        canvas.fill(layout.kinds, theme::PANEL);
        canvas.fill(without_its_top(layout.side, layout.view.height), theme::PANEL);
        canvas.fill(layout.status, theme::RAISED);
        canvas.fill(layout.hints, theme::PANEL);

        self.draw_plan(&mut Plan::new(canvas.part(layout.plan), self.viewport));
        let end_of_the_palette = self.palette.draw(canvas);
        self.draw_file_name(canvas, end_of_the_palette);
        self.draw_status(canvas);
        if !self.is_covered {
            draw_settings(canvas, layout.settings, self.level);
            self.problems.draw(canvas);
            let hint_line = if self.selection.is_some() { HintLine::Selecting } else { HintLine::Editing };
            draw_hints(canvas, layout.hints, self.keymap.hints(hint_line), OPAQUE);
        }
        if self.world.player().is_none() {
            canvas.label(
                layout.view.corner() + canvas.line_height() / 2,
                theme::DIM,
                "Paint some floor to walk on",
            );
        }
        self.link.draw_status(canvas, layout.plan.inset(canvas.line_height() / 2));
        self.draw_banner_and_notices(canvas);
    }

    fn draw_plan(&self, plan: &mut Plan) {
        let grid = self.world.grid();
        let colors = PlanColors::new(grid.legend(), self.world.look());
        plan.draw_ground_with_grid_lines(grid, &colors);
        plan.draw_things(grid, &colors, |_| false);
        plan.draw_declared_symbols(grid);
        // The grid grows only when the stroke ends.
        for run in self.stroke.iter().filter(|run| !grid.contains(run.start)) {
            let cell = grid.legend().cell_of(run.symbol);
            plan.draw_cell(run.start, grid.legend().kind(cell), colors.of(cell));
        }
        plan.draw_flash(self.flash);
        plan.draw_player(self.world, self.camera);
        self.draw_problems(plan);
        self.link.draw_on_plan(plan);
        for (index, clash) in self.clashes.iter().enumerate().take(MAX_MARKED_CLASHES) {
            plan.tint_cell(clash.at, theme::CLASH, 120);
            plan.frame_cell(clash.at, theme::CLASH, if index == 0 { Weight::Heavy } else { Weight::Light });
        }
        if let Some(selection) = self.selection {
            plan.draw_selection(selection);
        }
        if self.clashes.is_empty() {
            plan.frame_cell(self.cursor, theme::ACCENT, Weight::Normal);
        }
    }

    /// Only one leak has its path drawn: the chosen one, or else the first.
    fn draw_problems(&self, plan: &mut Plan) {
        let problems = &self.level.report.problems;
        let mut chosen_and_then_all = problems.get(self.problems.chosen).into_iter().chain(problems);
        if let Some(leak) = chosen_and_then_all.find(|problem| problem.route.is_some()) {
            plan.draw_route(leak, MAX_ROUTE_STEPS);
        }
        for (index, problem) in problems.iter().enumerate() {
            plan.draw_problem(
                problem,
                if index == self.problems.chosen { Weight::Bold } else { Weight::Normal },
            );
        }
    }

    fn draw_file_name(&self, canvas: &mut Canvas, end_of_the_palette: i32) {
        let margin = canvas.line_height() / 2;
        let unsaved_mark = if self.is_unsaved { " ● unsaved" } else { "" };
        let right = self.layout.top_bar.right() - margin - canvas.text_width(unsaved_mark);
        let left = (right - canvas.text_width(self.file_name)).max(end_of_the_palette + 2 * margin);
        canvas.text_cut_at_the_end(IVec2::new(left, margin), right - left, theme::TEXT, self.file_name);
        canvas.text(IVec2::new(right, margin), theme::WARNING, unsaved_mark);
    }

    fn draw_status(&self, canvas: &mut Canvas) {
        let rect = self.layout.status;
        let line_height = canvas.line_height();
        let start = rect.corner() + IVec2::new(line_height / 2, (rect.height - line_height) / 2);
        let end = self.describe_the_cursor(canvas, start);
        if let Some(Rect { width, height, .. }) = self.selection {
            canvas.text(end, theme::ACCENT, format_args!("   {width} x {height} selected"));
        }
        let grid = self.world.grid();
        let brush = grid.legend().kind_of(self.palette.chosen);
        let size = format_args!("{} x {} cells", grid.size().x, grid.size().y);
        let mut right = rect.right() - line_height / 2 - canvas.text_width(size);
        canvas.text(start.with_x(right), theme::DIM, size);
        // A declared kind's button has no room for what it is.
        if brush.is_declared {
            let text = format_args!("brush: {} {}   ", brush.name(), brush.symbol);
            right -= canvas.text_width(text);
            canvas.text(start.with_x(right), theme::TEXT, text);
        }
    }

    /// Gives where the next text would start.
    fn describe_the_cursor(&self, canvas: &mut Canvas, start: IVec2) -> IVec2 {
        let Some(position) = self.world.map().text_position(self.cursor) else {
            return canvas.text(start, theme::DIM, "beyond the map: paint to grow it");
        };
        let kind = self.world.grid().kind(self.cursor);
        let mut end = canvas.text(
            start,
            theme::TEXT,
            format_args!("line {}, column {}", position.line, position.column),
        );
        end = canvas.text(end, theme::DIM, format_args!("   {}", kind.name()));
        if kind.is_declared {
            end = canvas.text(end, theme::DIM, format_args!(" {}", kind.symbol));
        }
        if let Some(facing) = kind.facing {
            end = canvas.text(end, theme::DIM, format_args!(", facing {}", facing.name()));
        }
        end
    }

    fn draw_banner_and_notices(&self, canvas: &mut Canvas) {
        let plan = self.layout.plan;
        let bottom = match self.banner {
            Some(banner) => banner.draw(canvas, plan),
            None => plan.bottom(),
        };
        let lower_half = Rect::new(plan.x, plan.centre().y, plan.width, bottom - plan.centre().y);
        draw_notices(canvas, lower_half.inset(canvas.line_height() / 2), self.notices);
    }
}
