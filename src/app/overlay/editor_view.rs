//! The editor's plan, and the marks and messages over it and over the 3D view. The caller draws the 3D view.

use glam::IVec2;

use super::hud::draw_crosshair;
use super::notice::draw_notices;
use super::plan::Plan;
use super::plan_colors::PlanColors;
use super::plan_marks::Weight;
use super::view_marks::mark_cells_in_view;
use super::{Banner, Canvas, EditorLayout, Flash, Notice, Solution, Viewport, theme};
use crate::editor::Clash;
use crate::engine::game::{World, look_of};
use crate::engine::render::Camera;
use crate::format::cub::Run;
use crate::format::geometry::Rect;
use crate::level::Level;

/// More of either would cost more than a frame to draw.
const MAX_ROUTE_STEPS: usize = 100_000;
const MAX_MARKED_CLASHES: usize = 2000;
/// Of a larger map, a proposal shows only this many cells around the doubtful ones.
const CELLS_AROUND_A_PROPOSAL: i32 = 30;

pub struct EditorView<'a> {
    pub layout: &'a EditorLayout,
    pub viewport: Viewport,
    pub cursor: IVec2,
    pub selection: Option<Rect>,
    /// The runs of a stroke that has not ended.
    pub stroke: &'a [Run],
    pub world: &'a World,
    pub camera: &'a Camera,
    /// The last check of the document.
    pub level: &'a Level,
    pub chosen_problem: usize,
    /// The first is the one being asked about.
    pub clashes: &'a [Clash],
    /// A proposed merge and its doubtful cells, which the plan shows in place of the document.
    pub proposal: Option<(&'a Level, &'a [IVec2])>,
    /// The help, a picker or a question lies over the editor.
    pub is_covered: bool,
    pub shows_light: bool,
    pub solution: Option<&'a Solution>,
    pub flash: Flash<'a>,
    pub link: super::LinkMarks,
    pub banner: Option<&'a Banner>,
    pub notices: &'a [Notice],
}

impl EditorView<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = self.layout;
        match self.proposal {
            Some((level, doubtful_cells)) => draw_proposal(canvas.part(layout.plan), level, doubtful_cells),
            None => self.draw_plan(&mut Plan::new(canvas.part(layout.plan), self.viewport)),
        }
        self.mark_the_view(&mut canvas.part(layout.view));
        if self.world.player().is_none() {
            canvas.label(
                layout.view.corner() + canvas.line_height() / 2,
                theme::DIM,
                "Paint some floor to walk on",
            );
        }
        self.link.draw_status(canvas, layout.large_view.inset(canvas.line_height() / 2));
        self.draw_banner_and_notices(canvas);
    }

    /// Under a picker the view previews a choice, and a mark would tint it.
    fn mark_the_view(&self, view: &mut Canvas) {
        if self.is_covered {
            return;
        }
        let cells = self.selection.unwrap_or(Rect::at(self.cursor, IVec2::ONE));
        mark_cells_in_view(view, self.world, self.camera, cells, theme::ACCENT);
        if self.layout.view == self.layout.large_view {
            draw_crosshair(view);
        }
    }

    fn draw_plan(&self, plan: &mut Plan) {
        let grid = self.world.grid();
        let colors = PlanColors::new(grid.legend(), self.world.look());
        plan.draw_ground_with_grid_lines(grid, &colors);
        plan.draw_pictures_or_shapes(grid, self.world.look(), &colors, self.shows_light);
        if self.shows_light {
            plan.draw_light(self.world, self.cursor);
        }
        self.solution.into_iter().for_each(|solution| plan.draw_solution(solution));
        plan.draw_stroke_beyond_the_grid(self.stroke, grid, &colors);
        plan.draw_flash(self.flash);
        plan.draw_player(self.world, self.camera);
        self.draw_problems(plan);
        self.link.draw_on_plan(plan);
        for (index, clash) in self.clashes.iter().enumerate().take(MAX_MARKED_CLASHES) {
            let Clash::Cell(clash) = clash else { continue };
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

    /// Only one leak or trap has its path drawn: the chosen one, or else the first.
    fn draw_problems(&self, plan: &mut Plan) {
        let problems = &self.level.report.problems;
        let mut chosen_and_then_all = problems.get(self.chosen_problem).into_iter().chain(problems);
        if let Some(leak) = chosen_and_then_all.find(|problem| problem.route.is_some()) {
            plan.draw_route(leak, MAX_ROUTE_STEPS);
        }
        for (index, problem) in problems.iter().enumerate() {
            plan.draw_problem(
                problem,
                if index == self.chosen_problem { Weight::Bold } else { Weight::Normal },
            );
        }
    }

    pub fn draw_banner_and_notices(&self, canvas: &mut Canvas) {
        let plan = self.layout.large_view;
        let bottom = match self.banner {
            Some(banner) => banner.draw(canvas, plan),
            None => plan.bottom(),
        };
        let lower_half = Rect::new(plan.x, plan.centre().y, plan.width, bottom - plan.centre().y);
        draw_notices(canvas, lower_half.inset(canvas.line_height() / 2), self.notices);
    }
}

fn draw_proposal(mut canvas: Canvas, level: &Level, doubtful_cells: &[IVec2]) {
    let grid = &level.map.grid;
    let cells = || doubtful_cells.iter().copied();
    let first = cells().reduce(IVec2::min).unwrap_or(IVec2::ZERO);
    let last = cells().reduce(IVec2::max).unwrap_or(grid.size());
    // A cell that was cropped away is marked beyond the grid.
    let whole = Rect::spanning(first.min(IVec2::ZERO), last.max(grid.size() - 1));
    let area = Rect::spanning(first, last).inset(-CELLS_AROUND_A_PROPOSAL).intersect(whole);
    let line_height = canvas.line_height();
    let mut viewport = Viewport::fit(area.size(), 2.0, canvas.rect().size(), f64::from(line_height * 3));
    viewport.centre += area.corner().as_dvec2();

    let mut plan = Plan::new(canvas.part(canvas.rect()), viewport);
    let look = look_of(level);
    let colors = PlanColors::new(grid.legend(), &look);
    plan.draw_ground_with_grid_lines(grid, &colors);
    plan.draw_pictures_or_shapes(grid, &look, &colors, false);
    for at in cells() {
        plan.frame_cell(at, theme::CLASH, Weight::Bold);
    }
    canvas.label(IVec2::splat(line_height / 2), theme::CLASH, "Proposed merge");
}
