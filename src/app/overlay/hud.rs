//! What is shown while playing. All but the crosshair is at the edges.

use std::fmt::{self, Display};

use glam::IVec2;

use super::canvas::OPAQUE;
use super::feedback::draw_door_arrows;
use super::notice::draw_notices;
use super::{Banner, Canvas, Flash, Lacking, LinkMarks, Minimap, Notice, Pickup, The, theme};
use crate::app::keymap::{Command, Device, HintLine, KeyRow, Keymap};
use crate::engine::game::{Lack, Tally, World};
use crate::engine::render::Camera;
use crate::format::cub::{Role, TextPosition};
use crate::format::geometry::{Pose, Rect};
use crate::level::project;

pub struct Hud<'a> {
    pub world: &'a World,
    pub camera: &'a Camera,
    pub minimap: Option<Minimap>,
    pub flash: Flash<'a>,
    pub link: LinkMarks,
    pub pickup: Option<Pickup>,
    pub shown_sign: Option<IVec2>,
    pub shows_a_refusal: bool,
    /// The game is playing the solution.
    pub is_watching: bool,
    pub has_a_banner: bool,
    pub has_notices: bool,
    pub keymap: &'a Keymap,
    pub hint_alpha: u8,
    /// What follows the level, in words. Nothing follows a map that is played alone.
    pub next_step: Option<&'static str>,
    pub is_unsaved: bool,
}

impl Hud<'_> {
    /// The banner and the notices are left to `draw_messages`. Returns the top of the hints.
    pub fn draw(&self, canvas: &mut Canvas) -> i32 {
        let line_height = canvas.line_height();
        if let Some(pickup) = self.pickup {
            pickup.draw(canvas, self.world);
        }
        draw_crosshair(canvas);
        let cell_ahead = self.world.cell_ahead().filter(|&cell| !self.world.is_hidden(cell));
        if !self.world.is_plain()
            && let Some(cell) = cell_ahead
            && self.world.lacking_tokens(cell).is_empty()
            && let Some(door) = self.world.door(cell)
        {
            draw_door_arrows(canvas, door);
        }
        self.draw_minimap(canvas);
        if self.keymap.edition().has_an_editor() {
            self.draw_status(
                canvas,
                self.minimap.map_or(0, |minimap| minimap.rect.bottom()) + line_height / 2,
            );
        }
        self.draw_progress(canvas);

        let bottom = self.draw_hints(canvas);
        if self.has_notices || self.has_a_banner {
            return bottom;
        }
        let top = bottom - line_height * 5 / 2;
        if self.is_watching {
            let words = match self.keymap.device() {
                Device::Keyboard => "Watching the solution. Walk, or press Esc, to take over.",
                Device::Gamepad | Device::Touch => "Watching the solution. Walk to take over.",
            };
            label_in_the_middle(canvas, top, theme::PLAYER, words);
        } else if let Some(cell) = cell_ahead {
            self.draw_prompt(canvas, top, cell);
        }
        bottom
    }

    /// Says what the key for doors would do to this cell.
    fn draw_prompt(&self, canvas: &mut Canvas, top: i32, cell: IVec2) {
        let key = self.keymap.label(Command::UseDoor);
        let kind = self.world.grid().kind(cell);
        let Some(door) = self.world.door(cell) else {
            let (verb, name) = if kind.behavior.has_an_effect() {
                ("uses", kind.noun())
            } else if self.shown_sign == Some(cell) {
                ("closes", "text")
            } else {
                ("reads", kind.name.as_deref().unwrap_or("sign"))
            };
            label_in_the_middle(canvas, top, theme::TEXT, format_args!("{key} {verb} {}", The(name)));
            return;
        };
        if !door.opens || door.is_moving {
            return;
        }
        let tokens = self.world.lacking_tokens(cell);
        if tokens.is_empty() {
            label_in_the_middle(canvas, top, theme::TEXT, format_args!("{key} opens {}", The(kind.name())));
        } else if !self.shows_a_refusal {
            let words = format_args!("Locked. Find {}.", Lacking(self.world, Lack { tokens, items: 0 }));
            let fits = canvas.text_width(words) < canvas.rect().width * 9 / 10;
            let short_words = format_args!("Locked. {key} says what it needs.");
            label_in_the_middle(canvas, top, theme::WARNING, if fits { words } else { short_words });
        }
    }

    pub fn draw_minimap(&self, canvas: &mut Canvas) {
        let Some(minimap) = &self.minimap else { return };
        if self.shows_the_whole_map() {
            minimap.draw(canvas, self.world, self.camera, self.flash);
        } else {
            minimap.draw_as_far_as_explored(canvas, self.world, self.camera);
        }
        minimap.draw_text_cursor(canvas, self.link);
    }

    /// Returns the top of what was drawn.
    fn draw_hints(&self, canvas: &mut Canvas) -> i32 {
        let whole = canvas.rect();
        if self.hint_alpha == 0 || self.has_a_banner {
            return whole.bottom();
        }
        let height = canvas.line_height() * 3 / 2;
        let rect = Rect::new(0, whole.bottom() - height, whole.width, height);
        canvas.tint(rect, theme::PANEL, self.hint_alpha - self.hint_alpha / 6);
        draw_hints(canvas, rect, self.keymap.hints(HintLine::Playing), self.hint_alpha);
        rect.y
    }

    fn shows_the_whole_map(&self) -> bool {
        self.world.level().setup.minimap == project::Minimap::Whole
    }

    /// Draws what a designer wants to know, under the minimap.
    fn draw_status(&self, canvas: &mut Canvas, mut top: i32) {
        let line_height = canvas.line_height();
        if self.shows_the_whole_map()
            && let Some(player) = self.world.player()
        {
            top = self.draw_text_positions(canvas, top, player).bottom() + line_height / 4;
        }
        if self.is_unsaved {
            top = label_at_the_right(canvas, top, theme::WARNING, "● unsaved").bottom() + line_height / 4;
        }
        let right = canvas.rect().width - line_height / 2;
        self.link.draw_status(canvas, Rect::new(0, top, right, line_height + line_height / 6 * 2));
    }

    /// Draws the line and column of the cell underfoot, and of the wall or shut door that is aimed at.
    fn draw_text_positions(&self, canvas: &mut Canvas, top: i32, player: Pose) -> Rect {
        let aimed_cell = self.world.first_wall_or_door(player.position, player.direction()).cell;
        let aimed = self.world.grid().kind(aimed_cell);
        let what = if aimed.role == Role::Door && !aimed.behavior.secret { "door" } else { "wall" };
        let here = PositionOrDash(self.world.map().text_position(player.cell()));
        let ahead = PositionOrDash(self.world.map().text_position(aimed_cell));
        label_at_the_right(canvas, top, theme::TEXT, format_args!("here {here}  {what} {ahead}"))
    }

    fn draw_progress(&self, canvas: &mut Canvas) {
        let progress = self.world.progress();
        let color = if progress.is_complete() { theme::GOOD } else { theme::ACCENT };
        let gap = canvas.line_height() / 4;
        let mut corner = IVec2::splat(canvas.line_height() / 2);
        if progress.has_goal() {
            let (minutes, seconds) = (progress.clock.as_secs() / 60, progress.clock.as_secs() % 60);
            let clock = format_args!("{minutes}:{seconds:02}");
            let with_items = format_args!("● {}/{}   {clock}", progress.taken, progress.items);
            corner.x =
                canvas.label(corner, color, if progress.items > 0 { with_items } else { clock }).right()
                    + gap;
        }
        let Tally { found, total } = progress.treasure;
        if total > 0 {
            canvas.label(corner, theme::TEXT, format_args!("◆ {found}/{total}"));
        }
        if progress.is_complete() {
            self.draw_completion(canvas);
        }
    }

    fn draw_completion(&self, canvas: &mut Canvas) {
        let (next_command, next_step) = match self.next_step {
            Some(next_step) => (Command::FinishLevel, next_step),
            None if self.keymap.edition().has_an_editor() => (Command::OpenEditor, "edit it"),
            None => (Command::ShowHelp, "help"),
        };
        let (other_command, other_step) = match self.keymap.device() {
            Device::Keyboard => (Command::RestartLevel, "again"),
            Device::Gamepad | Device::Touch => (Command::Pause, "menu"),
        };
        let (next_key, other_key) = (self.keymap.label(next_command), self.keymap.label(other_command));
        let with_keys = format_args!("{next_key}: {next_step}   {other_key}: {other_step}");
        let is_touched = self.keymap.device() == Device::Touch;
        let choices = if is_touched { format_args!("Choose a level in the menu") } else { with_keys };
        let columns = canvas.columns_in(canvas.text_width(choices));
        let top = canvas.line_height() * 7 / 2;
        let title =
            label_in_the_middle(canvas, top, theme::GOOD, format_args!("{:^columns$}", "Level complete!"));
        label_in_the_middle(canvas, title.bottom(), theme::TEXT, choices);
    }
}

/// Draws the banner and the notices, which show over the menus too. They keep above `bottom`.
pub fn draw_messages(canvas: &mut Canvas, mut bottom: i32, banner: Option<&Banner>, notices: &[Notice]) {
    let whole = canvas.rect();
    let line_height = canvas.line_height();
    if let Some(banner) = banner {
        bottom = banner.draw(canvas, Rect { height: bottom, ..whole });
    }
    bottom -= line_height / 2;
    let top = whole.height * 3 / 4;
    let area = Rect::new(line_height / 2, top.min(bottom), whole.width - line_height, bottom - top);
    draw_notices(canvas, area, notices);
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

/// Draws as many hints as fit in one line.
pub fn draw_hints(canvas: &mut Canvas, rect: Rect, hints: &[KeyRow], alpha: u8) {
    let line_height = canvas.line_height();
    let mut at = rect.corner() + IVec2::new(line_height / 2, (rect.height - line_height) / 2);
    for KeyRow { keys, description, .. } in hints {
        if at.x + canvas.text_width(format_args!("{keys} {description}")) > rect.right() {
            return;
        }
        at = canvas.faint_text(at, theme::ACCENT, alpha, keys);
        at = canvas.faint_text(at, theme::TEXT, alpha, format_args!(" {description}   "));
    }
}
