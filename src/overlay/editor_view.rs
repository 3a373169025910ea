//! The editor: the plan, and the palette, settings, problems and hints round it. The 3D view is drawn by the caller.

use glam::{DVec2, IVec2};

use super::canvas::OPAQUE;

use super::notice::draw_notices;
use super::plan::{Flash, Plan};
use super::{Banner, Canvas, EditorLayout, KeyLabels, Notice, ProblemList, Viewport, help, theme};
use crate::check::Lookup;
use crate::cub::{Key, Rgb};
use crate::editor::{Clash, Editor};
use crate::game::World;
use crate::geometry::Rect;
use crate::level::Level;
use crate::render::Camera;

/// A longer path would cost more than a frame to trace.
const MAX_ROUTE: usize = 100_000;

pub struct EditorView<'a> {
    pub layout: &'a EditorLayout,
    pub viewport: Viewport,
    pub editor: &'a Editor,
    pub world: &'a World,
    pub camera: &'a Camera,
    /// The last check.
    pub level: &'a Level,
    pub problems: ProblemList<'a>,
    /// The first is the one being asked about.
    pub clashes: &'a [Clash],
    pub name: &'a str,
    pub is_unsaved: bool,
    /// A question takes all keys, so the panel must not offer Enter.
    pub has_question: bool,
    pub flash: Flash<'a>,
    pub banner: Option<&'a Banner>,
    pub notices: &'a [Notice],
    pub labels: &'a KeyLabels,
}

impl EditorView<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let EditorLayout { palette, plan, side, view, status, hints, .. } = *self.layout;
        let below_view = Rect::new(side.x, view.bottom(), side.width, side.bottom() - view.bottom());
        for (rect, color) in [
            (palette, theme::PANEL),
            (below_view, theme::PANEL),
            (status, theme::RAISED),
            (hints, theme::PANEL),
        ] {
            canvas.fill(rect, color);
        }
        self.plan(&mut Plan { canvas: canvas.part(plan), viewport: self.viewport });
        self.palette(canvas);
        if !self.has_question {
            self.settings(canvas);
            self.problems.draw(canvas);
        }
        self.status(canvas);
        let keys = if self.editor.anchor.is_some() { help::SELECTING_HINTS } else { help::EDITING_HINTS };
        help::hints(canvas, hints, keys, self.labels, OPAQUE);
        if self.world.player().is_none() {
            canvas.label(view.corner() + canvas.line_height() / 2, theme::DIM, "Paint some floor to walk on");
        }
        let bottom = self.banner.map_or(plan.bottom(), |banner| banner.draw(canvas, plan));
        let area = Rect::new(plan.x, plan.centre().y, plan.width, bottom - plan.centre().y);
        draw_notices(canvas, area.inset(canvas.line_height() / 2), self.notices.iter());
    }

    fn plan(&self, plan: &mut Plan) {
        let grid = self.world.grid();
        plan.cells(grid, true, |_| false);
        // The grid grows only when the stroke ends.
        let stroke = self.editor.stroke.iter().flat_map(|stroke| &stroke.runs);
        stroke
            .filter(|run| grid.index(run.start).is_none())
            .for_each(|run| plan.cell(run.start, grid.legend().kind_of(run.symbol)));

        plan.flash(self.flash);
        plan.player(self.world, self.camera);

        let problems = &self.level.report.problems;
        let chosen = problems.get(self.problems.chosen);
        let leak = chosen.into_iter().chain(problems).find(|problem| problem.route.is_some());
        if let Some(leak) = leak {
            plan.route(leak, MAX_ROUTE);
        }
        for (index, problem) in problems.iter().enumerate() {
            plan.problem(problem, index == self.problems.chosen);
        }
        for (index, clash) in self.clashes.iter().enumerate().take(2000) {
            plan.canvas.tint(self.viewport.pixels_of_cell(clash.at), theme::CLASH, 120);
            plan.mark(clash.at, theme::CLASH, if index == 0 { 4 } else { 1 });
        }
        if let Some(selection) = self.editor.selection() {
            let rect = self.viewport.pixels_of(selection);
            plan.canvas.tint(rect, theme::ACCENT, 56);
            plan.canvas.outline(rect, plan.canvas.hairline(), theme::ACCENT);
        }
        if self.clashes.is_empty() {
            plan.mark(self.editor.cursor, theme::ACCENT, 2);
        }
    }

    fn palette(&self, canvas: &mut Canvas) {
        let (line, mut end) = (canvas.line_height(), 0);
        for (digit, (brush, rect)) in self.layout.buttons().enumerate() {
            canvas.fill(rect, theme::RAISED);
            if brush == self.editor.brush {
                canvas.outline(rect, 2 * canvas.hairline(), theme::ACCENT);
            }
            let icon = Rect { width: rect.height, ..rect }.inset(line / 4);
            canvas.outline(icon.inset(-1), 1, 0x5A6374);
            let viewport =
                Viewport { centre: DVec2::splat(0.5), zoom: f64::from(icon.width), size: icon.size() };
            Plan { canvas: canvas.part(icon), viewport }
                .cell(IVec2::ZERO, self.world.grid().legend().kind_of(brush.symbol()));
            let at = canvas.text(IVec2::new(rect.x + rect.height + line / 8, icon.y), theme::ACCENT, digit);
            canvas.text(
                at,
                theme::TEXT,
                format_args!(" {}", self.world.grid().legend().kind_of(brush.symbol()).name()),
            );
            end = rect.right();
        }
        let (color, state) =
            if self.is_unsaved { (theme::WARNING, " ● unsaved") } else { (theme::DIM, "") };
        let room = self.layout.palette.right() - line / 2 - canvas.text_width(state);
        let left = (room - canvas.text_width(self.name)).max(end + line);
        canvas.clipped_text(IVec2::new(left, line / 2), room - left, theme::TEXT, self.name);
        canvas.text(IVec2::new(room, line / 2), color, state);
    }

    fn settings(&self, canvas: &mut Canvas) {
        let (map, rect, line) = (&self.level.map, self.layout.settings, canvas.line_height());
        if map.settings.is_empty() {
            canvas.clipped_text(rect.corner(), rect.width, theme::DIM, "No settings yet");
        }
        for (row, setting) in (0..).zip(&map.settings) {
            let at = canvas.text(
                rect.corner() + IVec2::Y * row * line,
                theme::DIM,
                format_args!("{:>3} ", setting.line),
            );
            let swatch = Rect::at(at, IVec2::splat(line)).inset(1);
            let is_sound = self.swatch(&mut canvas.part(swatch), setting.key);
            let at =
                canvas.text(at + IVec2::X * line, theme::ACCENT, format_args!(" {:<3}", setting.key.name()));
            // The end of a path says the most.
            let (value, columns) = (&map.text[setting.value.clone()], canvas.columns_in(rect.right() - at.x));
            let start = value.char_indices().rev().nth(columns - 1).map_or(0, |(start, _)| start);
            let (mark, shown) = if start > 0 {
                ("…", value[start..].split_at(value[start..].ceil_char_boundary(1)).1)
            } else {
                ("", value)
            };
            canvas.text(at, if is_sound { theme::TEXT } else { theme::ERROR }, format_args!("{mark}{shown}"));
        }
    }

    /// Gives whether the setting has a value that works.
    fn swatch(&self, canvas: &mut Canvas, key: Key) -> bool {
        let size = canvas.rect().size();
        if let Some(picture) = self.level.textures.get(&key).and_then(Lookup::picture) {
            let image = picture.image();
            for y in 0..size.y as usize {
                let row = &image.texels[y * image.height / size.y as usize * image.width..];
                for (x, pixel) in canvas.frame.row(y).iter_mut().enumerate() {
                    let texel = row[x * image.width / size.x as usize];
                    *pixel = super::canvas::blend(*pixel, texel, (texel >> 24) as u8);
                }
            }
            return true;
        }
        let color = self.level.map.color(key).map(Rgb::packed);
        if let Some(color) = color {
            canvas.fill(canvas.rect(), color);
        }
        color.is_some() || key == Key::Resolution && self.level.map.resolution().is_some()
    }

    fn status(&self, canvas: &mut Canvas) {
        let (rect, line, cursor) = (self.layout.status, canvas.line_height(), self.editor.cursor);
        let (at, grid) = (rect.corner() + IVec2::new(line / 2, (rect.height - line) / 2), self.world.grid());
        let at = match (self.world.map().place(cursor), grid.kind(cursor)) {
            (Some(place), cell) => {
                let at = canvas.text(
                    at,
                    theme::TEXT,
                    format_args!("line {}, column {}", place.line, place.column),
                );
                let at = canvas.text(at, theme::DIM, format_args!("   {}", cell.name()));
                cell.facing.map_or(at, |facing| {
                    canvas.text(at, theme::DIM, format_args!(", facing {}", facing.name()))
                })
            }
            (None, _) => canvas.text(at, theme::DIM, "beyond the map: paint to grow it"),
        };
        if let Some(Rect { width, height, .. }) = self.editor.selection() {
            canvas.text(at, theme::ACCENT, format_args!("   {width} x {height} selected"));
        }
        let size = grid.size();
        let size = format_args!("{} x {} cells", size.x, size.y);
        canvas.text(at.with_x(rect.right() - line / 2 - canvas.text_width(size)), theme::DIM, size);
    }
}
