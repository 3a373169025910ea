//! The playing view: the 3D picture over the whole window, with the minimap in a corner.

use std::time::Duration;

use super::common::go_to_next_level;
use super::{Destination, Handling, Layer, Painter, leave};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::{Mouse, link, progress_through};
use crate::geometry::Pose;
use crate::keymap::{Command, Scope};
use crate::overlay::Hud;

const RADIANS_PER_MOUSE_COUNT: f64 = 0.0025;
const HINTS_FADE_AT: Duration = Duration::from_secs(8);
const HINTS_FADING_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct PlayingLayer {
    hides_minimap: bool,
    /// The mouse turns the player, and its pointer is hidden.
    has_mouse: bool,
}

impl PlayingLayer {
    pub fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    pub fn release_mouse(&mut self) {
        self.has_mouse = false;
    }
}

impl Layer for PlayingLayer {
    fn scope(&self) -> Scope {
        Scope::Playing
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::UseDoor => context.shown.world.toggle_door_ahead(),
            Command::OpenEditor => context.switch_to(View::Editing),
            Command::OpenEditorAtTheCrosshair => {
                context.switch_to(View::Editing);
                context.run(Command::MoveCursorToTheCrosshair);
            }
            Command::ToggleMinimap => self.hides_minimap = !self.hides_minimap,
            Command::RestartLevel => context.shown.world.restart(),
            Command::FinishLevel if context.shown.world.progress().is_complete() => go_to_next_level(context),
            Command::ShowInTextEditor => link::show_aimed_cell_in_text_editor(context),
            Command::Quit => leave(Destination::Quit, context),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        match mouse {
            Mouse::Move { motion, .. } if self.has_mouse => {
                let radians = motion.as_dvec2() * RADIANS_PER_MOUSE_COUNT * context.settings.sensitivity;
                context.shown.world.turn_player(radians.x);
                context.shown.world.tilt_player(-radians.y);
            }
            Mouse::Down(_, pixel) if !self.has_mouse => {
                if !self.hides_minimap && context.minimap().rect.contains(pixel) {
                    context.switch_to(View::Editing);
                } else {
                    self.has_mouse = true;
                }
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        // In the editor, the player may have walked into a shut door. To be placed there opens it.
        // The view is made level too, since the keys alone cannot do that.
        if let (Event::ViewChanged(View::Playing), Some(pose)) = (event, context.shown.world.player()) {
            context.shown.world.move_player_to(Pose { pitch: 0.0, ..pose });
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let camera = painter.draw_world(painter.canvas.rect(), context);
        let hint_alpha = match progress_through(context.now, HINTS_FADE_AT, HINTS_FADING_TIME) {
            Some(progress) => ((1.0 - progress) * 255.0) as u8,
            None => 0,
        };
        let hud = Hud {
            world: &context.shown.world,
            camera: &camera,
            minimap: if self.hides_minimap { None } else { Some(context.minimap()) },
            flash: context.shown.flash(context.now),
            link: link::marks(context),
            banner: context.shown.banner(),
            notices: context.notices.all(),
            keymap: &context.keymap,
            hint_alpha,
            has_next_level: context.workspace.index() + 1 < context.workspace.map_count(),
            is_unsaved: context.workspace.is_unsaved(),
        };
        hud.draw(&mut painter.canvas);
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        let have_hints_faded = context.now >= HINTS_FADE_AT + HINTS_FADING_TIME;
        if have_hints_faded { None } else { Some(HINTS_FADE_AT.max(context.now)) }
    }
}
