//! What is shown while playing. It keeps to the edges, but for the crosshair.

use std::fmt::{self, Display};

use glam::IVec2;

use super::canvas::OPAQUE;
use super::notice::draw_notices;
use super::plan::Flash;
use super::{Banner, Canvas, KeyLabels, Minimap, Notice, help, theme};
use crate::game::World;
use crate::geometry::Rect;
use crate::render::Camera;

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
    pub is_unsaved: bool,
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
        let Some(player) = self.world.player() else { return };
        let aimed = self.world.first_wall_or_door(player.position, player.direction()).cell;
        let place = |cell| OrDash(self.world.map().place(cell));
        let (here, wall) = (place(player.cell()), place(aimed));
        let below = at_right(canvas, top, theme::TEXT, format_args!("here {here}  wall {wall}")).bottom();
        if self.is_unsaved {
            at_right(canvas, below + canvas.line_height() / 4, theme::WARNING, "● unsaved");
        }
    }

    fn progress(&self, canvas: &mut Canvas) {
        let (progress, line) = (self.world.progress(), canvas.line_height());
        if progress.items == 0 {
            return;
        }
        let (minutes, seconds) = (progress.clock.as_secs() / 60, progress.clock.as_secs() % 60);
        let color = if progress.is_complete() { theme::GOOD } else { theme::ACCENT };
        canvas.label(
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

fn centred(canvas: &mut Canvas, top: i32, color: u32, text: impl Display) -> Rect {
    let left = (canvas.rect().width - canvas.text_width(&text)) / 2 - canvas.font.cell.x;
    canvas.label(IVec2::new(left, top), color, text)
}

fn at_right(canvas: &mut Canvas, top: i32, color: u32, text: impl Display) -> Rect {
    let left =
        canvas.rect().width - canvas.text_width(&text) - canvas.line_height() / 2 - 2 * canvas.font.cell.x;
    canvas.label(IVec2::new(left, top), color, text)
}
