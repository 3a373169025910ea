//! What every layer works on, and how a layer asks the app for more.

use std::time::Duration;

use glam::IVec2;

use super::event::Event;
use super::layers::Layer;
use super::light_switches::LightSwitches;
use super::link::Link;
use super::notices::Notices;
use super::shown_level::ShownLevel;
use super::shown_trial::ShownTrial;
use super::workspace::Workspace;
use super::{Effect, Request};
use crate::geometry::{Pose, Rect};
use crate::keymap::{Command, Keymap, Modifiers};
use crate::overlay::{EditorLayout, LargeView, Minimap};
use crate::render::Camera;

const NARROWEST_ASPECT_RATIO: f64 = 1.6;

/// What the command line has chosen.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub edit: bool,
    pub zoom: f64,
    pub sensitivity: f64,
    /// This takes the place of the first map's spawn.
    pub start: Option<Pose>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { edit: false, zoom: 1.0, sensitivity: 1.0, start: None }
    }
}

/// One of these fills the window, under any help or question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Playing,
    Editing,
}

/// The app carries these out in order, once the layer that asked has returned.
pub enum Action {
    Open(Box<dyn Layer>),
    SwitchTo(View),
    Announce(Event),
    /// Runs a command as if its key were pressed and released.
    Run(Command),
    Request(Request),
    Effect(Effect),
    TakeScreenshot,
}

pub struct Context {
    pub workspace: Workspace,
    pub shown: ShownLevel,
    pub link: Link,
    pub trial: ShownTrial,
    pub light_switches: LightSwitches,
    pub notices: Notices,
    pub keymap: Keymap,
    pub settings: Settings,
    pub view: View,
    pub large_view: LargeView,
    /// The time is counted from the start.
    pub now: Duration,
    /// A question has closed a picker. The last key of the word that was being typed came at this time.
    pub typing_interrupted_at: Option<Duration>,
    pub modifiers: Modifiers,
    /// These three are in pixels.
    pub pointer: IVec2,
    pub frame_size: IVec2,
    pub character_size: IVec2,
    pub actions: Vec<Action>,
}

impl Context {
    pub fn open(&mut self, layer: impl Layer + 'static) {
        self.actions.push(Action::Open(Box::new(layer)));
    }

    pub fn switch_to(&mut self, view: View) {
        self.actions.push(Action::SwitchTo(view));
    }

    pub fn ask_window(&mut self, effect: Effect) {
        self.actions.push(Action::Effect(effect));
    }

    pub fn ask_host(&mut self, request: Request) {
        self.actions.push(Action::Request(request));
    }

    pub fn run(&mut self, command: Command) {
        self.actions.push(Action::Run(command));
    }

    pub fn announce(&mut self, event: Event) {
        self.actions.push(Action::Announce(event));
    }

    pub fn show_large(&mut self, large_view: LargeView) {
        if self.large_view != large_view {
            self.large_view = large_view;
            self.announce(Event::Resized);
        }
    }

    /// The camera of a 3D view of this size.
    pub fn camera(&self, size: IVec2) -> Camera {
        let player = self.shown.world.player().unwrap_or_default();
        let mut zoom = self.settings.zoom;
        if size != self.frame_size {
            // The editor's large view is nearly square, and would show too little to the sides.
            zoom *= (f64::from(size.x) / f64::from(size.y.max(1)) / NARROWEST_ASPECT_RATIO).clamp(0.5, 1.0);
        }
        Camera::new(self.trial.pose_for(player), size, zoom)
    }

    pub fn frame_rect(&self) -> Rect {
        Rect::at(IVec2::ZERO, self.frame_size)
    }

    pub fn editor_layout(&self) -> EditorLayout {
        let map = &self.workspace.level().map;
        EditorLayout::new(self.frame_size, self.character_size, map, self.large_view)
    }

    pub fn minimap(&self) -> Minimap {
        Minimap::new(self.frame_size, self.character_size.y, &self.shown.world)
    }
}
