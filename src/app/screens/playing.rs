//! The playing view: the 3D picture over the whole window, with the minimap in a corner.

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::captions::Captions;
use super::introduction::Introduction;
use super::{Destination, Handling, Painter, Screen, leave, menus};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, Device, Scope};
use crate::app::overlay::{Hud, Minimap, Pickup, Tone, draw_messages};
use crate::app::profile::Preference;
use crate::app::widgets::Ui;
use crate::app::{Mouse, pointing, progress_through};
use crate::engine::game::{Autopilot, Happening, What};
use crate::engine::render::Camera;
use crate::format::cub::Role;
use crate::format::geometry::Pose;
use crate::level::{Level, project};

const RADIANS_PER_MOUSE_COUNT: f64 = 0.0025;
const PICKUP_TIME: Duration = Duration::from_millis(650);
const HINTS_READING_TIME: Duration = Duration::from_secs(8);
const HINTS_FADING_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct PlayingScreen {
    introduction: Option<Introduction>,
    last_pickup: Option<TakenItem>,
    captions: Captions,
    /// The hints show at the start, and again when another device is first used.
    first_change_of_device: Option<Duration>,
    /// In a page they stay until the player has moved, since a friend has read no manual.
    first_pose: Option<Pose>,
    first_move: Option<Duration>,
    /// The mouse turns the player, and its pointer is hidden.
    has_mouse: bool,
}

impl PlayingScreen {
    pub fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    pub fn release_mouse(&mut self) {
        self.has_mouse = false;
    }

    fn take_happenings(&mut self, happenings: &[Happening], context: &Context) {
        let (world, now) = (&context.shown.world, context.now);
        self.captions.take(happenings, world, now);
        // A caption takes the title's place.
        if self.captions.shown_sign(world, now).is_some() || self.captions.shown_caption(now).is_some() {
            self.introduction = None;
        }
        if let Some(pickup) = happenings.iter().rfind(|happening| happening.what == What::ItemTaken) {
            self.last_pickup = TakenItem::just_now(pickup.cell, context);
        }
    }

    fn hints_fade_at(&self, context: &Context) -> Option<Duration> {
        let start = if context.has_an_editor() { Duration::ZERO } else { self.first_move? };
        Some(start.max(self.first_change_of_device.unwrap_or_default()) + HINTS_READING_TIME)
    }
}

impl Screen for PlayingScreen {
    fn scope(&self) -> Scope {
        Scope::Playing
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if takes_over(command) && context.autopilot.take().is_some() && command == Command::Quit {
            return Handling::Taken;
        }
        match command {
            Command::UseDoor => context.shown.world.use_what_is_ahead(),
            Command::OpenEditor => context.switch_to(View::Editing),
            Command::OpenEditorAtTheCrosshair => {
                context.switch_to(View::Editing);
                context.run(Command::MoveCursorToTheCrosshair);
            }
            Command::ToggleMinimap if !has_a_minimap(context) => {
                context.notices.show(Tone::Plain, "This level has no minimap")
            }
            Command::ToggleMinimap => {
                context.change_preference(Preference::Minimap(!context.settings.preferences.shows_minimap))
            }
            Command::Pause => menus::pause(context),
            Command::RestartLevel => {
                context.shown.world.restart();
                self.captions = Captions::default();
            }
            Command::WatchSolution => {
                self.captions = Captions::default();
                return Handling::PassedDown;
            }
            Command::FinishLevel if context.shown.world.progress().is_complete() => {
                menus::take_the_next_step(context)
            }
            Command::ShowInTextEditor => pointing::show_aimed_cell_in_text_editor(context),
            Command::Quit => leave(Destination::Quit, context),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        match mouse {
            Mouse::Move { motion, .. } if self.has_mouse && context.autopilot.is_none() => {
                context.look_around(motion.as_dvec2() * RADIANS_PER_MOUSE_COUNT);
            }
            Mouse::Down(_, pixel) if !self.has_mouse => {
                if context.has_an_editor()
                    && minimap(context).is_some_and(|minimap| minimap.rect.contains(pixel))
                {
                    context.switch_to(View::Editing);
                } else {
                    context.autopilot = None;
                    self.has_mouse = true;
                }
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match *event {
            Event::MapOpened => {
                self.introduction = Introduction::begin(context);
                self.last_pickup = None;
                self.captions = Captions::default();
            }
            // The cells and the pictures may have changed.
            Event::ViewChanged(_) | Event::Reloaded(_) => self.captions = Captions::default(),
            Event::Happened(ref happenings) => self.take_happenings(happenings, context),
            Event::DeviceChanged => {
                self.first_change_of_device.get_or_insert(context.now);
                self.has_mouse &= context.keymap.device() != Device::Touch;
            }
            _ => {}
        }
        // In the editor, the player may have walked into a shut door. Placing the player there opens it.
        // The view is made level too, since the keys alone cannot do that.
        if let (Event::ViewChanged(View::Playing), Some(pose)) = (event, context.shown.world.player()) {
            context.shown.world.move_player_to(Pose { pitch: 0.0, ..pose });
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let camera = painter.draw_world(painter.ui.canvas.rect(), context);
        let fade_at = self.hints_fade_at(context).unwrap_or(context.now);
        let hint_alpha = match progress_through(context.now, fade_at, HINTS_FADING_TIME) {
            Some(progress) => ((1.0 - progress) * 255.0) as u8,
            None => 0,
        };
        let pickup = self.last_pickup.and_then(|pickup| pickup.at(context.now));
        self.captions.draw_flash(&mut painter.ui.canvas, context.now);
        let shown_sign = self.captions.shown_sign(&context.shown.world, context.now);
        let shows_a_refusal =
            self.captions.shown_caption(context.now).is_some_and(|caption| caption.is_refusal);
        let hud = Hud { hint_alpha, pickup, shown_sign, shows_a_refusal, ..hud(&camera, context) };
        let top_of_the_hints = hud.draw(&mut painter.ui.canvas);
        if let Some(introduction) = &self.introduction
            && !painter.is_covered
        {
            introduction.draw(&mut painter.ui, context);
        }
        draw_messages(
            &mut painter.ui.canvas,
            top_of_the_hints,
            context.shown.banner(),
            context.notices.all(),
        );
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let pose = context.shown.world.player().unwrap_or_default();
        if *self.first_pose.get_or_insert(pose) != pose {
            self.first_move.get_or_insert(context.now);
        }
        self.captions.show(ui, &context.shown.world, context.now);
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        let now = context.now;
        let changes = [
            self.hints_fade_at(context).filter(|&at| now < at + HINTS_FADING_TIME).map(|at| at.max(now)),
            self.introduction.as_ref().and_then(|introduction| introduction.next_change(now)),
            self.last_pickup.and_then(|pickup| pickup.at(now)).map(|_| now),
            self.captions.next_change(now),
        ];
        changes.into_iter().flatten().min()
    }
}

fn takes_over(command: Command) -> bool {
    use Command::*;
    let moves = matches!(command, WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight);
    moves || matches!(command, UseDoor | RestartLevel | Pause | Quit)
}

/// Restarts the level and has the game play it, or else says why it cannot.
pub(super) fn watch_the_solution(context: &mut Context) {
    // The solution of a huge level can take seconds to find. The level then keeps it.
    let level = context.shown.world.level().clone();
    context.run_errand(
        move |_| {
            level.proof.solution();
            level
        },
        start_the_autopilot,
    );
}

fn start_the_autopilot(solved_level: Arc<Level>, context: &mut Context) {
    let world = &mut context.shown.world;
    if !Arc::ptr_eq(&solved_level, world.level()) || solved_level.map.grid != *world.grid() {
        context.notices.show(Tone::Plain, "The map has just changed. Try again.");
        return;
    }
    match Autopilot::start(world) {
        Ok(autopilot) => {
            context.autopilot = Some(autopilot);
            context.switch_to(View::Playing);
        }
        Err(why) => context.notices.show(Tone::Warning, format!("There is no solution to watch: {why}")),
    }
}

fn has_a_minimap(context: &Context) -> bool {
    context.shown.world.level().setup.minimap != project::Minimap::None
}

fn minimap(context: &Context) -> Option<Minimap> {
    let is_shown = context.settings.preferences.shows_minimap && has_a_minimap(context);
    is_shown.then(|| context.minimap())
}

/// What is shown over the view, with no hints and no pickup.
pub(super) fn hud<'a>(camera: &'a Camera, context: &'a Context) -> Hud<'a> {
    Hud {
        world: &context.shown.world,
        camera,
        minimap: minimap(context),
        flash: context.shown.flash(context.now),
        link: context.link_marks(),
        pickup: None,
        shown_sign: None,
        shows_a_refusal: false,
        is_watching: context.autopilot.is_some(),
        has_a_banner: context.shown.banner().is_some(),
        has_notices: !context.notices.all().is_empty(),
        keymap: &context.keymap,
        hint_alpha: 0,
        next_step: menus::name_of_the_next_step(context),
        is_unsaved: context.workspace.is_unsaved(),
    }
}

/// When and where an item was taken.
#[derive(Clone, Copy)]
pub(super) struct TakenItem {
    cell: IVec2,
    taken_at: Duration,
}

impl TakenItem {
    /// A plain map shows nothing of it.
    pub fn just_now(cell: IVec2, context: &Context) -> Option<Self> {
        let world = &context.shown.world;
        if world.is_plain() || world.grid().role(cell) != Role::Item {
            None
        } else {
            Some(Self { cell, taken_at: context.now })
        }
    }

    pub fn at(self, now: Duration) -> Option<Pickup> {
        Some(Pickup { cell: self.cell, progress: progress_through(now, self.taken_at, PICKUP_TIME)? })
    }
}
