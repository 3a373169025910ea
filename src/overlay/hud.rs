//! What is shown while playing. It keeps to the edges, but for the crosshair.

use std::fmt::{self, Display};

use glam::IVec2;

use super::canvas::OPAQUE;
use super::help::draw_hints;
use super::notice::draw_notices;
use super::{Banner, Canvas, Flash, LinkMarks, Minimap, Notice, theme};
use crate::cub::{Role, TextPosition};
use crate::game::World;
use crate::geometry::Rect;
use crate::keymap::{Command, HintLine, Keymap};
use crate::render::Camera;

pub struct Hud<'a> {
    pub world: &'a World,
    pub camera: &'a Camera,
    pub minimap: Option<Minimap>,
    pub flash: Flash<'a>,
    pub link: LinkMarks,
    pub banner: Option<&'a Banner>,
    pub notices: &'a [Notice],
    pub keymap: &'a Keymap,
    pub hint_alpha: u8,
    pub has_next_level: bool,
    pub is_unsaved: bool,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let line_height = canvas.line_height();
        draw_crosshair(canvas);
        let mut below_the_minimap = line_height / 2;
        if let Some(minimap) = &self.minimap {
            minimap.draw(canvas, self.world, self.camera, self.flash);
            minimap.draw_text_cursor(canvas, self.link);
            below_the_minimap += minimap.rect.bottom();
        }
        self.draw_text_positions(canvas, below_the_minimap);
        self.draw_progress(canvas);

        let bottom = self.draw_banner_or_hints(canvas) - line_height / 2;
        if self.world.is_shut_door_ahead() && self.notices.is_empty() {
            let key = self.keymap.label(Command::UseDoor);
            label_in_the_middle(
                canvas,
                bottom - 2 * line_height,
                theme::TEXT,
                format_args!("{key} opens the door"),
            );
        }
        let top = canvas.rect().height * 3 / 4;
        let area =
            Rect::new(line_height / 2, top.min(bottom), canvas.rect().width - line_height, bottom - top);
        draw_notices(canvas, area, self.notices);
    }

    /// Gives the top of what was drawn.
    fn draw_banner_or_hints(&self, canvas: &mut Canvas) -> i32 {
        let whole = canvas.rect();
        if let Some(banner) = self.banner {
            return banner.draw(canvas, whole);
        }
        if self.hint_alpha == 0 {
            return whole.bottom();
        }
        let height = canvas.line_height() * 3 / 2;
        let rect = Rect::new(0, whole.bottom() - height, whole.width, height);
        canvas.tint(rect, theme::PANEL, self.hint_alpha - self.hint_alpha / 6);
        draw_hints(canvas, rect, self.keymap.hints(HintLine::Playing), self.hint_alpha);
        rect.y
    }

    /// Draws the line and column of the cell underfoot, and of the wall or shut door that is aimed at.
    fn draw_text_positions(&self, canvas: &mut Canvas, top: i32) {
        let Some(player) = self.world.player() else {
            return;
        };
        let aimed_cell = self.world.first_wall_or_door(player.position, player.direction()).cell;
        let what = if self.world.grid().role(aimed_cell) == Role::Door { "door" } else { "wall" };
        let here = PositionOrDash(self.world.map().text_position(player.cell()));
        let ahead = PositionOrDash(self.world.map().text_position(aimed_cell));
        let gap = canvas.line_height() / 4;
        let mut label =
            label_at_the_right(canvas, top, theme::TEXT, format_args!("here {here}  {what} {ahead}"));
        if self.is_unsaved {
            label = label_at_the_right(canvas, label.bottom() + gap, theme::WARNING, "● unsaved");
        }
        self.link.draw_status(canvas, Rect::new(0, label.bottom() + gap, label.right(), label.height));
    }

    fn draw_progress(&self, canvas: &mut Canvas) {
        let progress = self.world.progress();
        if progress.items == 0 {
            return;
        }
        let minutes = progress.clock.as_secs() / 60;
        let seconds = progress.clock.as_secs() % 60;
        let color = if progress.is_complete() { theme::GOOD } else { theme::ACCENT };
        let corner = IVec2::splat(canvas.line_height() / 2);
        canvas.label(
            corner,
            color,
            format_args!("● {}/{}   {minutes}:{seconds:02}", progress.taken, progress.items),
        );
        if progress.is_complete() {
            self.draw_completion(canvas);
        }
    }

    fn draw_completion(&self, canvas: &mut Canvas) {
        let (next_command, next_step) = if self.has_next_level {
            (Command::FinishLevel, "next level")
        } else {
            (Command::OpenEditor, "edit it")
        };
        let next_key = self.keymap.label(next_command);
        let restart_key = self.keymap.label(Command::RestartLevel);
        let choices = format_args!("{next_key}: {next_step}   {restart_key}: again");
        let columns = canvas.columns_in(canvas.text_width(choices));
        let top = canvas.line_height() * 5 / 2;
        let title =
            label_in_the_middle(canvas, top, theme::GOOD, format_args!("{:^columns$}", "Level complete!"));
        label_in_the_middle(canvas, title.bottom(), theme::TEXT, choices);
    }
}

pub(super) fn draw_crosshair(canvas: &mut Canvas) {
    let thickness = canvas.hairline();
    let length = 2 * (canvas.line_height() / 4) + thickness;
    let centre = canvas.rect().centre();
    let bars = [IVec2::new(length, thickness), IVec2::new(thickness, length)]
        .map(|size| Rect::at(centre - size / 2, size));
    for bar in bars {
        canvas.tint(bar.inset(-1), theme::BLACK, 110);
    }
    for bar in bars {
        canvas.tint(bar, theme::TEXT, OPAQUE);
    }
}

struct PositionOrDash(Option<TextPosition>);

impl Display for PositionOrDash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(position) => position.fmt(formatter),
            None => formatter.write_str("-"),
        }
    }
}

fn label_in_the_middle(canvas: &mut Canvas, top: i32, color: u32, text: impl Display) -> Rect {
    let left = (canvas.rect().width - canvas.text_width(&text)) / 2 - canvas.character_size().x;
    canvas.label(IVec2::new(left, top), color, text)
}

fn label_at_the_right(canvas: &mut Canvas, top: i32, color: u32, text: impl Display) -> Rect {
    let label_width = canvas.text_width(&text) + 2 * canvas.character_size().x;
    let left = canvas.rect().width - canvas.line_height() / 2 - label_width;
    canvas.label(IVec2::new(left, top), color, text)
}
