//! One running game. Input, time and replies go in; a frame, requests and effects come out.
//!
//! It has no I/O and no clock, and it only routes:
//!
//! ```text
//! input -> keymap -> command -> the top screen that takes it -> the workspace, the world or the view
//! ```

mod browsing;
mod context;
mod drawing;
mod event;
mod gamepad;
mod input;
mod jobs;
mod keyboard;
pub mod keymap;
mod latest;
mod level_summary;
mod light_switches;
mod link;
mod notices;
pub mod overlay;
mod pointing;
mod previewing;
#[cfg(test)]
mod probes;
pub mod profile;
mod protocol;
mod reload_notice;
mod replies;
mod routing;
mod running;
mod screens;
mod shown;
mod sound;
mod text_editors;
mod touch;
mod view;
mod widgets;
mod workspace;

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use glam::IVec2;

pub use browsing::{
    Browser, FileChoice, FileKind, ListedFile, Listing, ProjectMap, Target, Thumbnail, Trial,
};
pub use context::Settings;
pub use input::{Button, Effect, Input, Mouse, PadAxis, PadInput, Touch};
pub use jobs::{
    AllFixes, ChosenPicture, ExportOutcome, ExportRequest, PackOutcome, PackRequest, PastedKinds, Services,
    Task,
};
pub use level_summary::{LevelSummary, LevelTile};
pub use protocol::{
    BufferPositions, BufferState, BufferText, CopyName, Disk, FinishedRun, LevelAction, LinkUpdate, MapName,
    MergeConflict, MergeRequest, Merged, Obstacle, Opened, PeerId, PlaylistPlace, Preview, PreviewRequest,
    Purpose, Request, SaveOutcome, UnsavedLevel, Versions, Visit,
};
pub use replies::Reply;
pub use view::View;

use crate::app::keymap::{Keyboard, Keymap, Modifiers};
use crate::app::overlay::{LargeView, Statistics, Tone};
use crate::engine::game::{Happening, World};
use crate::engine::render::{DEFAULT_SIZE, Frame, Renderer};
use context::{Action, Context};
use event::Event;
use gamepad::Gamepads;
use keyboard::HeldKeys;
use light_switches::LightSwitches;
use notices::Notices;
use screens::ScreenStack;
use shown::Shown;
use touch::Thumbs;
use widgets::Kit;
use workspace::Workspace;

pub struct App {
    context: Context,
    screens: ScreenStack,
    held_keys: HeldKeys,
    gamepads: Gamepads,
    thumbs: Thumbs,
    is_focused: bool,
    /// Kept between frames only so that a footstep allocates nothing.
    happenings: Vec<Happening>,

    renderer: Renderer,
    statistics: Statistics,
    /// When the picture next changes by itself, if it ever does.
    redraw_at: Option<Duration>,

    tasks: Vec<Task>,
    effects: VecDeque<Effect>,
}

impl App {
    pub fn new(opened: Opened, settings: Settings) -> Self {
        let screens = ScreenStack::default();
        let mut context = Context {
            workspace: Workspace::new(&opened),
            shown: Shown::new(opened.level.clone()),
            autopilot: None,
            link: link::Link::default(),
            large_view: LargeView::default(),
            viewpoint: None,
            pointer: IVec2::NEG_ONE,
            light_switches: LightSwitches::default(),
            notices: Notices::default(),
            keymap: Keymap::new(&Keyboard::default(), settings.edition),
            settings,
            view: if settings.edit { View::Editing } else { View::Playing },
            now: Duration::ZERO,
            typing_interrupted_at: None,
            modifiers: Modifiers::default(),
            frame_size: DEFAULT_SIZE,
            character_size: screens.kit.font.character_size(),
            actions: Vec::new(),
            is_screen_closing: false,
        };
        if let Some(pose) = settings.start {
            context.shown.world.play_from(pose);
        }
        let mut app = Self {
            context,
            screens,
            held_keys: HeldKeys::default(),
            gamepads: Gamepads::default(),
            thumbs: Thumbs::default(),
            is_focused: true,
            happenings: Vec::new(),
            renderer: Renderer::new(),
            statistics: Statistics::default(),
            redraw_at: Some(Duration::ZERO),
            tasks: Vec::new(),
            effects: VecDeque::new(),
        };
        app.on_map_opened(opened);
        app.settle();
        app
    }

    /// Brings the game up to `now`, counted from the start. Call this before each input and each frame.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.context.now);
        self.context.now += elapsed;
        self.context.notices.advance(self.context.now);
        if self.is_running() {
            if self.is_moving() {
                self.redraw();
            }
            self.advance_world(elapsed, self.controls());
        }
        self.repeat_held_direction();
        if !self.context.actions.is_empty() {
            self.redraw();
            self.settle();
        }
    }

    /// Ends any stroke, so that the recovery file has it. Call it when the process must end.
    pub fn interrupt(&mut self) {
        self.release_everything();
        self.settle();
    }

    /// Passes on every event, carries out every action, and then asks the host for whatever is out of date.
    fn settle(&mut self) {
        loop {
            self.screens.show(None, &mut self.context);
            self.context.viewpoint = self.screens.viewpoint();
            if let Some((trial, version)) = self.context.shown.start_trial_request() {
                self.context.run_errand(
                    move |browser| browser.look_with(&trial),
                    move |look, context| context.shown.finish_trial_request(version, look),
                );
            }
            let events = self.context.workspace.take_events();
            if events.is_empty() && self.context.actions.is_empty() {
                break;
            }
            for event in &events {
                self.announce(event);
            }
            for action in mem::take(&mut self.context.actions) {
                self.perform(action);
            }
        }
        let last_good_map = self.context.shown.last_good_map();
        self.tasks.extend(self.context.workspace.take_requests(last_good_map).into_iter().map(Task::Request));
        self.settle_link();
    }

    fn announce(&mut self, event: &Event) {
        if self.context.has_an_editor() {
            replies::show_event(event, &mut self.context);
        }
        self.screens.notify(event, &mut self.context);
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Open(screen) => {
                self.release_keys();
                if !screen.scope().is_a_menu() {
                    self.screens.release_mouse();
                }
                self.screens.open(screen);
            }
            Action::SwitchTo(view) if view == self.context.view => {}
            Action::SwitchTo(view) => {
                self.release_everything();
                self.context.view = view;
                self.announce(&Event::ViewChanged(view));
            }
            Action::Announce(event) => self.announce(&event),
            Action::Run(command) => self.run_once(command),
            Action::Send(task) => self.tasks.push(task),
            Action::Effect(effect) => self.effects.push_back(effect),
            Action::TakeScreenshot => {
                let size = self.context.frame_size;
                let pixels = Frame::capture(size, |frame| self.draw(frame));
                self.context.run_job(
                    move |host| host.save_screenshot(&pixels, size),
                    |outcome, context| match outcome {
                        Ok(path) => {
                            context.notices.show_and_log(Tone::Good, format!("Saved {}", path.display()))
                        }
                        Err(why) => context
                            .notices
                            .show_and_log(Tone::Warning, format!("Screenshot not saved: {why}")),
                    },
                );
            }
        }
    }

    /// Ends any stroke, and frees the keys and the mouse.
    fn release_everything(&mut self) {
        self.release_keys();
        self.screens.release_mouse();
    }

    fn release_keys(&mut self) {
        self.context.workspace.end_stroke();
        self.held_keys.clear();
        self.gamepads.release_buttons();
        self.context.shown.world.stop_player();
    }

    fn resize(&mut self, size: IVec2, density: f64) {
        self.screens.kit = Kit::new(size, density);
        self.context.frame_size = size;
        self.context.character_size = self.screens.kit.font.character_size();
        self.announce(&Event::Resized);
    }

    /// The game pauses while its window is unfocused, and under a menu, the help, a picker or a question.
    /// It also pauses while the next map is being opened, since a run that ended then would count for that map.
    fn is_running(&self) -> bool {
        self.is_focused && !self.screens.has_overlay() && !self.workspace().is_closed()
    }

    fn is_moving(&self) -> bool {
        let is_steered = self.controls().are_moving() || self.context.autopilot.is_some();
        is_steered || self.world().has_momentum() || self.world().are_doors_moving()
    }

    pub fn take_tasks(&mut self) -> Vec<Task> {
        mem::take(&mut self.tasks)
    }

    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// The window fills in the frame times that F3 shows.
    pub fn statistics_mut(&mut self) -> &mut Statistics {
        &mut self.statistics
    }

    /// Whether the mouse turns the player, so that the window should hide the pointer and hold it.
    pub fn has_mouse(&self) -> bool {
        self.screens.has_mouse()
    }

    /// Whether a menu, the help, a picker or a question is open.
    pub fn has_overlay(&self) -> bool {
        self.screens.has_overlay()
    }

    /// Whether a text field is on top, so that the window should send what is typed.
    pub fn takes_text(&self) -> bool {
        self.screens.kit.text_field().is_some()
    }

    /// Whether every mouse motion matters, and not only the last of several.
    pub fn needs_every_motion(&self) -> bool {
        self.workspace().stroke().is_some_and(|stroke| stroke.is_freehand())
    }

    pub fn workspace(&self) -> &Workspace {
        &self.context.workspace
    }

    pub fn world(&self) -> &World {
        &self.context.shown.world
    }

    pub fn title(&self) -> String {
        self.title_parts().concat()
    }

    /// Compares without allocating, since the window calls it in every frame.
    pub fn has_title(&self, title: &str) -> bool {
        self.title_parts().into_iter().try_fold(title, str::strip_prefix) == Some("")
    }

    fn title_parts(&self) -> [&str; 3] {
        let unsaved_mark = if self.workspace().is_unsaved() { "*" } else { "" };
        let is_campaign = self.workspace().place.is_campaign;
        let name = if is_campaign { self.context.level_title() } else { self.workspace().file_name() };
        [unsaved_mark, name, " - cub3d"]
    }
}

/// How far `now` is through something, from 0 to 1. `None` once it is over.
fn progress_through(now: Duration, start: Duration, length: Duration) -> Option<f64> {
    let progress = now.saturating_sub(start).div_duration_f64(length);
    if progress < 1.0 { Some(progress) } else { None }
}
