//! A level's solution on the plan: the way to win, the order in which rooms open, and what opens each lock.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::plan::Plan;
use super::{OPAQUE, theme};
use crate::check::{Action, Verdict, Walk, counted};
use crate::level::Level;

/// The tints of the stages. Neighbours differ in brightness too, for those who cannot tell red from green.
const STAGE_COLORS: [u32; 6] = [0x0072B2, 0xE6C200, 0xCC59C7, 0x20D0A0, 0xE05000, 0x9AD0FF];
const STAGE_ALPHA: u8 = 70;
/// More would take longer than a frame to draw, and could not be read.
const MAX_LINKS: usize = 300;
const MAX_PATH_CELLS: usize = 50_000;

/// Making this can take seconds on a huge level, so it is done off the frame's thread. Drawing it is quick.
pub struct Solution {
    pub level: Arc<Level>,
    /// A line for the user, which is safe to print.
    pub summary: String,
    pub is_good: bool,
    /// From a key or a switch to its lock.
    pub unlocks: Vec<[IVec2; 2]>,
    pub teleports: Vec<[IVec2; 2]>,
}

impl Solution {
    pub fn new(level: Arc<Level>) -> Self {
        let has_a_trap = matches!(level.proof.verdict(), Verdict::Trap(_));
        let is_good = level.solution().is_ok() && !has_a_trap && !level.report.is_broken();
        let summary = match level.solution() {
            _ if level.report.is_broken() => "fix the errors first".into(),
            Ok(walk) => {
                let warning = if has_a_trap { ", but the player can get stuck" } else { "" };
                format!("can be won in {}{warning}", counted(walk.length(), "step"))
            }
            Err(_) if !level.has_an_end() => "no goal yet: add an exit or an item".into(),
            Err(why) => why,
        };
        // The proof keeps its stages, so drawing finds them ready.
        level.proof.stage_count();
        let locks = level.puzzle().locks();
        let pairs = locks.iter().flat_map(|lock| {
            lock.cells.iter().flat_map(|&cell| lock.givers.iter().map(move |&giver| [giver, cell]))
        });
        let unlocks = pairs.take(MAX_LINKS).collect();
        let teleports = level.puzzle().teleporters().map(Into::into).take(MAX_LINKS).collect();
        Self { level, summary, is_good, unlocks, teleports }
    }
}

impl Plan<'_> {
    pub fn draw_solution(&mut self, solution: &Solution) {
        let level = &solution.level;
        if level.proof.stage_count() > 1 && self.has_shapes() {
            for at in self.visible_cells_of(&level.map.grid) {
                if let Some(stage) = level.proof.stage_at(at) {
                    self.tint_cell(at, STAGE_COLORS[stage as usize % STAGE_COLORS.len()], STAGE_ALPHA);
                }
            }
        }
        for (links, color) in [(&solution.unlocks, theme::ACCENT), (&solution.teleports, theme::TEXT_CURSOR)]
        {
            for &[from, to] in links {
                self.draw_link(from, to, color);
            }
        }
        if let Some(walk) = level.proof.solution() {
            self.draw_path(walk);
            self.number_the_steps(walk, level);
        }
    }

    fn centre_of(&self, cell: IVec2) -> DVec2 {
        self.viewport.pixel_of(cell.as_dvec2() + 0.5)
    }

    fn draw_line(&mut self, from: DVec2, to: DVec2, color: u32, alpha: u8) {
        let side = (to - from).normalize_or_zero().perp() * f64::from(self.canvas.hairline());
        self.canvas.polygon(&[from + side, to + side, to - side, from - side], color, alpha);
    }

    /// A dashed arrow, which stops short of both pictures.
    fn draw_link(&mut self, from: IVec2, to: IVec2, color: u32) {
        const MAX_DASHES: f64 = 400.0;
        let direction = (to - from).as_dvec2().normalize_or_zero();
        let margin = direction * self.viewport.zoom * 0.45;
        let (start, end) = (self.centre_of(from) + margin, self.centre_of(to) - margin);
        let size = f64::from(self.canvas.line_height());
        let dash_count = (start.distance(end) / (size * 0.6)).ceil().clamp(1.0, MAX_DASHES);
        for dash in 0..dash_count as u32 {
            let [one, other] = [0.0, 0.6].map(|part| start.lerp(end, (f64::from(dash) + part) / dash_count));
            self.draw_line(one, other, color, OPAQUE);
        }
        self.canvas.arrow(end, direction, size * 0.4, color);
    }

    /// The line keeps to the right, so that the way there and the way back lie side by side.
    fn draw_path(&mut self, walk: &Walk) {
        let visible = self.viewport.visible_cells().inset(-1);
        let mut last_point = None;
        for (index, pair) in walk.path.windows(2).enumerate().take(MAX_PATH_CELLS) {
            let step = pair[1] - pair[0];
            if step.abs().element_sum() != 1 || !visible.contains(pair[0]) {
                last_point = None;
                continue;
            }
            let direction = step.as_dvec2();
            let point =
                self.centre_of(pair[0]) + (direction * 0.5 + direction.perp() * 0.14) * self.viewport.zoom;
            self.draw_line(last_point.unwrap_or(self.centre_of(pair[0])), point, theme::TEXT, 200);
            if index % 3 == 1 && self.has_shapes() {
                self.canvas.arrow(point, direction, self.viewport.zoom * 0.17, theme::TEXT);
            }
            last_point = Some(point);
        }
    }

    /// Numbers what the player must do in order. Plain doors and plain items are left out.
    fn number_the_steps(&mut self, walk: &Walk, level: &Level) {
        if !self.has_room_for_pictures() {
            return;
        }
        let is_worth_a_number = |action, cell| {
            let effect = level.puzzle().effect_at(cell);
            matches!(action, Action::Teleport { .. } | Action::Exit)
                || effect.is_lock
                || !effect.gives.is_empty()
        };
        let steps = walk.steps.iter().filter(|step| is_worth_a_number(step.action, step.cell));
        for (number, step) in (1..).zip(steps).take(MAX_LINKS) {
            // The number lies on the path just before the step, so that it hides no picture.
            let is_on_the_cell = walk.path[step.index] == step.cell;
            let centre = self.centre_of(walk.path[step.index.saturating_sub(is_on_the_cell.into())]);
            let size = IVec2::new(self.canvas.text_width(number), self.canvas.line_height());
            self.canvas.disc(centre, f64::from(size.max_element()) * 0.5, theme::TEXT);
            self.canvas.text(centre.as_ivec2() - size / 2, theme::FIELD, number);
        }
    }
}
