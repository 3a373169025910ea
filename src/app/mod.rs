//! One running game: input, time and replies in; a frame, requests and effects out. It has no I/O and no clock.

mod changes;
mod draw;
mod editing;
mod input;
mod keys;
mod mouse;
mod notices;
mod protocol;
mod question;
mod session;
mod sync;

use std::time::Duration;

use glam::IVec2;

pub use input::{Button, Effect, Input, Key, Modifiers, Name};
pub use protocol::{Choices, Merged, Opened, Reply, Request, Saved, Versions};
pub use session::Session;

use crate::geometry::Pose;
use crate::overlay::{Font, KeyLabels, Statistics};
use crate::render::{DEFAULT_SIZE, Renderer};
use mouse::Drag;
use notices::Notices;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub edit: bool,
    pub zoom: f64,
    pub sensitivity: f64,
    /// In place of the first map's spawn.
    pub start: Option<Pose>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { edit: false, zoom: 1.0, sensitivity: 1.0, start: None }
    }
}

pub struct App {
    pub session: Session,
    /// For the caller to drain.
    pub requests: Vec<Request>,
    pub effects: Vec<Effect>,
    /// For the caller to keep up to date.
    pub labels: KeyLabels,
    pub statistics: Statistics,
    pub notices: Notices,
    settings: Settings,

    now: Duration,
    /// When the picture next changes by itself. None if it never does.
    redraw_at: Option<Duration>,
    size: IVec2,
    font: Font,
    renderer: Renderer,

    is_editing: bool,
    /// When the minimap began to grow into the editor.
    grows_since: Option<Duration>,
    shows_minimap: bool,
    shows_help: bool,
    shows_statistics: bool,

    is_focused: bool,
    has_mouse: bool,
    modifiers: Modifiers,
    held: Vec<Key>,
    pointer: IVec2,
    drag: Option<Drag>,
}

impl App {
    pub fn new(opened: Opened, settings: Settings) -> Self {
        let mut app = Self {
            session: Session::new(&opened),
            requests: Vec::new(),
            effects: Vec::new(),
            labels: KeyLabels::default(),
            statistics: Statistics::default(),
            notices: Notices::default(),
            settings,
            now: Duration::ZERO,
            redraw_at: Some(Duration::ZERO),
            size: DEFAULT_SIZE,
            font: Font::new(DEFAULT_SIZE, 1.0),
            renderer: Renderer::new(),
            is_editing: false,
            grows_since: None,
            shows_minimap: true,
            shows_help: false,
            shows_statistics: false,
            is_focused: true,
            has_mouse: false,
            modifiers: Modifiers::default(),
            held: Vec::new(),
            pointer: IVec2::ZERO,
            drag: None,
        };
        if let Some(pose) = settings.start {
            app.session.world.move_player_to(pose);
        }
        app.is_editing = settings.edit;
        app.begin(opened);
        app
    }

    /// Brings the game up to `now`, counted from the start. Call it before each input and each frame.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        if self.is_running() {
            let controls = self.controls();
            if controls.are_moving() || self.session.world.are_doors_moving() {
                self.redraw();
            }
            self.session.world.advance(elapsed, controls);
        }
    }

    pub fn input(&mut self, input: Input) {
        let is_seen = match input {
            Input::MouseMove { .. } => self.has_mouse || self.is_editing,
            Input::Modifiers(modifiers) => modifiers != self.modifiers,
            _ => true,
        };
        match input {
            Input::Modifiers(modifiers) => self.modifiers = modifiers,
            Input::KeyDown { key, repeat } => self.key_down(key, repeat),
            Input::KeyUp(key) => self.key_up(key),
            Input::MouseMove { to, by } => self.mouse_move(to, by),
            Input::MouseDown(button, at) => self.mouse_down(button, at),
            Input::MouseUp(button) => self.mouse_up(button),
            Input::Wheel(steps) => self.wheel(steps),
            Input::Focus(is_focused) => {
                self.is_focused = is_focused;
                if !is_focused {
                    self.modifiers = Modifiers::default();
                    self.let_go();
                }
            }
            Input::Resize { size, density } => self.resize(size, density),
            Input::Pasted(text) => self.paste(&text),
            Input::Close => self.leave(question::Destination::Quit),
        }
        if is_seen {
            self.redraw();
        }
        self.send_requests();
    }

    /// Finishes what is in hand, so that the recovery file has it. For when the process must end.
    pub fn interrupt(&mut self) {
        self.let_go();
        self.send_requests();
    }

    /// Ends any stroke, and frees the keys and the mouse.
    fn let_go(&mut self) {
        self.end_stroke();
        self.held.clear();
        (self.has_mouse, self.drag) = (false, None);
    }

    fn resize(&mut self, size: IVec2, density: f64) {
        (self.size, self.font) = (size, Font::new(size, density));
        self.session.viewport = None;
    }

    fn is_running(&self) -> bool {
        self.is_focused && !self.shows_help && self.session.question.is_none()
    }

    /// Asks for a frame as soon as may be.
    pub fn redraw(&mut self) {
        self.redraw_at = Some(self.now);
    }

    /// When a frame is next worth drawing, if nothing else happens.
    pub fn redraw_at(&self) -> Option<Duration> {
        self.redraw_at
    }

    pub fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    fn title_parts(&self) -> [&str; 3] {
        [if self.session.document.is_unsaved() { "*" } else { "" }, &self.session.name, " - cub3d"]
    }

    pub fn title(&self) -> String {
        self.title_parts().concat()
    }

    /// Compares without allocating, since it is asked in every frame.
    pub fn has_title(&self, title: &str) -> bool {
        self.title_parts().into_iter().try_fold(title, str::strip_prefix) == Some("")
    }
}
