//! `cub3d render --plan`: the whole map with its problems numbered, and a list of them beside it.

use glam::IVec2;

use super::plan::Plan;
use super::{Canvas, Font, Viewport, theme};
use crate::cub::Role;
use crate::geometry::Rect;
use crate::level::Level;
use crate::render::{DEFAULT_SIZE, Frame};

/// Over all routes together.
const MAX_ROUTE_STEPS: usize = 40_000_000;

/// Large enough for 4 pixels a cell, up to a map of about 1,000 cells a side.
pub fn poster_size(grid: IVec2) -> IVec2 {
    let plan = (grid * 9 / 2).min(IVec2::splat(4500));
    DEFAULT_SIZE.max(IVec2::new(plan.x * 3 / 2, plan.y))
}

pub fn poster(frame: &mut Frame, name: &str, level: &Level) {
    let mut font = Font::new(frame.size(), 1.0);
    let all = frame.rect();
    let canvas = &mut Canvas { frame: frame.part(all), font: &mut font };
    let line = canvas.line_height();
    let list = Rect { x: all.width * 7 / 10, width: all.width - all.width * 7 / 10, ..all };
    canvas.fill(all, theme::cell(Role::Void));
    canvas.fill(list, theme::PANEL);
    let margin = IVec2::new(canvas.font.cell.x * 6, line * 3 / 2);
    plan(canvas, Rect::at(margin, IVec2::new(list.x, all.height) - margin), level);

    let (report, size) = (&level.report, level.map.grid.size());
    let color = if report.problems.is_empty() { theme::GOOD } else { theme::severity(report.has_errors()) };
    let rest = canvas.paragraph(list.inset(line), theme::TEXT, name);
    let rest = canvas.paragraph(rest, theme::DIM, &format!("{} x {} cells", size.x, size.y));
    let mut rest = canvas.paragraph(rest, color, &report.summary().to_string());
    for (index, problem) in report.problems.iter().enumerate() {
        rest = Rect::new(rest.x, rest.y + line / 2, rest.width, rest.height - line / 2);
        if canvas.paragraph_height(rest.width, &problem.message) + 3 * line > rest.height {
            canvas.text(rest.corner(), theme::DIM, "`cub3d check` lists the rest.");
            break;
        }
        let heading = format!("{}. {} at {}", index + 1, problem.rule.name, problem.start);
        rest = canvas.paragraph(rest, theme::severity(problem.is_error()), &heading);
        rest = canvas.paragraph(rest, theme::TEXT, &problem.message);
    }
}

fn plan(canvas: &mut Canvas, rect: Rect, level: &Level) {
    let (grid, problems, line) = (&level.map.grid, &level.report.problems, canvas.line_height());
    let viewport = Viewport::fit(grid.size(), 0.5, rect.size(), f64::from(line * 6));
    let mut plan = Plan { canvas: canvas.part(rect), viewport };
    plan.cells(grid, true, |_| false);

    let leaks = problems.iter().filter(|problem| problem.route.is_some());
    leaks.clone().for_each(|leak| plan.route(leak, MAX_ROUTE_STEPS / leaks.clone().count()));
    if let Some((spawn, facing)) = grid.start().filter(|&(at, _)| grid.kind(at).facing.is_some()) {
        let (centre, radius) =
            (viewport.pixel_of(spawn.as_dvec2() + 0.5), (viewport.zoom * 0.44).max(f64::from(line) / 2.0));
        plan.canvas.arrow(centre, facing.step().as_dvec2(), radius + 3.0, theme::PANEL);
        plan.canvas.arrow(centre, facing.step().as_dvec2(), radius, theme::GOOD);
    }
    problems.iter().for_each(|problem| plan.problem(problem, false));

    // A number that would cover another is left out.
    let mut labels: Vec<Rect> = Vec::new();
    for (number, problem) in (1..).zip(problems) {
        let Some(&cell) = problem.cells.first() else { continue };
        let mark = viewport.pixels_of_cell(cell);
        let size = IVec2::new(canvas.text_width(number) + line / 3, line);
        let label = Rect::at(
            rect.corner() + IVec2::new(mark.right().max(mark.centre().x + line / 3), mark.y - line / 2),
            size,
        );
        if labels.iter().all(|other| other.intersect(label).is_empty()) {
            canvas.fill(label, theme::severity(problem.is_error()));
            canvas.text(label.corner() + IVec2::X * line / 6, 0, number);
            labels.push(label);
        }
    }
    rulers(canvas, rect, &viewport, level);
}

/// The file's columns along the top, and its lines down the left.
fn rulers(canvas: &mut Canvas, rect: Rect, viewport: &Viewport, level: &Level) {
    let (size, cell) = (level.map.grid.size(), canvas.font.cell);
    let every = |room: i32| {
        [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000]
            .into_iter()
            .find(|&step| f64::from(step) * viewport.zoom >= f64::from(room))
    };
    let middle = |at: IVec2| rect.corner() + viewport.pixels_of_cell(at).centre();
    let corner = rect.corner() + viewport.pixels_of_cell(IVec2::ZERO).corner();
    let numbered = |axis: usize, room: i32| {
        let places = (0..size[axis])
            .map(move |index| IVec2::AXES[axis] * index)
            .filter_map(|at| Some((at, level.map.place(at)?)));
        let step = every(room).unwrap_or(10_000) as usize;
        places
            .map(move |(at, place)| (at, [place.column, place.line][axis]))
            .filter(move |(_, number)| number % step == 0)
    };
    for (at, column) in numbered(0, canvas.text_width(size.x) + cell.x) {
        canvas.text(
            IVec2::new(middle(at).x - canvas.text_width(column) / 2, corner.y - cell.y * 5 / 4),
            theme::DIM,
            column,
        );
    }
    for (at, line) in numbered(1, cell.y) {
        canvas.text(
            IVec2::new(corner.x - canvas.text_width(line) - cell.x, middle(at).y - cell.y / 2),
            theme::DIM,
            line,
        );
    }
}
