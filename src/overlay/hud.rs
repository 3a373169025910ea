//! What is shown while playing. It keeps to the edges, but for the crosshair.

use std::fmt::{self, Display};
use std::time::Duration;

use glam::IVec2;

use super::canvas::OPAQUE;
use super::notice::draw_notices;
use super::plan::Flash;
use super::{Canvas, KeyLabels, Minimap, Notice, help, theme};
use crate::check::{Problem, Severity, counted};
use crate::cub::{Map, Places, printable_chars};
use crate::game::World;
use crate::level::Level;
use crate::render::{Camera, Rect};

/// Why the file on disk is not fit to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banner {
    pub headline: String,
    /// A line's number, the part of it round the fault, and the fault's columns in that part.
    excerpt: Option<(usize, String, std::ops::Range<usize>)>,
    advice: String,
}

impl Banner {
    pub fn plain(headline: String, advice: &str) -> Self {
        Self { headline, excerpt: None, advice: advice.into() }
    }

    /// The level's first error, if it has one.
    pub fn of(name: &str, level: &Level, advice: &str) -> Option<Self> {
        let problem = level.report.errors().next()?;
        let more = match level.report.count(Severity::Error) - 1 {
            0 => String::new(),
            more => format!("And {}. ", counted(more, "more error")),
        };
        Some(Self {
            headline: crate::check::output::short(name, problem),
            excerpt: Self::excerpt(&level.map, problem),
            advice: more + advice,
        })
    }

    fn excerpt(map: &Map, problem: &Problem) -> Option<(usize, String, std::ops::Range<usize>)> {
        let Problem { start, end, .. } = problem;
        let line = Places::new(&map.text).line(start.line).filter(|_| problem.span != (0..0))?;
        let skipped = (start.column - 1).saturating_sub(40);
        let length = if end.line == start.line { (end.column - start.column).clamp(1, 80) } else { 1 };
        let column = start.column - 1 - skipped;
        Some((
            start.line,
            printable_chars(&map.text[line]).skip(skipped).take(160).collect(),
            column..column + length,
        ))
    }

    /// Along the bottom of the area. Gives its top.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) -> i32 {
        let (line, pad) = (canvas.line_height(), canvas.line_height() / 3);
        let headline = canvas.paragraph_height(area.width - 4 * pad, &self.headline).min(2 * line);
        let height = headline + line * (1 + i32::from(self.excerpt.is_some())) + 2 * pad;
        let rect = Rect::new(area.x, area.bottom() - height, area.width, height);
        canvas.tint(rect, theme::ERROR_PANEL, 240);
        canvas.fill(Rect { height: 2 * canvas.hairline(), ..rect }, theme::ERROR);
        let text = Rect::new(rect.x + 2 * pad, rect.y + pad, rect.width - 4 * pad, headline);
        let mut at = canvas.paragraph(text, theme::TEXT, &self.headline).corner();
        if let Some((number, excerpt, fault)) = &self.excerpt {
            let (start, cell) = (canvas.text(at, theme::DIM, format_args!("{number} | ")), canvas.font.cell);
            canvas.fill(
                Rect::at(
                    start + cell.with_y(0) * fault.start as i32,
                    cell.with_x(cell.x * fault.len() as i32),
                ),
                0xD0302C,
            );
            canvas.text(start, theme::TEXT, excerpt);
            at.y += line;
        }
        canvas.clipped_text(at, text.width, 0xE0B4B0, &self.advice);
        rect.y
    }
}

/// Means over the last frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub render: Duration,
    pub present: Duration,
    /// From one frame to the next, while they follow each other.
    pub interval: Duration,
}

impl Statistics {
    pub fn draw(&self, canvas: &mut Canvas, at: IVec2, kernel: &str) {
        let [render, present, interval] =
            [self.render, self.present, self.interval].map(|time| time.as_secs_f64() * 1e3);
        let (size, rate) = (canvas.rect().size(), if interval > 0.0 { 1e3 / interval } else { 0.0 });
        let first =
            label(canvas, at, theme::TEXT, format_args!("render {render:5.2} ms  present {present:5.2} ms"));
        label(
            canvas,
            at.with_y(first.bottom()),
            theme::DIM,
            format_args!("{rate:.0} fps  {}x{}  {kernel}", size.x, size.y),
        );
    }
}

pub struct Hud<'a> {
    pub world: &'a World,
    pub camera: &'a Camera,
    pub minimap: Option<Minimap>,
    pub flash: Flash<'a>,
    pub banner: Option<&'a Banner>,
    pub notices: &'a [Notice],
    pub labels: &'a KeyLabels,
    pub hint_alpha: u8,
    pub has_next_level: bool,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (all, line) = (canvas.rect(), canvas.line_height());
        self.crosshair(canvas);
        if let Some(minimap) = &self.minimap {
            minimap.draw(canvas, self.world, self.camera, self.flash);
        }
        self.places(canvas, self.minimap.map_or(0, |minimap| minimap.rect.bottom()) + line / 2);
        self.progress(canvas);

        let bottom = match self.banner {
            Some(banner) => banner.draw(canvas, all),
            None if self.hint_alpha > 0 => {
                let rect = Rect::new(0, all.bottom() - line * 3 / 2, all.width, line * 3 / 2);
                canvas.tint(rect, theme::PANEL, self.hint_alpha - self.hint_alpha / 6);
                help::hints(canvas, rect, help::PLAYING_HINTS, self.labels, self.hint_alpha);
                rect.y
            }
            None => all.bottom(),
        };
        let top = all.height * 3 / 4;
        let area = Rect::new(line / 2, top, all.width - line, bottom - line / 2 - top);
        if self.world.is_shut_door_ahead() && self.notices.is_empty() {
            centred(canvas, area.bottom() - 2 * line, theme::TEXT, "Space opens the door");
        }
        draw_notices(canvas, Rect { y: bottom - line / 2 - area.height, ..area }, self.notices.iter());
    }

    fn crosshair(&self, canvas: &mut Canvas) {
        let (centre, thickness, arm) = (canvas.rect().centre(), canvas.hairline(), canvas.line_height() / 4);
        for (grow, color, alpha) in [(1, 0, 110), (0, theme::TEXT, OPAQUE)] {
            for size in
                [IVec2::new(2 * arm + thickness, thickness), IVec2::new(thickness, 2 * arm + thickness)]
            {
                canvas.tint(Rect::at(centre - size / 2, size).inset(-grow), color, alpha);
            }
        }
    }

    /// The line and column of the cell underfoot, and of the wall that is aimed at.
    fn places(&self, canvas: &mut Canvas, top: i32) {
        let Some(player) = self.world.player else { return };
        let aimed = self.world.clearings.cast(self.world.grid(), player.position, player.direction()).cell;
        let place = |cell| OrDash(self.world.map.place(cell));
        let (here, wall) = (place(player.cell()), place(aimed));
        let text = format_args!("here {here}  wall {wall}");
        let left =
            canvas.rect().width - canvas.text_width(text) - canvas.line_height() / 2 - 2 * canvas.font.cell.x;
        label(canvas, IVec2::new(left, top), theme::TEXT, text);
    }

    fn progress(&self, canvas: &mut Canvas) {
        let (progress, line) = (self.world.progress, canvas.line_height());
        if progress.items == 0 {
            return;
        }
        let (minutes, seconds) = (progress.clock.as_secs() / 60, progress.clock.as_secs() % 60);
        let color = if progress.is_complete() { theme::GOOD } else { theme::ACCENT };
        label(
            canvas,
            IVec2::splat(line / 2),
            color,
            format_args!("● {}/{}   {minutes}:{seconds:02}", progress.taken, progress.items),
        );
        if progress.is_complete() {
            let next =
                if self.has_next_level { "Enter: next level   R: again" } else { "R: again   Tab: edit it" };
            let first = centred(canvas, line * 5 / 2, theme::GOOD, format_args!("{:^28}", "Level complete!"));
            centred(canvas, first.bottom(), theme::TEXT, format_args!("{next:^28}"));
        }
    }
}

struct OrDash<T>(Option<T>);

impl<T: Display> Display for OrDash<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("-"),
        }
    }
}

/// Text on a dark ground.
pub(super) fn label(canvas: &mut Canvas, at: IVec2, color: u32, text: impl Display) -> Rect {
    let pad = IVec2::new(canvas.font.cell.x, canvas.line_height() / 6);
    let rect = Rect::at(at, IVec2::new(canvas.text_width(&text), canvas.line_height()) + 2 * pad);
    canvas.tint(rect, theme::PANEL, 220);
    canvas.text(at + pad, color, text);
    rect
}

fn centred(canvas: &mut Canvas, top: i32, color: u32, text: impl Display) -> Rect {
    let left = (canvas.rect().width - canvas.text_width(&text)) / 2 - canvas.font.cell.x;
    label(canvas, IVec2::new(left, top), color, text)
}
