//! `cub3d render --plan`: the whole map with its problems numbered, and a list of them beside it.

use glam::IVec2;

use super::plan::Plan;
use super::plan_colors::PlanColors;
use super::plan_marks::Weight;
use super::{Canvas, Font, Viewport, theme};
use crate::check::Problem;
use crate::engine::game::look_of;
use crate::engine::render::{DEFAULT_SIZE, Frame};
use crate::format::cub::{Map, Role};
use crate::format::geometry::Rect;
use crate::level::Level;

/// The paths to all the leaks together are drawn for at most this many steps.
const MAX_ROUTE_STEPS: usize = 40_000_000;
const RULER_STEPS: [usize; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 10_000];

/// The size gives a cell at least 4 pixels, up to a map of about 1,000 cells a side.
pub fn poster_size(grid_size: IVec2) -> IVec2 {
    let plan_size = (grid_size * 9 / 2).min(IVec2::splat(4500));
    DEFAULT_SIZE.max(IVec2::new(plan_size.x * 3 / 2, plan_size.y))
}

pub fn poster(frame: &mut Frame, name: &str, level: &Level) {
    let mut font = Font::new(frame.size(), 1.0);
    let canvas = &mut Canvas::new(frame, &mut font);
    let whole = canvas.rect();
    let list_left = whole.width * 7 / 10;
    let list_rect = Rect { x: list_left, width: whole.width - list_left, ..whole };
    canvas.fill(whole, theme::of_role(Role::Void));
    canvas.fill(list_rect, theme::PANEL);

    let room_for_rulers = IVec2::new(canvas.character_size().x * 6, canvas.line_height() * 3 / 2);
    let plan_rect = Rect::at(room_for_rulers, IVec2::new(list_left, whole.height) - room_for_rulers);
    let viewport =
        Viewport::fit(level.map.grid.size(), 0.5, plan_rect.size(), f64::from(canvas.line_height() * 6));
    draw_plan(&mut Plan::new(canvas.part(plan_rect), viewport), level);
    number_the_problems(canvas, plan_rect, &viewport, &level.report.problems);
    draw_column_numbers(canvas, plan_rect, &viewport, &level.map);
    draw_line_numbers(canvas, plan_rect, &viewport, &level.map);
    draw_list(canvas, list_rect.inset(canvas.line_height()), name, level);
}

fn draw_list(canvas: &mut Canvas, mut remaining: Rect, name: &str, level: &Level) {
    let line_height = canvas.line_height();
    let size = level.map.grid.size();
    remaining = canvas.paragraph(remaining, theme::TEXT, name);
    remaining = canvas.paragraph(remaining, theme::DIM, &format!("{} x {} cells", size.x, size.y));
    remaining =
        canvas.paragraph(remaining, theme::of_report(&level.report), &level.report.summary().to_string());
    for (number, problem) in (1..).zip(&level.report.problems) {
        remaining.cut_top(line_height / 2);
        if canvas.paragraph_height(remaining.width, &problem.message) + 3 * line_height > remaining.height {
            canvas.text(remaining.corner(), theme::DIM, "`cub3d check` lists the rest.");
            return;
        }
        let heading = format!("{number}. {} at {}", problem.rule.name, problem.start);
        remaining = canvas.paragraph(remaining, theme::of_problem(problem), &heading);
        remaining = canvas.paragraph(remaining, theme::TEXT, &problem.message);
    }
}

fn draw_plan(plan: &mut Plan, level: &Level) {
    let grid = &level.map.grid;
    let colors = PlanColors::new(grid.legend(), &look_of(level));
    plan.draw_ground_with_grid_lines(grid, &colors);
    plan.draw_things(grid, &colors, |_| false);
    plan.draw_declared_symbols(grid);

    let leaks: Vec<&Problem> =
        level.report.problems.iter().filter(|problem| problem.route.is_some()).collect();
    for leak in &leaks {
        plan.draw_route(leak, MAX_ROUTE_STEPS / leaks.len());
    }
    if let Some(spawn) = grid.spawns().next()
        && let Some(facing) = grid.kind(spawn).facing
    {
        let radius = (plan.viewport.zoom * 0.44).max(f64::from(plan.canvas.line_height()) / 2.0);
        plan.draw_outlined_arrow(spawn.as_dvec2() + 0.5, facing.step().as_dvec2(), radius, theme::GOOD);
    }
    for problem in &level.report.problems {
        plan.draw_problem(problem, Weight::Normal);
    }
}

/// A number that would cover another is left out.
fn number_the_problems(canvas: &mut Canvas, plan_rect: Rect, viewport: &Viewport, problems: &[Problem]) {
    let line_height = canvas.line_height();
    let mut labels: Vec<Rect> = Vec::new();
    for (number, problem) in (1..).zip(problems) {
        let Some(&cell) = problem.cells.first() else {
            continue;
        };
        let cell_rect = viewport.pixels_of_cell(cell);
        let left = cell_rect.right().max(cell_rect.centre().x + line_height / 3);
        let corner = plan_rect.corner() + IVec2::new(left, cell_rect.y - line_height / 2);
        let label = Rect::at(corner, IVec2::new(canvas.text_width(number) + line_height / 3, line_height));
        if labels.iter().any(|other| !other.intersect(label).is_empty()) {
            continue;
        }
        canvas.fill(label, theme::of_problem(problem));
        canvas.text(label.corner() + IVec2::X * line_height / 6, theme::BLACK, number);
        labels.push(label);
    }
}

/// The smallest round number of cells that is at least this many pixels.
fn ruler_step(pixels: i32, viewport: &Viewport) -> usize {
    let is_wide_enough = |step: &usize| *step as f64 * viewport.zoom >= f64::from(pixels);
    RULER_STEPS.into_iter().find(is_wide_enough).unwrap_or(RULER_STEPS[RULER_STEPS.len() - 1])
}

fn draw_column_numbers(canvas: &mut Canvas, plan_rect: Rect, viewport: &Viewport, map: &Map) {
    let character = canvas.character_size();
    let step = ruler_step(canvas.text_width(map.grid.size().x) + character.x, viewport);
    for cell in (0..map.grid.size().x).map(|x| IVec2::new(x, 0)) {
        let Some(position) = map.text_position(cell).filter(|position| position.column % step == 0) else {
            continue;
        };
        let rect = viewport.pixels_of_cell(cell);
        let at = IVec2::new(
            rect.centre().x - canvas.text_width(position.column) / 2,
            rect.y - character.y * 5 / 4,
        );
        canvas.text(plan_rect.corner() + at, theme::DIM, position.column);
    }
}

fn draw_line_numbers(canvas: &mut Canvas, plan_rect: Rect, viewport: &Viewport, map: &Map) {
    let character = canvas.character_size();
    let step = ruler_step(character.y, viewport);
    for cell in (0..map.grid.size().y).map(|y| IVec2::new(0, y)) {
        let Some(position) = map.text_position(cell).filter(|position| position.line % step == 0) else {
            continue;
        };
        let rect = viewport.pixels_of_cell(cell);
        let at = IVec2::new(
            rect.x - canvas.text_width(position.line) - character.x,
            rect.centre().y - character.y / 2,
        );
        canvas.text(plan_rect.corner() + at, theme::DIM, position.line);
    }
}
